package org.ventral.backend.onednn;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.model.backend.ExecutionPlan;
import org.ventral.model.operation.Addition;
import org.ventral.model.operation.Pooling;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.SampleOperation;
import org.ventral.model.spec.Shape;

/**
 * Computes a stage's output z, before batch norm and ReLU. Several threads call it at once, each with its own buffers.
 * Tensors are by image, row, column and channel, and no output aliases an input.
 */
interface StageKernel {
    /**
     * One of the partial sums of a batch's weight gradient. One thread adds all of a lane's groups, in order.
     *
     * @param gradient receives the sum, at the latest from the last group
     */
    record Lane(NativeFloats gradient, boolean isFirstGroup, boolean isLastGroup) {}

    /**
     * A group's operands in the backward pass.
     *
     * @param inputGradients to overwrite; null where no gradient is needed
     * @param lane null if there is no weight to train
     */
    record Gradients(
            NativeFloats outputGradient,
            @Nullable NativeFloats[] inputGradients,
            @Nullable Lane lane) {}

    /** The kernel of a step that is not a convolution. */
    static StageKernel createWithoutWeights(ExecutionPlan plan, ExecutionPlan.Step step, OneDnnEngine oneDnn) {
        Layer producer = step.producer();
        if (producer == null || producer.operation() instanceof Addition) {
            return new AdditionKernel(step.shape());
        }
        List<Shape> inputShapes = plan.getSpec().getInputShapes(producer);
        return producer.operation() instanceof Pooling pooling
                ? new PoolingKernel(pooling, inputShapes.get(0), oneDnn)
                : new SampleKernel((SampleOperation) producer.operation(), inputShapes, step.shape());
    }

    /** The maximum {@code imageCount} of one call. */
    default int getGroupSize() {
        return 1;
    }

    void forward(WorkerBuffers buffers, NativeFloats[] inputs, NativeFloats output, int imageCount);

    void backward(WorkerBuffers buffers, NativeFloats[] inputs, Gradients gradients, int imageCount);
}
