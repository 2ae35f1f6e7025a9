package org.ventral.backend.onednn;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.model.backend.ExecutionPlan;
import org.ventral.model.spec.ParameterSpec;

/**
 * A step in evaluation mode. A convolution has batch norm folded into its kernel, and applies the bias and the ReLU as
 * it stores its output.
 */
final class EvaluationStage {
    private final ExecutionPlan.Step step;
    private final ParameterStore parameters;
    private final ChannelTransform transform;
    private final float inputScale;
    private final NativeFloats bias;
    private final StageKernel kernel;
    /** What remains to do after the kernel. */
    private ElementwiseKernel.@Nullable Affine affine;

    /** @param residualSum the addition that a convolution performs, by adding to the contents of its output */
    EvaluationStage(
            ExecutionPlan plan,
            ExecutionPlan.Step step,
            ExecutionPlan.@Nullable Step residualSum,
            ParameterStore parameters,
            NativeArena arena,
            OneDnnEngine oneDnn) {
        this.step = step;
        this.parameters = parameters;
        transform = ChannelTransform.create(plan, step, parameters);
        inputScale = FrameLoader.getInputScale(plan, step);
        bias = arena.allocateFloats(step.shape().channels());
        OneDnnEngine.PostOps postOps = new OneDnnEngine.PostOps(
                residualSum != null,
                Objects.requireNonNullElse(residualSum, step).hasRelu());
        StageKernel convolution =
                ConvolutionKernel.create(plan, step, new ConvolutionKernel.Epilogue(bias, postOps), arena, oneDnn);
        kernel = convolution != null ? convolution : StageKernel.createWithoutWeights(plan, step, oneDnn);
    }

    /** Must follow every change to the parameters or running statistics. */
    void loadWeights(WorkerBuffers buffers) {
        ChannelTransform.Coefficients coefficients = transform.getEvaluationCoefficients();
        if (kernel instanceof ConvolutionKernel convolution) {
            convolution.loadScaledKernel(
                    buffers,
                    parameters
                            .get(Objects.requireNonNull(step.producer()), ParameterSpec.WEIGHT)
                            .values(),
                    Arrays.stream(coefficients.slope())
                            .map(slope -> slope * inputScale)
                            .toArray());
            for (int channel = 0; channel < bias.getLength(); channel++) {
                bias.getBuffer().put(channel, (float) coefficients.offset()[channel]);
            }
        } else if (step.batchNorm() != null || step.hasRelu()) {
            affine = ElementwiseKernel.Affine.of(coefficients, step.hasRelu());
        }
    }

    void run(WorkerBuffers buffers, NativeFloats[] inputs, NativeFloats output) {
        kernel.forward(buffers, inputs, output, 1);
        if (affine != null) {
            buffers.getElementwiseKernel(step.shape()).activate(output, affine, output);
        }
    }
}
