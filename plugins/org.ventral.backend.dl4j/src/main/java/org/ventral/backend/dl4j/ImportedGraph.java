package org.ventral.backend.dl4j;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.MultiLayerConfiguration;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.graph.GraphVertex;
import org.deeplearning4j.nn.conf.graph.LayerVertex;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.BaseLayer;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.SubsamplingLayer;
import org.deeplearning4j.nn.conf.layers.misc.FrozenLayer;
import org.deeplearning4j.nn.conf.layers.wrapper.BaseWrapperLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.activations.impl.ActivationIdentity;
import org.nd4j.linalg.api.buffer.DataType;
import org.ventral.core.InputException;

/** The configuration of a saved {@code ComputationGraph}, or of a {@code MultiLayerNetwork} as a chain of vertices. */
final class ImportedGraph {
    private final Dl4jArchive archive;
    private final ComputationGraphConfiguration configuration;
    private final List<String> layerNames;

    /** Call it through {@link Nd4jRuntime#call}. */
    ImportedGraph(Dl4jArchive archive) {
        this.archive = archive;
        configuration = parseConfiguration();
        if (configuration.getNetworkInputs().size() != 1) {
            throw new InputException("The model has the inputs " + configuration.getNetworkInputs()
                    + ". Use a model whose only input is an image.");
        }
        // Stores the topological order in the configuration, if the file lacks it.
        new ComputationGraph(configuration).calculateIndices();
        layerNames = configuration.getTopologicalOrderStr().stream()
                .filter(configuration.getVertices()::containsKey)
                .toList();
        long parameterCount = configuration.getVertices().values().stream()
                .mapToLong(vertex -> vertex.numParams(true))
                .sum();
        if (parameterCount != archive.parameters().length) {
            throw new InputException("The model's configuration needs " + parameterCount
                    + " parameters, but the file holds " + archive.parameters().length + ". Save the model again.");
        }
    }

    Dl4jArchive getArchive() {
        return archive;
    }

    /** Topologically sorted. */
    List<String> getLayerNames() {
        return layerNames;
    }

    /** The nonlinearities, the pooling layers and the outputs. */
    List<String> getStageOutputNames() {
        return layerNames.stream()
                .filter(name -> configuration.getNetworkOutputs().contains(name)
                        || findLayer(name).filter(ImportedGraph::isStageOutput).isPresent())
                .toList();
    }

    String getInputName() {
        return configuration.getNetworkInputs().get(0);
    }

    GraphVertex getVertex(String name) {
        return Optional.ofNullable(configuration.getVertices().get(name)).orElseThrow();
    }

    List<String> getVertexInputs(String name) {
        return configuration.getVertexInputs().getOrDefault(name, List.of());
    }

    /** The vertex's layer, without the wrapper that freezes it. */
    Optional<Layer> findLayer(String name) {
        return getVertex(name) instanceof LayerVertex vertex
                ? Optional.of(unwrap(vertex.getLayerConf().getLayer()))
                : Optional.empty();
    }

    /** Copies the parameters to native memory. */
    SharedGraph load() {
        SharedGraph graph = new SharedGraph(this::parseConfiguration, archive.parameters().length);
        graph.getParameterBuffer().put(0, archive.parameters());
        return graph;
    }

    private ComputationGraphConfiguration parseConfiguration() {
        ComputationGraphConfiguration parsed = archive.isGraph()
                ? ComputationGraphConfiguration.fromJson(archive.configurationJson())
                : toGraph(MultiLayerConfiguration.fromJson(archive.configurationJson()));
        parsed.setDataType(DataType.FLOAT);
        return parsed;
    }

    /** A layer without a name of its own gets Deeplearning4j's default, {@code layerINDEX}. */
    private static ComputationGraphConfiguration toGraph(MultiLayerConfiguration chain) {
        Map<String, GraphVertex> vertices = new LinkedHashMap<>();
        Map<String, List<String>> vertexInputs = new LinkedHashMap<>();
        // The input's name is empty, which no layer's is.
        List<String> names = new ArrayList<>(List.of(""));
        for (NeuralNetConfiguration layer : chain.getConfs()) {
            int index = vertices.size();
            String name = Optional.ofNullable(layer.getLayer().getLayerName()).orElse("");
            while (names.contains(name)) {
                name = name.isEmpty() ? "layer" + index : name + "_" + index;
            }
            layer.getLayer().setLayerName(name);
            vertices.put(name, new LayerVertex(layer, chain.getInputPreProcess(index)));
            vertexInputs.put(name, List.of(names.get(index)));
            names.add(name);
        }
        ComputationGraphConfiguration graph = new ComputationGraphConfiguration();
        graph.setVertices(vertices);
        graph.setVertexInputs(vertexInputs);
        graph.setNetworkInputs(List.of(names.get(0)));
        graph.setNetworkOutputs(List.of(names.get(names.size() - 1)));
        graph.setDefaultConfiguration(chain.getConf(0).clone());
        return graph;
    }

    private static Layer unwrap(Layer layer) {
        if (layer instanceof FrozenLayer frozen) {
            return unwrap(frozen.getLayer());
        }
        return layer instanceof BaseWrapperLayer wrapper ? unwrap(wrapper.getUnderlying()) : layer;
    }

    /** Batch norm and dropout layers store an activation function, but do not apply it. */
    private static boolean isStageOutput(Layer layer) {
        if (layer instanceof BaseLayer base) {
            return !(base.getActivationFn() instanceof ActivationIdentity
                    || layer instanceof BatchNormalization
                    || layer instanceof DropoutLayer);
        }
        return layer instanceof ActivationLayer
                || layer instanceof SubsamplingLayer
                || layer instanceof GlobalPoolingLayer;
    }
}
