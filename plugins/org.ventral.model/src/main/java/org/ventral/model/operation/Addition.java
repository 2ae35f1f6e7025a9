package org.ventral.model.operation;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.ventral.core.InputException;
import org.ventral.model.spec.Dl4jLayer;
import org.ventral.model.spec.Dl4jOperation;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.SampleOperation;
import org.ventral.model.spec.Shape;

/** The element-wise sum of two or more inputs of one shape, as in a residual connection. */
public record Addition() implements SampleOperation, Dl4jOperation {
    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        if (inputs.size() < 2 || inputs.stream().distinct().count() > 1) {
            throw new InputException("It needs two or more inputs of one shape, but has "
                    + inputs.stream().map(Shape::getDimensions).toList() + ".");
        }
        return inputs.get(0);
    }

    @Override
    public void forward(List<Shape> shapes, float[][] inputs, float[] output) {
        Arrays.fill(output, 0);
        for (float[] input : inputs) {
            accumulate(input, output);
        }
    }

    @Override
    public void backward(List<Shape> shapes, float[][] inputs, float[] outputGradient, float[][] inputGradients) {
        for (float[] inputGradient : inputGradients) {
            accumulate(outputGradient, inputGradient);
        }
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        // ONNX Runtime fuses Add into the convolution or layer norm beside it, but not Sum.
        writer.addNode(inputs.size() == 2 ? "Add" : "Sum", Map.of(), writer.getInputs());
    }

    @Override
    public Dl4jLayer toDl4j(List<Shape> inputs) {
        return Dl4jLayer.ofVertex("ElementWiseVertex", Map.of("op", "Add"));
    }

    private static void accumulate(float[] values, float[] sum) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += values[i];
        }
    }
}
