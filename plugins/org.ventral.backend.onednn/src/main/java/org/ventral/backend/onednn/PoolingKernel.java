package org.ventral.backend.onednn;

import java.util.List;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.backend.onednn.binding.OneDnnEngine;
import org.ventral.backend.onednn.binding.OneDnnPrimitive;
import org.ventral.model.operation.Pooling;
import org.ventral.model.spec.Shape;

/** oneDNN's pooling. The backward pass finds the maxima again, which costs less than storing their positions. */
final class PoolingKernel implements StageKernel {
    private final int outputSize;
    private final WorkerBuffers.PrimitiveFactory forward;
    private final WorkerBuffers.PrimitiveFactory trainingForward;
    private final WorkerBuffers.PrimitiveFactory backward;

    PoolingKernel(Pooling pooling, Shape input, OneDnnEngine oneDnn) {
        outputSize = pooling.getOutputShape(List.of(input)).getSize();
        forward = imageCount -> oneDnn.createPoolingForward(pooling, input, false);
        trainingForward = imageCount -> oneDnn.createPoolingForward(pooling, input, true);
        backward = imageCount -> oneDnn.createPoolingBackward(pooling, input);
    }

    @Override
    public void forward(WorkerBuffers buffers, NativeFloats[] inputs, NativeFloats output, int imageCount) {
        buffers.getPrimitive(forward, 1).run(inputs[0], output, buffers.getBuffer(WorkerBuffers.Role.TEMPORARY, 0, 0));
    }

    @Override
    public void backward(WorkerBuffers buffers, NativeFloats[] inputs, Gradients gradients, int imageCount) {
        NativeFloats inputGradient = gradients.inputGradients()[0];
        if (inputGradient != null) {
            OneDnnPrimitive search = buffers.getPrimitive(trainingForward, 1);
            NativeFloats positions = buffers.getBuffer(
                    WorkerBuffers.Role.TEMPORARY,
                    0,
                    search.getOperandDescriptor(2).getFloatCount());
            search.run(inputs[0], buffers.getBuffer(WorkerBuffers.Role.TEMPORARY, 1, outputSize), positions);
            buffers.getPrimitive(backward, 1).run(inputGradient, gradients.outputGradient(), positions);
        }
    }
}
