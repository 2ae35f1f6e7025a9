package org.ventral.model.spec;

import java.util.List;

/**
 * One array of a layer's weights.
 *
 * @param dimensions row-major, in the axis order that PyTorch, ONNX and Deeplearning4j share
 * @param isTrainable false for running statistics, constants and the parameters of a frozen layer
 */
public record ParameterSpec(String name, List<Integer> dimensions, boolean isTrainable) {
    public static final String WEIGHT = "weight";
    public static final String BIAS = "bias";

    public static ParameterSpec ofTrainable(String name, Integer... dimensions) {
        return new ParameterSpec(name, List.of(dimensions), true);
    }

    public static ParameterSpec ofFixed(String name, Integer... dimensions) {
        return new ParameterSpec(name, List.of(dimensions), false);
    }

    /** Throws {@link ArithmeticException} on overflow. */
    public int getSize() {
        return dimensions.stream().reduce(1, Math::multiplyExact);
    }
}
