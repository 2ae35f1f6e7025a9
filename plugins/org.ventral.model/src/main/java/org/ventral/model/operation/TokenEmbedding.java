package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;

/**
 * Turns each pixel of feature maps into a token, prepends {@code prefixTokenCount} tokens of zeros, and adds a learned
 * vector to every token. The weight, by token and channel, therefore holds the class and register tokens as well as the
 * position embedding (Dosovitskiy et al., 2021).
 */
public record TokenEmbedding(
        @SerializedName("prefix_tokens") int prefixTokenCount) implements Operation {
    private static final double INITIAL_DEVIATION = 0.02;

    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        Shape input = Operation.getSingleInput(inputs, Shape.Layout.FEATURE_MAPS);
        return new Shape(Shape.Layout.TOKENS, input.channels(), input.height(), input.width(), prefixTokenCount);
    }

    @Override
    public List<ParameterSpec> getParameters(List<Shape> inputs) {
        return List.of(
                new ParameterSpec(ParameterSpec.WEIGHT, getOutputShape(inputs).getDimensions(), true));
    }

    @Override
    public List<float[]> initializeParameters(List<Shape> inputs, UniformRandomProvider random) {
        return List.of(Initializers.drawNormal(
                random, INITIAL_DEVIATION, getOutputShape(inputs).getSize()));
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        String flattened = writer.addNode("Reshape", writer.getInput(), writer.addIntegers(0, 0, -1));
        String padded = writer.addNode(
                "Pad", writer.addTranspose(flattened, 0, 2, 1), writer.addIntegers(0, prefixTokenCount, 0, 0, 0, 0));
        writer.addNode("Add", padded, writer.addParameter(ParameterSpec.WEIGHT));
    }
}
