package org.ventral.knime.dialog;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.node.api.Location;
import org.ventral.node.api.SettingField;

/**
 * The values of a dialog's controls, by data key. A setting's editor has the setting's key, and its other controls
 * have that key with a suffix.
 */
record FormData(JsonObject values, PathConverter paths) {
    /** The selector, which lists presets and the choices that open an editor. */
    static final String SELECTOR_SUFFIX = "__selector";

    static final String DIRECTORY_SUFFIX = "__directory";

    /** The free entries of a set, whose editor offers only known values. */
    static final String ADDITIONAL_SUFFIX = "__additional";

    // Values are stripped, so none equals these selector values. KNIME takes an empty one to mean no selection.
    static final String EMPTY_CHOICE = " ";
    static final String CUSTOM_CHOICE = " custom";
    static final String DIRECTORY_CHOICE = " directory";

    /** The property that holds the element of a row. */
    static final String ROW_PROPERTY = "value";

    /** The value of {@code field} in command-line syntax. */
    String readText(SettingField field) {
        String selectorKey = field.key() + SELECTOR_SUFFIX;
        String choice = values.has(selectorKey) ? values.get(selectorKey).getAsString() : CUSTOM_CHOICE;
        List<String> dataKeys = switch (choice) {
            case CUSTOM_CHOICE -> List.of(field.key(), field.key() + ADDITIONAL_SUFFIX);
            case DIRECTORY_CHOICE -> List.of(field.key() + DIRECTORY_SUFFIX);
            default -> List.of(selectorKey);
        };
        return dataKeys.stream()
                .flatMap(dataKey -> streamElements(values.get(dataKey)))
                .map(element -> field.type() == Location.class ? paths.toSavedText(element) : element)
                .collect(Collectors.joining(","))
                .strip();
    }

    /** The elements of one control's value. */
    List<String> readElements(String dataKey) {
        return streamElements(values.get(dataKey)).toList();
    }

    private static Stream<String> streamElements(@Nullable JsonElement value) {
        if (value == null || value.isJsonNull()) {
            return Stream.empty();
        } else if (value.isJsonPrimitive()) {
            return Stream.of(value.getAsString());
        } else if (value.isJsonArray()) {
            return value.getAsJsonArray().asList().stream().flatMap(FormData::streamElements);
        }
        JsonObject object = value.getAsJsonObject();
        return Stream.of(
                object.has("path")
                        ? FileChooser.formatFsLocation(object)
                        : streamElements(object.get(ROW_PROPERTY)).findFirst().orElse(""));
    }
}
