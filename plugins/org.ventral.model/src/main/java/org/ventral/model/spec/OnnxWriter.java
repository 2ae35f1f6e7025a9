package org.ventral.model.spec;

import java.util.List;
import java.util.Map;

/**
 * Receives the ONNX nodes of one layer. The output of the last node is the layer's output. Each method that returns a
 * string returns the name of a tensor.
 *
 * <p>The graph has the highest opset that any layer requires, so a node must mean the same in every opset from its own
 * to {@link #MAX_OPSET}.
 */
public interface OnnxWriter {
    int MIN_OPSET = 13;
    int MAX_OPSET = 23;

    /** The layer's inputs, with a leading batch axis. */
    List<String> getInputs();

    /** The layer's only input. */
    default String getInput() {
        return getInputs().get(0);
    }

    /** Adds one of {@link Operation#getParameters} as an initializer. */
    String addParameter(String name);

    String addScalar(float value);

    /** Adds an int64 vector, such as a shape or a list of axes. */
    String addIntegers(long... values);

    /** Each attribute is an {@code Integer}, a {@code Float}, a {@code String} or a {@code List<Integer>}. */
    String addNode(String type, Map<String, ?> attributes, List<String> inputs);

    default String addNode(String type, Map<String, ?> attributes, String... inputs) {
        return addNode(type, attributes, List.of(inputs));
    }

    default String addNode(String type, String... inputs) {
        return addNode(type, Map.of(), List.of(inputs));
    }

    default String addTranspose(String input, Integer... permutation) {
        return addNode("Transpose", Map.of("perm", List.of(permutation)), input);
    }

    /** Adds the indices from {@code start} to {@code end}, exclusive, of {@code axis}. */
    default String addSlice(String input, int axis, int start, int end) {
        return addNode("Slice", input, addIntegers(start), addIntegers(end), addIntegers(axis));
    }

    void requireOpset(int opset);
}
