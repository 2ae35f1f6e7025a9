package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows and columns of a graph's feature maps, by following them from the input through each operator. */
public final class SpatialAxes {
    private static final int RANK = 4;
    private static final Set<Integer> CHANNELS_FIRST = Set.of(2, 3);
    private static final Set<Integer> CHANNELS_LAST = Set.of(1, 2);
    private static final Set<Integer> NOT_SPATIAL = Set.of();

    /** ONNX defines these on batch, channel, row and column. */
    private static final Pattern SPATIAL_OPERATORS = Pattern.compile(".*Conv(Transpose|Integer)?|.*Pool");

    private static final Pattern RESHAPING_OPERATORS =
            Pattern.compile("Reshape|Flatten|Squeeze|Unsqueeze|Einsum|Gemm|Gather.*|Reduce.*|Arg.*|If|Loop|Scan");

    /** Has no entry for a tensor whose axes were lost in a reshape. */
    private final Map<String, Set<Integer>> axesByTensor = new HashMap<>();

    private final int inputHeight;
    private final int inputWidth;

    public SpatialAxes(OnnxGraph graph, int inputHeight, int inputWidth) {
        this.inputHeight = inputHeight;
        this.inputWidth = inputWidth;
        axesByTensor.put(graph.getInput().name(), graph.getInput().isChannelsLast() ? CHANNELS_LAST : CHANNELS_FIRST);
        Set<String> imageTensors = graph.getImageTensors();
        for (NodeProto node : graph.findImageNodes()) {
            Set<Integer> axes = propagateAxes(node, imageTensors);
            if (axes != null) {
                node.getOutputList().forEach(output -> axesByTensor.put(output, axes));
            }
        }
    }

    /** The first of the two adjacent spatial axes of one image's tensor, or empty if it has no feature maps. */
    public OptionalInt findFirstAxis(String tensor, long[] shape) {
        if (shape.length != RANK) {
            return OptionalInt.empty();
        }
        Set<Integer> axes = axesByTensor.get(tensor);
        int[] candidates = IntStream.range(1, RANK - 1)
                .filter(axis -> axes != null
                        ? axes.equals(Set.of(axis, axis + 1))
                        : shape[0] == 1 && isDownsampledInput(shape[axis], shape[axis + 1]))
                .toArray();
        return candidates.length == 1 ? OptionalInt.of(candidates[0]) : OptionalInt.empty();
    }

    private boolean isDownsampledInput(long rowCount, long columnCount) {
        long stride = Math.round((double) inputHeight / rowCount);
        return Math.abs(rowCount * stride - inputHeight) < stride
                && Math.abs(columnCount * stride - inputWidth) < stride;
    }

    private @Nullable Set<Integer> propagateAxes(NodeProto node, Set<String> imageTensors) {
        String operator = node.getOpType();
        if (SPATIAL_OPERATORS.matcher(operator).matches()) {
            return CHANNELS_FIRST;
        }
        if (RESHAPING_OPERATORS.matcher(operator).matches()) {
            return null;
        }
        if (operator.equals("MatMul") && imageTensors.containsAll(node.getInputList())) {
            // Attention: heads x tokens x tokens can have the shape of feature maps.
            return NOT_SPATIAL;
        }
        Set<Integer> axes = node.getInputList().stream()
                .map(axesByTensor::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (axes == null || axes.isEmpty() || !operator.equals("Transpose")) {
            return axes;
        }
        List<Long> permutation = node.getAttributeList().stream()
                .filter(attribute -> attribute.getName().equals("perm"))
                .map(AttributeProto::getIntsList)
                .findFirst()
                .orElse(List.of(3L, 2L, 1L, 0L));
        return Set.copyOf(
                axes.stream().map(axis -> permutation.indexOf((long) axis)).toList());
    }
}
