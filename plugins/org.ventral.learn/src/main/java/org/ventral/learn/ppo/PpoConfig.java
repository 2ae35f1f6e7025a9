package org.ventral.learn.ppo;

import java.util.stream.IntStream;
import org.ventral.learn.training.LearningRates;
import org.ventral.model.backend.Loss;
import org.ventral.model.spec.ModelSpec;

/**
 * The hyperparameters that, with the environments, determine a trained agent.
 *
 * @param spec has one output per action, and then the value
 * @param stepCount over all environments; training rounds it up to a multiple of their number
 * @param snapshotCount the number of intermediate weight snapshots, evenly spaced from the initial weights on
 */
public record PpoConfig(
        ModelSpec spec,
        int seed,
        int stepCount,
        RolloutConfig rollouts,
        UpdateConfig updates,
        LearningRates rates,
        int snapshotCount) {
    /**
     * The experience of one iteration, and its generalised advantage estimates.
     *
     * @param maxLength in steps per environment
     */
    public record RolloutConfig(int environmentCount, int maxLength, double discount, double gaeLambda) {}

    /** The updates on one rollout. See {@link Loss.ClippedSurrogate}. */
    public record UpdateConfig(
            int epochCount,
            int maxMinibatchSize,
            double clipRange,
            double valueCoefficient,
            double entropyCoefficient) {}

    /** Over all environments and iterations. */
    public int getTotalStepCount() {
        return getStepsPerEnvironment() * rollouts.environmentCount;
    }

    int getIterationCount() {
        return divideRoundingUp(getStepsPerEnvironment(), rollouts.maxLength);
    }

    /** In steps per environment. Lengths differ by at most one, because a short last rollout would distort batch norm. */
    int getRolloutLength(int iteration) {
        long stepsPerEnvironment = getStepsPerEnvironment();
        return (int) ((iteration + 1) * stepsPerEnvironment / getIterationCount()
                - iteration * stepsPerEnvironment / getIterationCount());
    }

    int getMinibatchCount(int iteration) {
        return divideRoundingUp(getRolloutLength(iteration) * rollouts.environmentCount, updates.maxMinibatchSize);
    }

    long getUpdateCount() {
        return updates.epochCount
                * IntStream.range(0, getIterationCount())
                        .mapToLong(this::getMinibatchCount)
                        .sum();
    }

    private int getStepsPerEnvironment() {
        return divideRoundingUp(stepCount, rollouts.environmentCount);
    }

    private static int divideRoundingUp(int dividend, int divisor) {
        return (dividend - 1) / divisor + 1;
    }
}
