package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.NodeProto;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.ventral.model.ImportedModel;
import org.ventral.model.format.Manifest;

/** The names of a graph's layers. Each tensor that depends on the image has its own name, and those of its modules. */
public final class OnnxLayers {
    private final OnnxGraph graph;
    private final Map<String, List<String>> modulesByTensor;
    private final Map<String, String> tensorsByName = new LinkedHashMap<>();

    OnnxLayers(OnnxGraph graph) {
        this.graph = graph;
        modulesByTensor = ModuleNames.findByTensor(graph);
        for (NodeProto node : graph.findImageNodes()) {
            String tensor = node.getOutput(0);
            getModules(tensor).forEach(module -> tensorsByName.put(module, tensor));
            tensorsByName.put(tensor, tensor);
        }
    }

    /** Topologically sorted. */
    public List<String> getNames() {
        return List.copyOf(tensorsByName.keySet());
    }

    /** Empty if the exporter recorded no modules. */
    public List<String> getModuleNames() {
        return getNames().stream()
                .filter(name -> getModules(getTensor(name)).contains(name))
                .toList();
    }

    /** Up to eight block outputs, each named as by {@link #getBlockName}. A Ventral network keeps its own. */
    List<String> getDefaultNames() {
        List<String> exported = graph.findMetadata(OnnxFormat.MANIFEST_KEY)
                .map(text -> Manifest.parse(text, "The ONNX model").network())
                .map(network -> network.spec().getLayerNames().getDefaults())
                .orElse(List.of());
        if (!exported.isEmpty() && tensorsByName.keySet().containsAll(exported)) {
            return exported;
        }
        return ImportedModel.selectDefaultLayers(BlockOutputs.findTensors(graph)).stream()
                .map(this::getBlockName)
                .toList();
    }

    String getTensor(String name) {
        return tensorsByName.getOrDefault(name, name);
    }

    /** The outermost module of a numbered series, as {@code blocks.11} is, or else the outermost module. */
    private String getBlockName(String tensor) {
        return getModules(tensor).stream()
                .reduce(tensor, (inner, outer) -> inner.matches(Pattern.quote(outer) + "\\.\\d+") ? inner : outer);
    }

    private List<String> getModules(String tensor) {
        return modulesByTensor.getOrDefault(tensor, List.of());
    }
}
