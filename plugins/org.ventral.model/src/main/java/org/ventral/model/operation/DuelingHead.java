package org.ventral.model.operation;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.ventral.model.spec.Dl4jLayer;
import org.ventral.model.spec.Dl4jOperation;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.SampleOperation;
import org.ventral.model.spec.Shape;

/**
 * Q = value + advantage - mean advantage (Wang et al., 2016). The input is the value, then each action's advantage.
 * ONNX and Deeplearning4j compute it as a product with a constant matrix, which is therefore its parameter.
 */
public record DuelingHead() implements SampleOperation, Dl4jOperation {
    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        Shape input = Operation.getSingleInput(inputs, Shape.Layout.VECTOR);
        return Shape.ofVector(input.channels() - 1);
    }

    @Override
    public List<ParameterSpec> getParameters(List<Shape> inputs) {
        int inputCount = inputs.get(0).getSize();
        return List.of(ParameterSpec.ofFixed(ParameterSpec.WEIGHT, inputCount - 1, inputCount));
    }

    @Override
    public List<float[]> initializeParameters(List<Shape> inputs, UniformRandomProvider random) {
        int inputCount = inputs.get(0).getSize();
        int actionCount = inputCount - 1;
        float[] matrix = new float[actionCount * inputCount];
        for (int action = 0; action < actionCount; action++) {
            int rowOffset = action * inputCount;
            Arrays.fill(matrix, rowOffset + 1, rowOffset + inputCount, -1f / actionCount);
            matrix[rowOffset] = 1;
            matrix[rowOffset + 1 + action] += 1;
        }
        return List.of(matrix);
    }

    @Override
    public void forward(List<Shape> shapes, float[][] inputs, float[] output) {
        float baseline = inputs[0][0] - sumFrom(inputs[0], 1) / output.length;
        for (int action = 0; action < output.length; action++) {
            output[action] = baseline + inputs[0][action + 1];
        }
    }

    @Override
    public void backward(List<Shape> shapes, float[][] inputs, float[] outputGradient, float[][] inputGradients) {
        float valueGradient = sumFrom(outputGradient, 0);
        inputGradients[0][0] += valueGradient;
        for (int action = 0; action < outputGradient.length; action++) {
            inputGradients[0][action + 1] += outputGradient[action] - valueGradient / outputGradient.length;
        }
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        writer.addNode("Gemm", Map.of("transB", 1), writer.getInput(), writer.addParameter(ParameterSpec.WEIGHT));
    }

    @Override
    public Dl4jLayer toDl4j(List<Shape> inputs) {
        int inputCount = inputs.get(0).getSize();
        Dl4jLayer product =
                Dl4jLayer.ofTrainableLayer("DenseLayer", inputCount, inputCount - 1, Map.of("hasBias", false));
        return Dl4jLayer.ofLayer("misc.FrozenLayerWithBackprop", Map.of("underlying", product.fields()));
    }

    private static float sumFrom(float[] values, int startIndex) {
        float sum = 0;
        for (int i = startIndex; i < values.length; i++) {
            sum += values[i];
        }
        return sum;
    }
}
