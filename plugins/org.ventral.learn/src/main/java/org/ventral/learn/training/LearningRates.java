package org.ventral.learn.training;

import org.ventral.core.InputException;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.Loss;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.Weights;

/**
 * Adam's learning rates. They are constant for the first half of training and then decay linearly to zero, so that the
 * weights converge and batch norm's running statistics match them.
 *
 * @param dense for the dense layer's weight matrix, whose large fan-in amplifies each update
 */
public record LearningRates(double general, double dense) {
    private static final double MAX_GRADIENT_NORM = 10;

    /** A batch's outputs in training mode, and their mean loss, before the update. */
    public record BatchResult(float[][] outputs, double loss) {}

    /**
     * Takes one optimiser step on {@code loss}. Throws {@link InputException} if training has diverged.
     *
     * @param completedFraction the fraction of training that precedes this update
     */
    public BatchResult updateNetwork(TrainableNetwork network, FrameBatch batch, Loss loss, double completedFraction) {
        double decayFactor = Math.min(1, 2 * (1 - completedFraction));
        TrainableNetwork.Update update =
                network.update(batch, loss, decayFactor * general, decayFactor * dense, MAX_GRADIENT_NORM, true);
        double lossValue = loss.evaluate(update.outputs()).value();
        if (!Double.isFinite(lossValue) || !Double.isFinite(update.gradientNorm())) {
            throw createDivergenceError();
        }
        return new BatchResult(update.outputs(), lossValue);
    }

    /**
     * Returns {@code weights}, or throws if one is not finite. No loss is computed after the last update to detect
     * that.
     */
    public static Weights requireFinite(Weights weights) {
        for (float[] values : weights.arrays()) {
            for (float value : values) {
                if (!Float.isFinite(value)) {
                    throw createDivergenceError();
                }
            }
        }
        return weights;
    }

    private static InputException createDivergenceError() {
        return new InputException("Training diverged: the loss is not finite. Lower the learning rates"
                + " (learning_rate, dense_learning_rate) and, for an agent, the reward scale and shaping.");
    }
}
