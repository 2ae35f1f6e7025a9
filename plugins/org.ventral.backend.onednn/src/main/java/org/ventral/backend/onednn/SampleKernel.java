package org.ventral.backend.onednn;

import java.util.Arrays;
import java.util.List;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.model.spec.SampleOperation;
import org.ventral.model.spec.Shape;

/** Runs a {@link SampleOperation} that has no kernel of its own, on heap copies of its operands. */
record SampleKernel(SampleOperation operation, List<Shape> inputShapes, Shape outputShape) implements StageKernel {
    @Override
    public void forward(WorkerBuffers buffers, NativeFloats[] inputs, NativeFloats output, int imageCount) {
        float[] values = new float[outputShape.getSize()];
        operation.forward(inputShapes, readInputs(inputs), values);
        output.set(values);
    }

    @Override
    public void backward(WorkerBuffers buffers, NativeFloats[] inputs, Gradients gradients, int imageCount) {
        float[][] values =
                inputShapes.stream().map(shape -> new float[shape.getSize()]).toArray(float[][]::new);
        operation.backward(
                inputShapes,
                readInputs(inputs),
                gradients.outputGradient().slice(0, outputShape.getSize()).toArray(),
                values);
        for (int i = 0; i < values.length; i++) {
            NativeFloats inputGradient = gradients.inputGradients()[i];
            if (inputGradient != null) {
                inputGradient.set(values[i]);
            }
        }
    }

    private float[][] readInputs(NativeFloats[] inputs) {
        float[][] values = new float[inputs.length][];
        Arrays.setAll(
                values, i -> inputs[i].slice(0, inputShapes.get(i).getSize()).toArray());
        return values;
    }
}
