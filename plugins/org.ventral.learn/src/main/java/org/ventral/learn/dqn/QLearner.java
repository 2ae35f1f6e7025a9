package org.ventral.learn.dqn;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.ventral.core.NetworkOutputs;
import org.ventral.learn.dqn.ReplayBuffer.Transition;
import org.ventral.learn.training.LearningRates;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.Loss;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.Weights;

/** Q-learning from a replay buffer: regresses Q(s, a) on the n-step target under the Huber loss. */
final class QLearner implements AutoCloseable {
    /** The means over one batch. */
    record UpdateStatistics(double loss, double meanQ) {}

    private final DqnConfig config;
    private final ReplayBuffer replayBuffer;
    private final TrainableNetwork onlineNetwork;
    private final TargetNetwork targetNetwork;

    QLearner(DqnConfig config, Weights initialWeights, ReplayBuffer replayBuffer, Backend backend) {
        this.config = config;
        this.replayBuffer = replayBuffer;

        onlineNetwork = backend.createNetwork(initialWeights);
        targetNetwork = new TargetNetwork(initialWeights, backend);
    }

    TrainableNetwork getOnlineNetwork() {
        return onlineNetwork;
    }

    void updateTargetNetwork() {
        targetNetwork.copyWeightsFrom(onlineNetwork);
    }

    /** Takes one optimiser step on a sampled batch. {@code progressFraction} drives the learning rate schedule. */
    UpdateStatistics trainOnBatch(RandomGenerator random, double progressFraction) {
        DqnConfig.TargetConfig targets = config.targets();
        List<Transition> batch = Stream.generate(
                        () -> replayBuffer.sampleTransition(random, targets.returnSteps(), targets.discount()))
                .limit(config.updates().batchSize())
                .toList();
        int[] actions = batch.stream().mapToInt(Transition::action).toArray();
        LearningRates.BatchResult result = config.rates()
                .updateNetwork(
                        onlineNetwork,
                        replayBuffer.getStacks(
                                batch.stream().map(Transition::frameIndex).toList()),
                        new Loss.Huber(actions, computeTargets(batch)),
                        progressFraction);
        double meanQ = 0;
        for (int i = 0; i < actions.length; i++) {
            meanQ += (double) result.outputs()[i][actions[i]] / actions.length;
        }
        return new UpdateStatistics(result.loss(), meanQ);
    }

    private float[] computeTargets(List<Transition> batch) {
        List<Integer> nextFrames = batch.stream()
                .filter(transition -> transition.bootstrapDiscount() > 0)
                .map(Transition::nextFrameIndex)
                .toList();
        List<float[]> qValues = targetNetwork.computeQValues(nextFrames, replayBuffer::getStacks);
        List<float[]> selectionValues = config.targets().doubleQ()
                ? List.of(onlineNetwork.predict(replayBuffer.getStacks(nextFrames)))
                : qValues;
        float[] tdTargets = new float[batch.size()];
        int nextIndex = 0;
        for (int i = 0; i < tdTargets.length; i++) {
            Transition transition = batch.get(i);
            tdTargets[i] = transition.reward();
            if (transition.bootstrapDiscount() > 0) {
                tdTargets[i] += transition.bootstrapDiscount()
                        * qValues.get(nextIndex)[NetworkOutputs.argmax(selectionValues.get(nextIndex))];
                nextIndex++;
            }
        }
        return tdTargets;
    }

    void saveState(DataOutput out) throws IOException {
        onlineNetwork.saveState(out);
        targetNetwork.getWeights().write(out);
    }

    void loadState(DataInput in) throws IOException {
        onlineNetwork.loadState(in);
        targetNetwork.setWeights(Weights.read(config.spec(), in));
    }

    @Override
    public void close() {
        onlineNetwork.close();
        targetNetwork.close();
    }
}
