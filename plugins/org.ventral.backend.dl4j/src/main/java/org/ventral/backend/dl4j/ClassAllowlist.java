package org.ventral.backend.dl4j;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.InputException;

/**
 * Checks the class names in a Deeplearning4j configuration, which Jackson would load and initialise. The type names of
 * files from before 1.0.0-beta, such as {@code "dense"}, are keys of a fixed table of built-in classes, and load no other.
 */
final class ClassAllowlist {
    /** Deeplearning4j's built-in configuration classes. */
    private static final Pattern ALLOWED_CLASS = Pattern.compile("""
            ( org\\.deeplearning4j\\.
                ( nn\\.conf\\.(constraint|distribution|dropout|graph|graph\\.rnn|inputs|preprocessor|weightnoise)
                | nn\\.conf\\.layers(\\.(convolutional|misc|objdetect|recurrent|util|variational))?
                | nn\\.weights | preprocessors )
            | org\\.nd4j\\.linalg\\.
                (activations\\.impl|learning\\.config|learning\\.regularization|lossfunctions\\.impl|schedule)
            ) \\.[A-Z][\\w$]*
            """, Pattern.COMMENTS);

    /** Weight distributions use {@code type}. */
    private static final Set<String> CLASS_KEYS = Set.of("@class", "type");

    /** Top-level fields that hold only layer names, which may look like class names. */
    private static final Set<String> NAME_KEYS =
            Set.of("networkInputs", "networkOutputs", "topologicalOrderStr", "vertexInputs");

    private static final int MAX_DEPTH = 64;
    private static final int MAX_REPORTED_LENGTH = 200;

    private ClassAllowlist() {}

    /**
     * Throws {@link InputException} unless every class is allowed. Returns the JSON for Deeplearning4j to parse, so that
     * it sees exactly what was checked, whatever the two parsers make of duplicate keys.
     */
    static String checkAndSerialize(JsonObject configuration) {
        // A graph lists LAYER_PARAMETER names here, and rebuilds them when it is initialised.
        if (configuration.get("defaultConfiguration") instanceof JsonObject defaults) {
            defaults.add("variables", new JsonArray());
        }
        configuration.asMap().forEach((key, value) -> checkElement(value, NAME_KEYS.contains(key), 0));
        return configuration.toString();
    }

    private static void checkElement(JsonElement element, boolean holdsNames, int depth) {
        if (depth > MAX_DEPTH) {
            throw new InputException("The model's configuration is nested more than " + MAX_DEPTH + " levels deep.");
        }
        if (element instanceof JsonObject object) {
            for (Map.Entry<String, JsonElement> field : object.entrySet()) {
                if (CLASS_KEYS.contains(field.getKey()) && field.getValue().isJsonPrimitive()) {
                    checkClassName(field.getValue().getAsString());
                }
                checkElement(field.getValue(), holdsNames, depth + 1);
            }
        } else if (element instanceof JsonArray array && !array.isEmpty()) {
            // Jackson also accepts ["class name", {...}]. Parameter names such as "gamma" have no package.
            JsonElement first = array.get(0);
            if (!holdsNames
                    && first.isJsonPrimitive()
                    && first.getAsJsonPrimitive().isString()
                    && !first.getAsString().matches("\\w+")) {
                checkClassName(first.getAsString());
            }
            array.forEach(item -> checkElement(item, holdsNames, depth + 1));
        }
    }

    private static void checkClassName(String name) {
        if (!ALLOWED_CLASS.matcher(name).matches()) {
            throw new InputException("The model's configuration names the class '"
                    + StringUtils.abbreviate(name, MAX_REPORTED_LENGTH)
                    + "', which is not one of Deeplearning4j's built-in layer or configuration classes."
                    + " Ventral loads no other class, because that could run code.");
        }
    }
}
