package org.ventral.knime.dialog;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.SettingField;
import org.ventral.nodes.SettingChoices;

/** A node's dialog as the JSON that KNIME's front end renders, and the conversion of its data to saved values. */
final class SettingsForm {
    private static final Gson JSON = new Gson();
    private static final String POSSIBLE_VALUES = "possibleValues";

    private final SettingChoices choices;
    private final PathConverter paths;
    private final Map<String, Object> initialValues;
    private final Map<String, SettingEditor> editors = new LinkedHashMap<>();
    private final FormData initialData;

    /** {@code initialValues} has a saved value for every setting. */
    SettingsForm(SettingChoices choices, Map<String, Object> initialValues, FileChooser fileChooser) {
        this.choices = choices;
        this.paths = new PathConverter(choices.context()::resolve);
        this.initialValues = initialValues;
        for (SettingField field : NodeCall.getSettingFields(choices.node())) {
            editors.put(
                    field.key(),
                    new SettingEditor(
                            field,
                            getValue(initialValues, field),
                            choices.listChoices(field, initialValues),
                            fileChooser,
                            paths));
        }
        initialData = new FormData(JSON.toJsonTree(toData(initialValues, false)).getAsJsonObject(), paths);
    }

    String toJson() {
        Map<String, Object> schemas = new LinkedHashMap<>();
        Map<String, Object> persistence = new LinkedHashMap<>();
        Map<String, List<Element>> sections = new LinkedHashMap<>();
        VisibilityRules rules = new VisibilityRules(editors);
        for (SettingEditor editor : editors.values()) {
            SettingField field = editor.getField();
            List<Map<String, Object>> conditions =
                    field.visibleWhen().stream().map(rules::toSchema).toList();
            for (Control control : editor.createControls()) {
                schemas.put(control.dataKey(), control.schema());
                // All controls of a setting share its saved entry, and so its flow variable.
                persistence.put(control.dataKey(), Map.of("configPaths", List.of(List.of(field.key()))));
                sections.computeIfAbsent(field.annotation().group(), group -> new ArrayList<>())
                        .add(createElement(editor, control, conditions));
            }
        }
        List<Map<String, Object>> elements = sections.size() == 1
                ? sections.values().stream()
                        .flatMap(List::stream)
                        .map(Element::toUiSchema)
                        .toList()
                : sections.entrySet().stream()
                        .map(section -> createSection(section.getKey(), section.getValue())
                                .toUiSchema())
                        .toList();
        return JSON.toJson(Map.of(
                "data", Map.of("model", initialData.values()),
                "schema", wrapInModel(schemas),
                "ui_schema", Map.of("elements", elements),
                "persist", wrapInModel(persistence),
                "initialUpdates", listChoiceUpdates(initialData, SettingEditor::getInitialChoices),
                "globalUpdates", listUpdateTriggers()));
    }

    /**
     * The controls' values by data key, after flow variables have overwritten some of {@code values}. Throws {@link
     * InputException} if a control cannot represent its value.
     */
    Map<String, Object> toPreviewData(Map<String, Object> values) {
        return toData(values, true);
    }

    private Map<String, Object> toData(Map<String, Object> values, boolean isPreview) {
        Map<String, Object> data = new LinkedHashMap<>();
        for (SettingEditor editor : editors.values()) {
            Object value = getValue(values, editor.getField());
            if (editor.getType() != EditorType.TEXT) {
                EditorType.checkValue(editor.getField(), value);
            }
            data.putAll(editor.toData(value, isPreview));
        }
        return data;
    }

    /**
     * The values to save for the JSON that the front end applies. A setting keeps its {@code previous} value if it is
     * unchanged, so that the node is not reset, or if a flow variable controls it. An invalid value throws {@link
     * InputException}.
     */
    Map<String, Object> readAppliedValues(JsonObject applied, Map<String, Object> previous) {
        FormData data = new FormData(applied.getAsJsonObject("data").getAsJsonObject("model"), paths);
        Map<String, Object> values = new LinkedHashMap<>();
        for (SettingEditor editor : editors.values()) {
            SettingField field = editor.getField();
            Object previousValue = getValue(previous, field);
            String text = data.readText(field);
            if (isControlled(applied, field)) {
                values.put(field.key(), previousValue);
                continue;
            }
            EditorType.checkValue(field, text);
            boolean isUnchanged = previousValue
                            .toString()
                            .equals(getValue(initialValues, field).toString())
                    && text.equals(initialData.readText(field));
            if (field.type().isPrimitive()) {
                values.put(field.key(), field.parse(text));
            } else {
                values.put(field.key(), isUnchanged ? previousValue : text);
            }
        }
        return values;
    }

    /** The values of a dialog that is being edited. A number or a boolean that is invalid takes its default. */
    Map<String, Object> readCurrentValues(JsonObject model) {
        FormData data = new FormData(model, paths);
        Map<String, Object> values = new LinkedHashMap<>();
        for (SettingEditor editor : editors.values()) {
            SettingField field = editor.getField();
            Object value = data.readText(field);
            try {
                EditorType.checkValue(field, value);
                values.put(field.key(), field.type().isPrimitive() ? field.parse(value) : value);
            } catch (InputException e) {
                values.put(field.key(), field.getSavedDefault());
            }
        }
        return values;
    }

