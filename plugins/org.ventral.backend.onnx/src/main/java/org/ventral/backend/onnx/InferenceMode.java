package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import java.util.List;
import java.util.Set;
import org.ventral.core.InputException;

/** Handles operators that were exported in training mode: dropout is disabled, and the others are rejected. */
final class InferenceMode {
    private static final Set<String> RANDOM_OPERATORS = Set.of(
            "Bernoulli", "Multinomial", "RandomNormal", "RandomNormalLike", "RandomUniform", "RandomUniformLike");

    /** Dropout's inputs are data, ratio and training_mode, which defaults to false. */
    private static final int DROPOUT_INFERENCE_INPUT_COUNT = 2;

    private InferenceMode() {}

    /**
     * Rejects layers that depend on batch statistics or on random numbers. Switching a batch norm to its running
     * statistics would also be wrong: PyTorch's exporter updates them with its example input before it stores them.
     */
    static void checkLayers(OnnxGraph graph, List<String> layers) {
        graph.findAncestors(layers).forEach(InferenceMode::checkNode);
    }

    private static void checkNode(NodeProto node) {
        boolean usesBatchStatistics = node.getOpType().equals("BatchNormalization")
                && (node.getOutputList().stream().skip(1).anyMatch(name -> !name.isEmpty())
                        || node.getAttributeList().stream()
                                .anyMatch(attribute ->
                                        attribute.getName().equals("training_mode") && attribute.getI() != 0));
        if (usesBatchStatistics || RANDOM_OPERATORS.contains(node.getOpType())) {
            throw new InputException(
                    "The ONNX tensor '" + node.getOutput(0) + "' (" + node.getOpType() + ") depends on "
                            + (usesBatchStatistics ? "batch statistics" : "random numbers")
                            + ", as in training mode. Export the original weights in evaluation mode (PyTorch: model.eval(),"
                            + " without the training argument), or set 'layers' to tensors that precede it.");
        }
        node.getAttributeList()
                .forEach(attribute -> attribute.getG().getNodeList().forEach(InferenceMode::checkNode));
    }

    /** Makes every Dropout an identity, by removing its training_mode input. */
    static void disableDropout(GraphProto.Builder graph) {
        for (NodeProto.Builder node : graph.getNodeBuilderList()) {
            if (node.getOpType().equals("Dropout") && node.getInputCount() > DROPOUT_INFERENCE_INPUT_COUNT) {
                List<String> inputs = List.copyOf(node.getInputList().subList(0, DROPOUT_INFERENCE_INPUT_COUNT));
                node.clearInput().addAllInput(inputs);
            }
        }
    }
}
