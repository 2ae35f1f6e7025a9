package org.ventral.model.backend;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import org.ventral.core.RgbImage;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Weights;

/**
 * A network with its optimiser state, for one thread at a time. An {@link #update} is {@link #forward}, {@link #backward}
 * and {@link #applyGradients}; {@link #predict} may come between those. Calls take whole batches, and resize images to
 * the input. A still image is repeated through a frame stack.
 */
public interface TrainableNetwork extends AutoCloseable {
    /** Measures the input statistics of one batch norm layer, over any number of batches in evaluation mode. */
    interface Calibration {
        /** {@code images} is called from several threads. */
        void add(int imageCount, IntFunction<RgbImage> images);

        /** Replaces the layer's running statistics by the mean and the biased variance of all added images. */
        void finish();
    }

    /**
     * The result of {@link #update}.
     *
     * @param outputs as from {@link #forward}
     * @param gradientNorm as from {@link #applyGradients}
     */
    record Update(float[][] outputs, double gradientNorm) {}

    ModelSpec getSpec();

    /** The outputs by sample, in evaluation mode. */
    float[][] predict(FrameBatch batch);

    default float[][] predict(List<RgbImage> images) {
        return predict(FrameBatch.ofStills(images));
    }

    /**
     * One optimiser step on {@code loss}: {@link #forward}, {@link #backward} and {@link #applyGradients}, which describe
     * the parameters. A back end may run them as one operation.
     */
    default Update update(
            FrameBatch batch,
            Loss loss,
            double learningRate,
            double denseLearningRate,
            double maxGradientNorm,
            boolean centersDenseInputs) {
        float[][] outputs = forward(batch);
        backward(loss.evaluate(outputs).outputGradients(), centersDenseInputs);
        return new Update(outputs, applyGradients(learningRate, denseLearningRate, maxGradientNorm));
    }

    /**
     * The outputs by sample, in training mode: batch norm uses this batch's statistics, and updates its running ones, unless it {@link ModelSpec#isFrozen is frozen}.
     * The frames of {@code batch} must stay unchanged until {@link #backward} has returned.
     */
    float[][] forward(FrameBatch batch);

    default float[][] forward(List<RgbImage> images) {
        return forward(FrameBatch.ofStills(images));
    }

    /**
     * Replaces the gradients.
     *
     * @param outputGradients the loss's gradient at each output of the latest {@link #forward}
     * @param centersDenseInputs whether to update {@link ModelSpec#findHiddenDenseLayer()} as if its inputs x had zero
     *     batch mean: its weight W gets the gradient for x - mean(x), and {@link #applyGradients} subtracts (change of
     *     W) mean(x) from its bias. Without this, the many non-negative inputs shift a unit's pre-activation together,
     *     and can kill its ReLU
     */
    void backward(float[][] outputGradients, boolean centersDenseInputs);

    /**
     * Clips the gradient and takes one step of Adam.
     *
     * @param denseLearningRate replaces {@code learningRate} for the weight of {@link ModelSpec#findHiddenDenseLayer()}
     * @param maxGradientNorm may be infinite
     * @return the gradient's norm before clipping; if it is not finite, no step was taken
     */
    double applyGradients(double learningRate, double denseLearningRate, double maxGradientNorm);

    /** The number of hidden dense units that were positive for any image of the latest {@link #forward}. */
    int countLiveUnits();

    /** Calibrating each batch norm layer in order on the same images gives their statistics as one batch. */
    Calibration startCalibration(Layer batchNormLayer);

    Weights getWeights();

    /** Leaves the optimiser state unchanged. */
    void setWeights(Weights weights);

    default void copyWeightsFrom(TrainableNetwork source) {
        setWeights(source.getWeights());
    }

    /** The gradients of the latest {@link #backward}; zeros for parameters that are not trainable. */
    Weights getGradients();

    /** Writes the weights and the optimiser state, without the spec, in a form that every back end reads. */
    void saveState(DataOutput out) throws IOException;

    /** On the back end that saved the state, training continues bit for bit. */
    void loadState(DataInput in) throws IOException;

    @Override
    void close();
}
