package org.ventral.learn.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.ventral.core.ActionPolicy;
import org.ventral.core.ActorCriticOutputs;
import org.ventral.core.Environment;
import org.ventral.core.NetworkOutputs;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.TrainableNetwork;

/** Selects actions from a trained network's outputs, and keeps the episode's latest frames for its frame stack. */
public final class NetworkPolicy implements ActionPolicy {
    private final TrainableNetwork network;
    private final ActionSelector selector;
    private final List<RgbImage> stack = new ArrayList<>();

    /** Maps a network's outputs to an action. */
    public interface ActionSelector {
        /** {@code outputs} runs the network, so a random action does not need it. */
        int selectAction(Supplier<float[]> outputs, RandomGenerator random);

        /** A random action with probability {@code epsilon}, and otherwise the argmax of the first {@code actionCount} outputs. */
        static ActionSelector createEpsilonGreedy(int actionCount, double epsilon) {
            return (outputs, random) -> random.nextDouble() < epsilon
                    ? random.nextInt(actionCount)
                    : NetworkOutputs.argmax(Arrays.copyOf(outputs.get(), actionCount));
        }

        /** Samples the policy of an actor-critic network. */
        static ActionSelector createSampling() {
            return (outputs, random) ->
                    ActorCriticOutputs.sampleAction(ActorCriticOutputs.computeLogProbabilities(outputs.get()), random);
        }
    }

    public NetworkPolicy(TrainableNetwork network, ActionSelector selector) {
        this.network = network;
        this.selector = selector;
    }

    @Override
    public void startEpisode() {
        stack.clear();
    }

    /** As in training, an episode's first frame fills the whole stack. */
    @Override
    public int selectAction(Environment environment, RandomGenerator random) {
        int frameCount = network.getSpec().getPreprocessing().getFrameCount();
        if (!stack.isEmpty()) {
            stack.remove(0);
        }
        stack.addAll(Collections.nCopies(
                frameCount - stack.size(), environment.getFrame().copy()));
        return selector.selectAction(() -> network.predict(new FrameBatch.Images(stack, frameCount))[0], random);
    }
}
