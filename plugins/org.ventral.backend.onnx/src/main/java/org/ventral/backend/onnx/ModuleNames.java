package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Names tensors after the PyTorch modules that output them, from what either of PyTorch's exporters records. */
final class ModuleNames {
    private static final String SCOPES_KEY = "pkg.torch.onnx.name_scopes";
    private static final Pattern QUOTED_NAME = Pattern.compile("'([^']*)'");

    /** The TorchScript exporter gives this prefix to the weights into which it has folded a batch norm. */
    private static final String FOLDED_WEIGHTS_PREFIX = "onnx::Conv_";

    private ModuleNames() {}

    /**
     * Returns the modules whose output each tensor is, innermost first. A module's later calls get the suffixes {@code
     * _1}, {@code _2} and so on. A name that another tensor has gets the prefix {@code self.}
     */
    static Map<String, List<String>> findByTensor(OnnxGraph graph) {
        List<NodeProto> nodes = graph.findImageNodes();
        // The modules that enclose all consumers of a tensor do not output it.
        Map<String, Set<String>> consumerModules = new HashMap<>();
        graph.getOutputNames().forEach(output -> consumerModules.put(output, new HashSet<>()));
        for (NodeProto node : nodes) {
            List<String> modules = listModules(node);
            OnnxGraph.streamInputs(node)
                    .forEach(input -> consumerModules
                            .computeIfAbsent(input, key -> new HashSet<>(modules))
                            .retainAll(modules));
        }
        Set<String> tensors = graph.getImageTensors();
        Set<String> usedNames = new HashSet<>();
        Map<String, List<String>> namesByTensor = new HashMap<>();
        for (NodeProto node : nodes) {
            String tensor = node.getOutput(0);
            Set<String> enclosingModules = consumerModules.get(tensor);
            List<String> names = new ArrayList<>();
            for (String module : listModules(node)) {
                if (enclosingModules != null && !enclosingModules.contains(module)) {
                    String name = module;
                    for (int callIndex = 1; !usedNames.add(name); callIndex++) {
                        name = module + "_" + callIndex;
                    }
                    names.add(0, tensors.contains(name) && !name.equals(tensor) ? "self." + name : name);
                }
            }
            namesByTensor.put(tensor, names);
        }
        return namesByTensor;
    }

    /** The qualified names of the modules that enclose {@code node}, outermost first. */
    private static List<String> listModules(NodeProto node) {
        for (StringStringEntryProto property : node.getMetadataPropsList()) {
            if (property.getKey().equals(SCOPES_KEY)) {
                // A Python list: the empty name of the root, the modules, and the operation.
                List<String> scopes = QUOTED_NAME
                        .matcher(property.getValue())
                        .results()
                        .map(match -> match.group(1))
                        .toList();
                return scopes.size() > 2 ? scopes.subList(1, scopes.size() - 1) : List.of();
            }
        }
        return node.getName().startsWith("/") ? parseNodeName(node) : List.of();
    }

    /** In {@code /features/features.1/block/block.0/Conv}, a numbered child repeats the last name of its parent. */
    private static List<String> parseNodeName(NodeProto node) {
        String[] segments = node.getName().split("/");
        List<String> modules = new ArrayList<>();
        for (int i = 1; i < segments.length - 1; i++) {
            String parent = modules.isEmpty() ? "" : modules.get(modules.size() - 1);
            modules.add(
                    i > 1 && segments[i].startsWith(segments[i - 1] + ".")
                            ? parent + segments[i].substring(segments[i - 1].length())
                            : (parent.isEmpty() ? "" : parent + ".") + segments[i]);
        }
        // The node's output is the batch norm's, and no longer the convolution's.
        if (!modules.isEmpty()
                && node.getInputList().stream().anyMatch(input -> input.startsWith(FOLDED_WEIGHTS_PREFIX))) {
            modules.remove(modules.size() - 1);
        }
        return modules;
    }
}
