package org.ventral.model.spec;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.rng.UniformRandomProvider;
import org.ventral.core.InputException;

/**
 * A layer type. An implementation is a record whose components are its stored form, and is registered in {@code
 * OperationRegistry}. It describes itself to ONNX, and as a {@link Dl4jOperation} to Deeplearning4j, so those back ends
 * and file formats need no code for it.
 * {@code inputs} are always the shapes of the layer's inputs.
 */
public interface Operation {
    /** Throws {@link InputException} if the operation does not apply to {@code inputs}. */
    Shape getOutputShape(List<Shape> inputs);

    /** In the order of Deeplearning4j's parameter vector. */
    default List<ParameterSpec> getParameters(List<Shape> inputs) {
        return List.of();
    }

    /** The initial values of {@link #getParameters}, from PyTorch's default distributions. */
    default List<float[]> initializeParameters(List<Shape> inputs, UniformRandomProvider random) {
        return List.of();
    }

    /** Whether feature maps are flattened by channel, row and column before the operation reads them. */
    default boolean flattensInput() {
        return false;
    }

    void writeOnnx(OnnxWriter writer, List<Shape> inputs);

    /** Returns the one element of {@code inputs}. */
    static Shape getSingleInput(List<Shape> inputs) {
        if (inputs.size() != 1) {
            throw new InputException("It takes 1 input, but has " + inputs.size() + ".");
        }
        return inputs.get(0);
    }

    /** Returns the one element of {@code inputs}, which must have one of {@code layouts}. */
    static Shape getSingleInput(List<Shape> inputs, Shape.Layout... layouts) {
        Shape input = getSingleInput(inputs);
        if (!List.of(layouts).contains(input.layout())) {
            throw new InputException("It needs the layout " + StringUtils.join(layouts, " or ") + ", but its input "
                    + input.getDimensions() + " has " + input.layout() + ".");
        }
        return input;
    }
}
