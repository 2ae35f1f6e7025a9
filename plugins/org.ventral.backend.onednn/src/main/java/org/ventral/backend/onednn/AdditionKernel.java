package org.ventral.backend.onednn;

import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.model.spec.Shape;

/** The sum of its inputs. With one input it is the identity, for a stage that has only batch norm or ReLU. */
record AdditionKernel(Shape shape) implements StageKernel {
    @Override
    public void forward(WorkerBuffers buffers, NativeFloats[] inputs, NativeFloats output, int imageCount) {
        if (inputs.length == 1) {
            output.copyFrom(inputs[0], shape.getSize());
        }
        for (int i = 1; i < inputs.length; i++) {
            buffers.getElementwiseKernel(shape).add(i == 1 ? inputs[0] : output, inputs[i], output);
        }
    }

    @Override
    public void backward(WorkerBuffers buffers, NativeFloats[] inputs, Gradients gradients, int imageCount) {
        for (NativeFloats inputGradient : gradients.inputGradients()) {
            if (inputGradient != null) {
                inputGradient.copyFrom(gradients.outputGradient(), shape.getSize());
            }
        }
    }
}
