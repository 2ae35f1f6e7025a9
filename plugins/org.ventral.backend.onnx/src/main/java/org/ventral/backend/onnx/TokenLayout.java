package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.NodeProto;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.ventral.model.backend.LayerOutput;

/** Recognises a tensor of tokens, which are the patches of a grid after any class and register tokens. */
final class TokenLayout {
    /** A class token with four registers. */
    private static final int MAX_PREFIX_TOKEN_COUNT = 5;

    private record Grid(int height, int width) {
        int getArea() {
            return height * width;
        }
    }

    /** Largest first. */
    private final List<Grid> grids;

    private final int maxPrefixTokenCount;

    /** Feature maps whose rows and columns a reshape has merged; their tokens are on the last axis. */
    private final Set<String> flattenedMaps = new HashSet<>();

    TokenLayout(OnnxGraph graph, int inputHeight, int inputWidth) {
        List<NodeProto> nodes = graph.findImageNodes();
        Set<String> imageTensors = graph.getImageTensors();
        int patchSize = findFirstStride(nodes);
        grids = IntStream.rangeClosed(1, Math.min(inputHeight, inputWidth) / 2)
                .filter(size -> size == patchSize || (inputHeight % size == 0 && inputWidth % size == 0))
                .filter(size -> size >= patchSize)
                .mapToObj(size -> new Grid(inputHeight / size, inputWidth / size))
                .toList();
        boolean prependsTokens = nodes.stream()
                .anyMatch(node -> node.getOpType().equals("Concat") && !imageTensors.contains(node.getInput(0)));
        maxPrefixTokenCount = prependsTokens ? MAX_PREFIX_TOKEN_COUNT : 0;
        Set<String> convolutions = new HashSet<>();
        for (NodeProto node : nodes) {
            if (node.getOpType().equals("Conv")) {
                convolutions.add(node.getOutput(0));
            } else if (node.getOpType().equals("Reshape") && convolutions.contains(node.getInput(0))) {
                flattenedMaps.add(node.getOutput(0));
            }
        }
    }

    /** Empty unless {@code tensor} is one image's tokens by channels, or its channels by tokens. */
    Optional<LayerOutput> findTokens(String name, OnnxSession.Tensor tensor) {
        long[] shape = tensor.shape();
        if (shape.length != 3 || (shape[0] != 1 && shape[1] != 1)) {
            return Optional.empty();
        }
        int rowCount = (int) (shape[0] * shape[1]);
        int columnCount = (int) shape[2];
        return findGrid(rowCount, maxPrefixTokenCount)
                .filter(grid -> !flattenedMaps.contains(name))
                .map(grid -> LayerOutput.ofTokens(
                        tensor.values(), rowCount - grid.getArea(), grid.height, grid.width, columnCount))
                .or(() -> findGrid(columnCount, 0)
                        .filter(grid -> rowCount > 1)
                        .map(grid -> new LayerOutput(tensor.values(), grid.height, grid.width)));
    }

    private Optional<Grid> findGrid(int tokenCount, int maxExtraCount) {
        return grids.stream()
                .filter(grid -> grid.getArea() <= tokenCount && tokenCount <= grid.getArea() + maxExtraCount)
                .findFirst();
    }

    private static int findFirstStride(List<NodeProto> nodes) {
        return nodes.stream()
                .filter(node -> node.getOpType().equals("Conv"))
                .limit(1)
                .flatMap(node -> node.getAttributeList().stream())
                .filter(attribute -> attribute.getName().equals("strides") && attribute.getIntsCount() > 0)
                .map(attribute -> (int) attribute.getInts(0))
                .findFirst()
                .orElse(1);
    }
}
