package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.NodeProto;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The input values that a graph expects, as its own leading arithmetic shows. */
public enum InputRange {
    /** It divides by about 255, 127.5 or 58, or subtracts a mean of about 120. */
    ZERO_TO_255,
    /** It multiplies by 255, or subtracts a mean of about 0.5 and divides by a standard deviation. */
    ZERO_TO_ONE,
    /** It adds 1 before it scales. */
    MINUS_ONE_TO_ONE;

    private static final Set<String> ARITHMETIC_OPERATORS = Set.of("Add", "Sub", "Mul", "Div", "BatchNormalization");

    /** These convert, move or select pixels without scaling them. */
    private static final Set<String> LAYOUT_OPERATORS = Set.of(
            "Identity",
            "Cast",
            "Clip",
            "Transpose",
            "Resize",
            "Slice",
            "Split",
            "Gather",
            "Concat",
            "Squeeze",
            "Unsqueeze");

    /** No rescaling between the ranges 0 to 1, -1 to 1 and standardised values has a factor or offset this large. */
    private static final double MIN_8_BIT_MAGNITUDE = 20;

    /**
     * Measures {@code gain * (x - zero)}, the function that the graph applies before its first layer, by running that
     * part alone. Empty if there is none or it implies no range, as for Inception's conversion of standardised values.
     */
    public static Optional<InputRange> detect(OnnxGraph graph, int height, int width) throws IOException {
        Optional<String> tensor = findScaledInput(graph);
        if (tensor.isEmpty()) {
            return Optional.empty();
        }
        float[] image = new float[graph.getInput().channelCount() * height * width];
        // Any axis along which a constant image repeats gives the same mean, so noise is not needed.
        try (OnnxSession session =
                new OnnxSession(graph.extractSubgraph(tensor.get()), List.of(tensor.get()), height, width, image)) {
            double offset = computeMean(session.run(image).get(0).values());
            Arrays.fill(image, 1);
            double gain = computeMean(session.run(image).get(0).values()) - offset;
            return classifyScaling(Math.abs(gain), -offset / gain);
        }
    }

    private static Optional<InputRange> classifyScaling(double gain, double zero) {
        if (gain < 1 / MIN_8_BIT_MAGNITUDE || zero > MIN_8_BIT_MAGNITUDE) {
            return Optional.of(ZERO_TO_255);
        }
        if (Math.abs(zero + 1) < 0.01) {
            return Optional.of(MINUS_ONE_TO_ONE);
        }
        boolean multipliesBy255 = gain > MIN_8_BIT_MAGNITUDE && zero > -0.01;
        boolean subtractsMean = gain > 0.99 && zero > 0.1;
        return zero <= 1.01 && (multipliesBy255 || subtractsMean) ? Optional.of(ZERO_TO_ONE) : Optional.empty();
    }

    /** The tensor that enters the first layer, if arithmetic with constants leads to it. */
    private static Optional<String> findScaledInput(OnnxGraph graph) {
        Set<String> imageTensors = graph.getImageTensors();
        String tensor = graph.getInput().name();
        for (NodeProto node : graph.findImageNodes()) {
            List<String> inputs =
                    node.getInputList().stream().filter(imageTensors::contains).toList();
            if (!LAYOUT_OPERATORS.contains(node.getOpType())
                    && !(ARITHMETIC_OPERATORS.contains(node.getOpType()) && inputs.size() == 1)) {
                tensor = inputs.isEmpty() ? tensor : inputs.get(0);
                break;
            }
            tensor = node.getOutput(0);
        }
        boolean isScaled = graph.findAncestors(List.of(tensor)).stream()
                .anyMatch(node ->
                        ARITHMETIC_OPERATORS.contains(node.getOpType()) && imageTensors.contains(node.getOutput(0)));
        return isScaled ? Optional.of(tensor) : Optional.empty();
    }

    private static double computeMean(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(i -> values[i]).sum() / values.length;
    }
}
