package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.NodeProto;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the outputs of a network's blocks from the structure of its graph. Exporters decompose and fuse operators
 * differently, but agree on the layers with weights and on the tensors that no skip connection bypasses.
 */
final class BlockOutputs {
    private static final int MIN_BLOCK_COUNT = 4;
    private static final Set<String> WEIGHTED_OPERATORS = Set.of("Conv", "ConvTranspose", "Gemm", "MatMul");

    /** Biases, batch norms and activation functions, whole or decomposed, which still belong to a block. */
    private static final Pattern ELEMENTWISE_OPERATORS = Pattern.compile("Add|Sub|Mul|Div|Pow|Erf|Min|Max|Clip"
            + "|BatchNormalization|.*([Rr]elu|[Ee]lu|Sigmoid|Swish)|Mish|Softplus|Tanh|Identity|Cast|Dropout");

    private BlockOutputs() {}

    /** The blocks' outputs and the graph's, in order. */
    static List<String> findTensors(OnnxGraph graph) {
        List<String> blocks = findTensors(graph, true);
        // Long skip connections, as in a U-Net, bypass nearly every tensor.
        return blocks.size() < MIN_BLOCK_COUNT ? findTensors(graph, false) : blocks;
    }

    private static List<String> findTensors(OnnxGraph graph, boolean excludesBypassed) {
        List<NodeProto> nodes = graph.findImageNodes();
        Set<String> imageTensors = graph.getImageTensors();
        Set<String> bottlenecks = findBottlenecks(graph, nodes);
        Set<String> selected = new HashSet<>(graph.getOutputNames());
        String candidate = null;
        boolean isInBlock = false;
        boolean hasAttention = false;
        for (NodeProto node : nodes) {
            long imageInputCount =
                    node.getInputList().stream().filter(imageTensors::contains).count();
            boolean isWeighted = WEIGHTED_OPERATORS.contains(node.getOpType()) && imageInputCount == 1;
            if (candidate != null
                    && (isWeighted
                            || !ELEMENTWISE_OPERATORS.matcher(node.getOpType()).matches())) {
                // An attention sublayer is the first half of a transformer's block.
                if (!hasAttention) {
                    selected.add(candidate);
                }
                candidate = null;
                isInBlock = false;
                hasAttention = false;
            }
            isInBlock |= isWeighted;
            hasAttention |=
                    node.getOpType().endsWith("Attention") || (node.getOpType().equals("MatMul") && !isWeighted);
            if (isInBlock && (!excludesBypassed || bottlenecks.contains(node.getOutput(0)))) {
                candidate = node.getOutput(0);
            }
        }
        return nodes.stream()
                .map(node -> node.getOutput(0))
                .filter(selected::contains)
                .toList();
    }

    /** The tensors through which every path from the image to a later node passes. */
    private static Set<String> findBottlenecks(OnnxGraph graph, List<NodeProto> nodes) {
        Map<String, Integer> lastUses = new HashMap<>();
        for (int i = 0; i < nodes.size(); i++) {
            int index = i;
            OnnxGraph.streamInputs(nodes.get(i)).forEach(input -> lastUses.put(input, index));
        }
        Set<String> bottlenecks = new HashSet<>();
        int lastEarlierUse = lastUses.getOrDefault(graph.getInput().name(), 0);
        for (int i = 0; i < nodes.size(); i++) {
            NodeProto node = nodes.get(i);
            if (lastEarlierUse <= i) {
                bottlenecks.add(node.getOutput(0));
            }
            for (String output : node.getOutputList()) {
                lastEarlierUse = Math.max(lastEarlierUse, output.isEmpty() ? 0 : lastUses.getOrDefault(output, 0));
            }
        }
        return bottlenecks;
    }
}
