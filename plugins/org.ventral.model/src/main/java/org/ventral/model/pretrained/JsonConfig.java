package org.ventral.model.pretrained;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.InputException;

/** An object in a configuration file. A null value counts as absent, and errors name the file and the key. */
record JsonConfig(String fileName, JsonObject json) {
    private static final int MAX_BYTE_COUNT = 64 << 20;

    static Optional<JsonConfig> find(RepositoryFiles files, String fileName) throws IOException {
        Optional<Path> file = files.findFile(fileName);
        if (file.isEmpty()) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file.get())) {
            return Optional.of(parse(fileName, in.readNBytes(MAX_BYTE_COUNT)));
        }
    }

    static JsonConfig parse(String fileName, byte[] bytes) {
        try {
            return new JsonConfig(
                    fileName, JsonParser.parseString(new String(bytes, UTF_8)).getAsJsonObject());
        } catch (JsonParseException | IllegalStateException e) {
            throw new InputException(fileName + " does not hold a valid JSON object. Download it again.", e);
        }
    }

    Set<String> getKeys() {
        return json.keySet();
    }

    boolean hasObject(String key) {
        return json.get(key) instanceof JsonObject;
    }

    /** An absent object is empty. */
    JsonConfig getObject(String key) {
        return new JsonConfig(
                fileName, findValue(key, JsonElement::getAsJsonObject).orElseGet(JsonObject::new));
    }

    Optional<String> findText(String key) {
        return findValue(key, JsonElement::getAsString);
    }

    Optional<Integer> findInt(String key) {
        return findValue(key, JsonElement::getAsInt);
    }

    Optional<Double> findDouble(String key) {
        return findValue(key, JsonElement::getAsDouble);
    }

    boolean getBoolean(String key, boolean defaultValue) {
        return findValue(key, JsonElement::getAsBoolean).orElse(defaultValue);
    }

    int getInt(String key) {
        return findInt(key).orElseThrow(() -> createMissingError(key));
    }

    /** An array, or a single value as a list of one. */
    <T> List<T> getList(String key, Function<JsonElement, T> convert) {
        return findValue(
                        key,
                        value -> (value.isJsonArray() ? value.getAsJsonArray().asList() : List.of(value))
                                .stream().map(convert).toList())
                .orElseThrow(() -> createMissingError(key));
    }

    InputException createMissingError(String key) {
        return new InputException(fileName + " lacks '" + key + "'.");
    }

    UnsupportedModelException createUnsupportedError(String key) {
        return new UnsupportedModelException(
                fileName + " sets '" + key + "' to " + formatValue(key) + ", which is unsupported.");
    }

    private String formatValue(String key) {
        return StringUtils.abbreviate(String.valueOf(json.get(key)), 80);
    }

    private <T> Optional<T> findValue(String key, Function<JsonElement, T> convert) {
        try {
            return Optional.ofNullable(json.get(key))
                    .filter(value -> !value.isJsonNull())
                    .map(convert);
        } catch (IllegalStateException | UnsupportedOperationException | NumberFormatException e) {
            throw new InputException(
                    fileName + " has the invalid value " + formatValue(key) + " for '" + key + "'.", e);
        }
    }
}