    /** The entries of all lists, given the controls' values {@code model}, in the format of KNIME's updates. */
    List<Map<String, Object>> listChoiceUpdates(JsonObject model) {
        Map<String, Object> values = readCurrentValues(model);
        return listChoiceUpdates(
                new FormData(model, paths),
                editor -> SettingChoices.dependsOnSettings(editor.getField())
                        ? choices.listChoices(editor.getField(), values)
                        : editor.getInitialChoices());
    }

    private List<Map<String, Object>> listChoiceUpdates(
            FormData data, Function<SettingEditor, List<String>> choiceProvider) {
        List<Map<String, Object>> updates = new ArrayList<>();
        for (SettingEditor editor : editors.values()) {
            if (editor.hasPossibleValues()) {
                List<Map<String, String>> entries = editor.listPossibleValues(
                        choiceProvider.apply(editor), data.readElements(editor.getFirstDataKey()));
                updates.add(Map.of(
                        "scope", Control.formatScope(editor.getFirstDataKey()),
                        "providedOptionName", POSSIBLE_VALUES,
                        "values", List.of(Map.of("indices", List.of(), "value", entries))));
            }
        }
        return updates;
    }

    /** Makes the front end request new entries when a selection changes, or a file that choices are read from. */
    private List<Map<String, Object>> listUpdateTriggers() {
        boolean readsFiles =
                editors.values().stream().map(SettingEditor::getField).anyMatch(SettingChoices::dependsOnSettings);
        List<String> dependencies =
                initialData.values().keySet().stream().map(Control::formatScope).toList();
        Set<String> dataKeys = new LinkedHashSet<>();
        for (SettingEditor editor : editors.values()) {
            if (editor.hasPossibleValues()) {
                dataKeys.add(editor.getFirstDataKey());
            }
            if (readsFiles && editor.getType() == EditorType.PATH) {
                dataKeys.add(editor.getField().key());
            }
        }
        return dataKeys.stream()
                .map(dataKey ->
                        Map.of("trigger", Map.of("scope", Control.formatScope(dataKey)), "dependencies", dependencies))
                .toList();
    }

    private static Element createElement(
            SettingEditor editor, Control control, List<Map<String, Object>> settingConditions) {
        Map<String, Object> properties =
                new LinkedHashMap<>(Map.of("type", "Control", "scope", Control.formatScope(control.dataKey())));
        if (editor.hasPossibleValues() && control.dataKey().equals(editor.getFirstDataKey())) {
            properties.put("providedOptions", List.of(POSSIBLE_VALUES));
        }
        Map<String, Object> options = new LinkedHashMap<>(control.options());
        options.putIfAbsent("isAdvanced", editor.getField().annotation().advanced());
        return new Element(properties, options, settingConditions, control.conditions());
    }

    /** A section is hidden, or advanced, if all of its elements are. */
    private static Element createSection(String label, List<Element> elements) {
        List<List<Map<String, Object>>> alternatives =
                elements.stream().map(Element::settingConditions).distinct().toList();
        List<Map<String, Object>> conditions = alternatives.contains(List.of())
                ? List.of()
                : List.of(Map.of(
                        "anyOf",
                        alternatives.stream().map(all -> Map.of("allOf", all)).toList()));
        return new Element(
                Map.of(
                        "type",
                        "Section",
                        "label",
                        label,
                        "elements",
                        elements.stream().map(Element::toUiSchema).toList()),
                Map.of(
                        "isAdvanced",
                        elements.stream().allMatch(element -> Boolean.TRUE.equals(element.options.get("isAdvanced")))),
                conditions,
                List.of());
    }

    private static boolean isControlled(JsonObject applied, SettingField field) {
        JsonObject variables = applied.getAsJsonObject("flowVariableSettings");
        JsonObject variable = variables == null ? null : variables.getAsJsonObject("model." + field.key());
        return variable != null
                && variable.has("controllingFlowVariableName")
                && !variable.get("controllingFlowVariableName").isJsonNull();
    }

    private static Object getValue(Map<String, Object> values, SettingField field) {
        return Objects.requireNonNull(values.get(field.key()), field.key());
    }

    private static Map<String, Object> wrapInModel(Map<String, Object> properties) {
        return Map.of(
                "type", "object", "properties", Map.of("model", Map.of("type", "object", "properties", properties)));
    }

    /** A control or a section of the UI schema, which is shown while all of its conditions hold. */
    private record Element(
            Map<String, Object> properties,
            Map<String, Object> options,
            List<Map<String, Object>> settingConditions,
            List<Map<String, Object>> controlConditions) {
        Map<String, Object> toUiSchema() {
            List<Map<String, Object>> conditions = Stream.concat(settingConditions.stream(), controlConditions.stream())
                    .toList();
            Map<String, Object> uiSchema = new LinkedHashMap<>(properties);
            uiSchema.put("options", options);
            if (!conditions.isEmpty()) {
                uiSchema.put(
                        "rule",
                        Map.of(
                                "effect",
                                "SHOW",
                                "condition",
                                Map.of("scope", Control.MODEL_SCOPE, "schema", Map.of("allOf", conditions))));
            }
            return uiSchema;
        }
    }
}
