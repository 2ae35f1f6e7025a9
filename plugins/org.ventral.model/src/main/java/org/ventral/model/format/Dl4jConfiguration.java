package org.ventral.model.format;

import com.google.gson.GsonBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.model.operation.Activation;
import org.ventral.model.spec.Dl4jLayer;
import org.ventral.model.spec.Dl4jOperation;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Shape;

/**
 * A {@link ModelSpec} of {@link Dl4jOperation}s as the JSON of a Deeplearning4j configuration. Layers keep their names
 * and their order.
 */
public final class Dl4jConfiguration {
    private Dl4jConfiguration() {}

    /** A {@code MultiLayerConfiguration} for a chain of layers, and otherwise {@link #toGraphJson}. */
    static String toJson(ModelSpec spec) {
        List<Layer> layers = spec.getLayers();
        if (layers.stream().anyMatch(layer -> layer.inputs().size() > 1)) {
            return toGraphJson(spec, true);
        }
        Map<String, Object> preprocessors = new TreeMap<>();
        List<Map<String, Object>> configurations = new ArrayList<>();
        for (int i = 0; i < layers.size(); i++) {
            Layer layer = layers.get(i);
            findPreprocessor(spec, layer)
                    .ifPresent(
                            preprocessor -> preprocessors.put(Integer.toString(configurations.size()), preprocessor));
            Dl4jLayer description = describe(spec, layer);
            if (spec.findHiddenDenseLayer().equals(Optional.of(layer))) {
                // Deeplearning4j's dense layers hold their activation function, and take its name here.
                i++;
                description = description.withActivationOf(describe(spec, layers.get(i)));
            }
            configurations.add(toLayerConfiguration(description, layers.get(i).name()));
        }
        return format(Map.of("confs", configurations, "dataType", "FLOAT", "inputPreProcessors", preprocessors));
    }

    /** A {@code ComputationGraphConfiguration}. */
    public static String toGraphJson(ModelSpec spec) {
        return toGraphJson(spec, false);
    }

    /**
     * @param copiesSharedInputs whether an activation layer gets a copy of an input that other layers read too; it
     *     overwrites its input in Deeplearning4j's {@code feedForward}
     */
    private static String toGraphJson(ModelSpec spec, boolean copiesSharedInputs) {
        Map<String, Object> vertices = new LinkedHashMap<>();
        Map<String, Object> vertexInputs = new LinkedHashMap<>();
        for (Layer layer : spec.getLayers()) {
            List<String> inputs = layer.inputs();
            if (copiesSharedInputs
                    && layer.operation() instanceof Activation
                    && spec.getConsumers(inputs.get(0)).size() > 1) {
                String copy = layer.name() + " input";
                vertices.put(
                        copy,
                        Dl4jLayer.ofVertex("ScaleVertex", Map.of("scaleFactor", 1.0))
                                .fields());
                vertexInputs.put(copy, inputs);
                inputs = List.of(copy);
            }
            vertices.put(layer.name(), toVertex(spec, layer));
            vertexInputs.put(layer.name(), inputs);
        }
        // The stored order fixes that of the parameter vector.
        List<String> order = Stream.concat(Stream.of(ModelSpec.INPUT), vertices.keySet().stream())
                .toList();
        return format(Map.of(
                "networkInputs",
                List.of(ModelSpec.INPUT),
                "networkOutputs",
                List.of(spec.getOutputLayer().name()),
                "vertices",
                vertices,
                "vertexInputs",
                vertexInputs,
                "topologicalOrder",
                IntStream.range(0, order.size()).toArray(),
                "topologicalOrderStr",
                order,
                "defaultConfiguration",
                createConfiguration(List.of()),
                "dataType",
                "FLOAT"));
    }

    private static Map<String, Object> toVertex(ModelSpec spec, Layer layer) {
        Dl4jLayer description = describe(spec, layer);
        if (description.isVertex()) {
            return description.fields();
        }
        Map<String, Object> fields =
                new TreeMap<>(Map.of("layerConf", toLayerConfiguration(description, layer.name())));
        findPreprocessor(spec, layer).ifPresent(preprocessor -> fields.put("preProcessor", preprocessor));
        return Dl4jLayer.ofVertex("LayerVertex", fields).fields();
    }

    private static Dl4jLayer describe(ModelSpec spec, Layer layer) {
        return ((Dl4jOperation) layer.operation()).toDl4j(spec.getInputShapes(layer));
    }

    private static Map<String, Object> toLayerConfiguration(Dl4jLayer description, String name) {
        Map<String, Object> configuration = createConfiguration(description.variables());
        configuration.put("layer", withName(description.fields(), name));
        return configuration;
    }

    /** A wrapper, such as a frozen layer, takes its name from the layer that it wraps. */
    private static Map<Object, Object> withName(Map<?, ?> fields, String name) {
        Map<Object, Object> named = new TreeMap<>(fields);
        named.put("layerName", name);
        if (fields.get("underlying") instanceof Map<?, ?> underlying) {
            named.put("underlying", withName(underlying, name));
        }
        return named;
    }

    private static Map<String, Object> createConfiguration(List<String> variables) {
        return new TreeMap<>(Map.of(
                "variables",
                variables,
                "dataType",
                "FLOAT",
                "optimizationAlgo",
                "STOCHASTIC_GRADIENT_DESCENT",
                "seed",
                1));
    }

    private static Optional<Map<String, Object>> findPreprocessor(ModelSpec spec, Layer layer) {
        Shape input = spec.getInputShapes(layer).get(0);
        if (!layer.operation().flattensInput() || !input.isSpatial()) {
            return Optional.empty();
        }
        return Optional.of(Dl4jLayer.createObject(
                "org.deeplearning4j.nn.conf.preprocessor.CnnToFeedForwardPreProcessor",
                Map.of(
                        "format",
                        "NCHW",
                        "inputHeight",
                        input.height(),
                        "inputWidth",
                        input.width(),
                        "numChannels",
                        input.channels())));
    }

    private static String format(Map<String, Object> configuration) {
        return new GsonBuilder().setPrettyPrinting().create().toJson(new TreeMap<>(configuration));
    }
}
