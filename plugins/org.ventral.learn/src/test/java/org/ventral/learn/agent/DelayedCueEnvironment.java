package org.ventral.learn.agent;

import java.io.IOException;
import java.util.List;
import org.ventral.core.ActionPolicy;
import org.ventral.core.Environment;
import org.ventral.core.RgbImage;
import org.ventral.core.RolloutCollector;
import org.ventral.learn.training.TestTrainingContexts;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.Weights;

/**
 * An episode of three steps that needs memory. Only its first frame shows a cue, the parity of the seed's bits, and the reward is 1
 * if the third action equals it. An agent that sees fewer than three frames can only guess.
 */
public final class DelayedCueEnvironment implements Environment {
    public static final int STEP_COUNT = 3;

    private int cue;
    private int stepIndex;
    private double episodeReturn;

    /** The mean return of 20 episodes. */
    public static double evaluatePolicy(Weights weights, NetworkPolicy.ActionSelector selector) throws IOException {
        RolloutCollector collector =
                new RolloutCollector(new DelayedCueEnvironment(), new RolloutCollector.Listener() {});
        try (TrainableNetwork network = TestTrainingContexts.BACKEND.createNetwork(weights)) {
            ActionPolicy policy = new NetworkPolicy(network, selector);
            double sum = 0;
            for (int seed = 0; seed < 20; seed++) {
                sum += collector.runEpisode(seed, policy, STEP_COUNT).totalReward();
            }
            return sum / 20;
        }
    }

    @Override
    public List<String> getActions() {
        return List.of("EVEN", "ODD");
    }

    @Override
    public void reset(long seed) {
        cue = Long.bitCount(seed) % 2;
        stepIndex = 0;
        episodeReturn = 0;
    }

    @Override
    public double step(int action) {
        episodeReturn = ++stepIndex == STEP_COUNT && action == cue ? 1 : 0;
        return episodeReturn;
    }

    @Override
    public Status getStatus() {
        return stepIndex == STEP_COUNT ? Status.EXIT : Status.RUNNING;
    }

    @Override
    public RgbImage getFrame() {
        return TwoStateEnvironment.createFrame(1000 * (stepIndex == 0 ? cue : 1 + stepIndex));
    }

    @Override
    public double getEpisodeReturn() {
        return episodeReturn;
    }

    @Override
    public void close() {}
}
