package org.ventral.backend.onednn;

import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.model.backend.ExecutionPlan;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.Shape;

/** A convolution, by the algorithm that suits its shape. Its kernel is by row, column, input channel and filter. */
sealed interface ConvolutionKernel extends StageKernel permits DirectConvolution, WinogradConvolution {
    /** In training, images of fewer output pixels are grouped, so that they share one read of the kernel. */
    int MIN_GROUP_PIXEL_COUNT = 1024;

    int MAX_GROUP_SIZE = 16;

    /** What evaluation applies to the output: {@code bias}, and then {@code postOps}. */
    record Epilogue(NativeFloats bias, OneDnnEngine.PostOps postOps) {}

    /**
     * What to compute.
     *
     * @param epilogue null in training
     */
    record Problem(
            Window window,
            Shape input,
            Shape output,
            int groupSize,
            @Nullable Epilogue epilogue) {}

    /** Returns null if {@code step} is not a convolution. */
    static @Nullable ConvolutionKernel create(
            ExecutionPlan plan,
            ExecutionPlan.Step step,
            @Nullable Epilogue epilogue,
            NativeArena arena,
            OneDnnEngine oneDnn) {
        Layer producer = step.producer();
        if (producer == null || !(producer.operation() instanceof Convolution convolution)) {
            return null;
        }
        // Evaluation takes one image at a time, so that no result depends on the rest of its batch.
        int groupSize = epilogue == null
                ? Math.max(
                        1,
                        Math.min(
                                MAX_GROUP_SIZE,
                                MIN_GROUP_PIXEL_COUNT / step.shape().getArea()))
                : 1;
        Problem problem = new Problem(
                convolution.window(),
                plan.getSpec().getInputShapes(producer).get(0),
                step.shape(),
                groupSize,
                epilogue);
        return WinogradTiling.select(problem)
                .map(tiling -> tiling.createConvolution(problem, arena, oneDnn))
                .orElseGet(() -> new DirectConvolution(problem, arena, oneDnn));
    }

    /** Converts {@code kernel} to the form that the algorithm needs, for all threads. */
    void loadKernel(WorkerBuffers buffers, NativeFloats kernel);

    /** Loads {@code kernel} with each filter multiplied by its element of {@code factors}. */
    default void loadScaledKernel(WorkerBuffers buffers, NativeFloats kernel, double[] factors) {
        NativeFloats scaled = buffers.getBuffer(WorkerBuffers.Role.SCALED_KERNEL, 0, kernel.getLength());
        buffers.getElementwiseKernel(Shape.ofFeatureMaps(factors.length, 1, kernel.getLength() / factors.length))
                .activate(
                        kernel,
                        ElementwiseKernel.Affine.of(
                                new ChannelTransform.Coefficients(factors, new double[factors.length]), false),
                        scaled);
        loadKernel(buffers, scaled);
    }
}
