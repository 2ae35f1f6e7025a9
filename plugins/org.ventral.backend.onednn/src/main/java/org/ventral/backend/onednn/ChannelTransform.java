package org.ventral.backend.onednn;

import org.jspecify.annotations.Nullable;
import org.ventral.model.backend.ExecutionPlan;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ParameterSpec;

/** The per-channel affine map between a stage's z and its ReLU. {@link ElementwiseKernel} applies the coefficients. */
sealed interface ChannelTransform permits BatchNormTransform, BiasTransform {
    /** x * slope + offset, by channel. */
    record Coefficients(double[] slope, double[] offset) {}

    /** The gradient of z is gain * (the gradient after the map) + slope * z + offset, by channel. */
    record GradientCoefficients(float[] gain, float[] slope, float[] offset) {}

    static ChannelTransform create(ExecutionPlan plan, ExecutionPlan.Step step, ParameterStore parameters) {
        Layer producer = step.producer();
        ParameterStore.Entry bias = producer == null ? null : parameters.find(producer, ParameterSpec.BIAS);
        Layer batchNorm = step.batchNorm();
        return batchNorm == null
                ? new BiasTransform(bias, step.shape().channels())
                : new BatchNormTransform(
                        batchNorm,
                        step.shape(),
                        bias,
                        parameters,
                        plan.getSpec().isFrozen(batchNorm));
    }

    Coefficients getEvaluationCoefficients();

    /** {@code moments} is the batch's total of {@link ElementwiseKernel#computeMoments}, which only batch norm reads. */
    Coefficients forward(double[] moments, int imageCount);

    /**
     * Sets the parameters' gradients from the batch's total of {@link ElementwiseKernel#maskGradient}.
     *
     * @return null if the gradient of z equals the gradient after the map
     */
    @Nullable
    GradientCoefficients backward(double[] gradientSums);
}
