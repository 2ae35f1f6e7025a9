package org.ventral.learn.dqn;

import org.ventral.core.RgbImage;
import org.ventral.learn.training.LearningRates;
import org.ventral.model.spec.ModelSpec;

/**
 * The hyperparameters that, with the environment, determine a trained agent. Periods and durations are in environment
 * steps.
 *
 * @param replayCapacity in frames
 * @param snapshotCount the number of intermediate weight snapshots, evenly spaced from the initial weights on
 */
public record DqnConfig(
        ModelSpec spec,
        int seed,
        int stepCount,

        TargetConfig targets,
        EpsilonSchedule exploration,
        UpdateSchedule updates,
        LearningRates rates,
        int replayCapacity,
        int snapshotCount) {

    /**
     * The temporal-difference target.
     *
     * @param returnSteps the n of n-step returns
     * @param doubleQ whether the online network selects the action that the target network evaluates
     * @param period the steps between two updates of the target network
     */
    public record TargetConfig(double discount, int returnSteps, boolean doubleQ, int period) {}

    /** Epsilon decays linearly from 1 to {@code finalEpsilon} over the first {@code decayFraction} of training. */
    public record EpsilonSchedule(double finalEpsilon, double decayFraction) {}

    /** One update every {@code period} steps, after {@code warmUpSteps} random steps. */
    public record UpdateSchedule(int batchSize, int period, int warmUpSteps) {}

    /** {@code frame} at the network's input size, which is also its size in the replay buffer. */
    RgbImage resizeFrame(RgbImage frame) {
        int imageSize = spec.getPreprocessing().width();
        return frame.resize(imageSize, imageSize);
    }

    double getEpsilon(int step) {
        double decaySteps = exploration.decayFraction * stepCount;
        if (step < updates.warmUpSteps) {
            return 1;
        }
        return step < decaySteps ? 1 - (1 - exploration.finalEpsilon) * step / decaySteps : exploration.finalEpsilon;
    }

    /**
     * A run stores one frame per step and one per episode, which bounds the capacity that it can use. The
     * buffer must hold an episode's last stack, its final frame and the first frame of the next episode.
     */
    int getEffectiveReplayCapacity() {
        return (int)
                Math.max(spec.getPreprocessing().getFrameCount() + 2, Math.min(replayCapacity, 2L * stepCount + 1));
    }
}
