package org.ventral.knime.dialog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One input control of a dialog. A setting has one or more.
 *
 * @param dataKey the key of its value in the dialog's data
 * @param schema the JSON schema of that value
 * @param options the options of KNIME's renderer
 * @param conditions JSON schemas that the dialog's data must satisfy for the control to be shown
 */
record Control(
        String dataKey, Map<String, Object> schema, Map<String, Object> options, List<Map<String, Object>> conditions) {
    static final String MODEL_SCOPE = "#/properties/model";

    Control(String dataKey, Map<String, Object> schema, Map<String, Object> options) {
        this(dataKey, schema, options, List.of());
    }

    static String formatScope(String dataKey) {
        return MODEL_SCOPE + "/properties/" + dataKey;
    }

    Control withSchemaEntry(String name, Object value) {
        return new Control(dataKey, withEntry(schema, name, value), options, conditions);
    }

    Control withOption(String name, Object value) {
        return new Control(dataKey, schema, withEntry(options, name, value), conditions);
    }

    /** Makes this control the editor that appears, without a label, below a selector that is set to {@code choice}. */
    Control asEditorFor(String selectorKey, String choice) {
        return new Control(
                        dataKey,
                        schema,
                        options,
                        List.of(VisibilityRules.requireProperty(selectorKey, Map.of("const", choice))))
                .withOption("hideControlHeader", true);
    }

    private static Map<String, Object> withEntry(Map<String, Object> entries, String name, Object value) {
        Map<String, Object> copy = new LinkedHashMap<>(entries);
        copy.put(name, value);
        return copy;
    }
}
