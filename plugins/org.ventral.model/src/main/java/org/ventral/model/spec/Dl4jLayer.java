package org.ventral.model.spec;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A layer or graph vertex in the JSON of a Deeplearning4j configuration. Deeplearning4j's own builders would start
 * ND4J, which takes seconds.
 *
 * @param variables Deeplearning4j's parameter names, where it cannot infer them
 */
public record Dl4jLayer(Map<String, Object> fields, boolean isVertex, List<String> variables) {
    private static final String LAYER_PACKAGE = "org.deeplearning4j.nn.conf.layers.";

    /** A layer without parameters; {@code type} is relative to Deeplearning4j's layer package. */
    public static Dl4jLayer ofLayer(String type, Map<String, ?> fields) {
        return new Dl4jLayer(createObject(LAYER_PACKAGE + type, fields), false, List.of());
    }

    /** A layer with parameters and no activation function. */
    public static Dl4jLayer ofTrainableLayer(String type, int inputCount, int outputCount, Map<String, ?> fields) {
        Map<String, Object> allFields = new TreeMap<>(fields);
        allFields.put("nin", inputCount);
        allFields.put("nout", outputCount);
        allFields.put("activationFn", createActivation("Identity"));
        allFields.put("iupdater", createObject("org.nd4j.linalg.learning.config.Sgd", Map.of("learningRate", 0.001)));
        allFields.put("weightInitFn", createObject("org.deeplearning4j.nn.weights.WeightInitUniform", Map.of()));
        allFields.put("gradientNormalization", "None");
        allFields.put("regularization", List.of());
        allFields.put("regularizationBias", List.of());
        return ofLayer(type, allFields);
    }

    public static Dl4jLayer ofVertex(String type, Map<String, ?> fields) {
        return new Dl4jLayer(createObject("org.deeplearning4j.nn.conf.graph." + type, fields), true, List.of());
    }

    public static Map<String, Object> createActivation(String name) {
        return createObject("org.nd4j.linalg.activations.impl.Activation" + name, Map.of());
    }

    public static Map<String, Object> createObject(String className, Map<String, ?> fields) {
        Map<String, Object> object = new TreeMap<>(fields);
        object.put("@class", className);
        return object;
    }

    public Dl4jLayer withActivationOf(Dl4jLayer activationLayer) {
        Map<String, Object> allFields = new TreeMap<>(fields);
        allFields.put("activationFn", Objects.requireNonNull(activationLayer.fields.get("activationFn")));
        return new Dl4jLayer(allFields, isVertex, variables);
    }

    public Dl4jLayer withVariables(String... names) {
        return new Dl4jLayer(fields, isVertex, List.of(names));
    }
}
