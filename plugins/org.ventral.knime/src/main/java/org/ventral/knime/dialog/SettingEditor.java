package org.ventral.knime.dialog;

import com.samskivert.mustache.Escapers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import org.ventral.node.api.Location;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Setting.Chooser;
import org.ventral.node.api.SettingField;
import org.ventral.nodes.SettingChoices;

/**
 * The controls of one setting. KNIME has no drop-down list that also accepts free text, so a setting with presets has
 * a selector, whose last entries open an editor.
 */
final class SettingEditor {
    private static final Map<String, Object> STRING_SCHEMA = Map.of("type", "string");
    private static final Map<String, Object> TAGS_SCHEMA = Map.of("type", "array", "items", STRING_SCHEMA);
    private static final String OPTIONAL_NUMBER_PATTERN = "\\s*([-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?)?\\s*";

    private final SettingField field;
    private final Setting setting;
    private final EditorType type;
    private final String initialText;
    private final List<String> choices;
    private final FileChooser fileChooser;
    private final PathConverter paths;

    /** {@code choices} are those of the setting's chooser when the dialog opens. */
    SettingEditor(
            SettingField field,
            Object initialValue,
            List<String> choices,
            FileChooser fileChooser,
            PathConverter paths) {
        this.field = field;
        this.setting = field.annotation();
        this.type = EditorType.of(field, initialValue);
        this.initialText = initialValue.toString().strip();
        this.choices = choices;
        this.fileChooser = fileChooser;
        this.paths = paths;
    }

    SettingField getField() {
        return field;
    }

    EditorType getType() {
        return type;
    }

    boolean hasSelector() {
        return type == EditorType.PATH
                || type == EditorType.ROWS
                || (type == EditorType.TEXT && (setting.suggestions().length > 0 || setting.chooser() != Chooser.NONE));
    }

    /** The first control has the setting's label and, if there is a chooser, lists its choices. */
    List<Control> createControls() {
        List<Control> controls = new ArrayList<>();
        String selectorKey = field.key() + FormData.SELECTOR_SUFFIX;
        if (hasSelector()) {
            controls.add(new Control(selectorKey, STRING_SCHEMA, Map.of("format", "dropDown")));
            if (offersCustomValue()) {
                controls.add(createValueControl().asEditorFor(selectorKey, FormData.CUSTOM_CHOICE));
            }
            if (offersDirectory()) {
                controls.add(fileChooser
                        .createDirectoryControl(field.key() + FormData.DIRECTORY_SUFFIX)
                        .asEditorFor(selectorKey, FormData.DIRECTORY_CHOICE));
            }
        } else {
            controls.add(createValueControl());
        }
        String title = setting.label() + (setting.label().contains(setting.unit()) ? "" : " (" + setting.unit() + ")");
        controls.replaceAll(control -> control.withSchemaEntry("title", title));
        if (offersTags()) {
            controls.add(new Control(
                            field.key() + FormData.ADDITIONAL_SUFFIX,
                            TAGS_SCHEMA,
                            Map.of(
                                    "format",
                                    "comboBox",
                                    "isAdvanced",
                                    setting.advanced() || !SettingChoices.dependsOnSettings(field)))
                    .withSchemaEntry("title", setting.label() + ", if not listed"));
        }
        String description = formatHtml(setting.help()) + "<br><br>" + formatHtml(field.formatDetails());
        controls.replaceAll(control -> control.withSchemaEntry("description", description));
        return controls;
    }

    /** Whether the first control lists the entries of {@link #listPossibleValues}. */
    boolean hasPossibleValues() {
        return hasSelector() || offersTags();
    }

    String getFirstDataKey() {
        return field.key() + (hasSelector() ? FormData.SELECTOR_SUFFIX : "");
    }

    List<String> getInitialChoices() {
        return choices;
    }

    /** {@code selectedValues} are those of the first control, which a flow variable may have set to anything. */
    List<Map<String, String>> listPossibleValues(List<String> currentChoices, List<String> selectedValues) {
        Set<String> presets = listPresets(currentChoices);
        selectedValues.stream().filter(value -> value.equals(value.strip())).forEach(presets::add);
        Map<String, String> labels = new LinkedHashMap<>();
        for (String preset : presets) {
            String emptyLabel = field.type() == Location.class ? "None" : "Default";
            labels.put(preset.isEmpty() ? FormData.EMPTY_CHOICE : preset, preset.isEmpty() ? emptyLabel : preset);
        }
        if (hasSelector() && offersCustomValue()) {
            labels.put(FormData.CUSTOM_CHOICE, type == EditorType.PATH ? "File or other value…" : "Custom…");
        }
        if (offersDirectory()) {
            labels.put(FormData.DIRECTORY_CHOICE, "Directory…");
        }
        return labels.entrySet().stream()
                .map(entry -> Map.of("id", entry.getKey(), "text", entry.getValue()))
                .toList();
    }

    /**
     * The values of the controls that represent {@code value}, by data key.
     *
     * @param isPreview whether {@code value} is that of a flow variable. The front end then updates only the first control
     */
    Map<String, Object> toData(Object value, boolean isPreview) {
        String text = value.toString().strip();
        Map<String, Object> data = new LinkedHashMap<>();
        data.put(
                field.key(),
                switch (type) {
                    case CHECKBOX, NUMBER -> field.parse(value);
                    case ENUM -> SettingField.toKey((Enum<?>) field.parse(value));
                    case TEXT -> text;
                    case PATH -> isKeyword(text) ? "" : paths.toEditorText(text);
                    case TAGS -> field.parse(value);
                    case ROWS -> toRows(text);
                });
        if (hasSelector()) {
            String editorChoice = offersCustomValue() ? FormData.CUSTOM_CHOICE : FormData.DIRECTORY_CHOICE;
            String presetChoice = text.isEmpty() ? FormData.EMPTY_CHOICE : text;
            data.put(
                    field.key() + FormData.SELECTOR_SUFFIX,
                    isPreview || listPresets(choices).contains(text) ? presetChoice : editorChoice);
        }
        if (offersDirectory()) {
            data.put(
                    field.key() + FormData.DIRECTORY_SUFFIX,
                    fileChooser.toDirectoryValue(isKeyword(text) ? "" : paths.toEditorText(text)));
        }
        if (offersTags()) {
            data.put(field.key() + FormData.ADDITIONAL_SUFFIX, List.of());
        }
        return data;
    }

    private Set<String> listPresets(List<String> currentChoices) {
        Set<String> presets = new LinkedHashSet<>();
        if (type != EditorType.TAGS) {
            presets.add(setting.value());
        }
        presets.addAll(List.of(setting.suggestions()));
        presets.addAll(currentChoices);
        if (type == EditorType.PATH && initialText.startsWith(PathConverter.WORKFLOW_URL)) {
            // The editor has the absolute path, so the selector shows that the saved location is relative.
            presets.add(initialText);
        }
        return presets;
    }

    private boolean isKeyword(String text) {
        return List.of(setting.suggestions()).contains(text);
    }

    private boolean offersCustomValue() {
        return setting.chooser() != Chooser.OUTPUT_DIRECTORY;
    }

    private boolean offersDirectory() {
        return type == EditorType.PATH
                && (setting.chooser() == Chooser.FILE_OR_DIRECTORY || setting.chooser() == Chooser.OUTPUT_DIRECTORY);
    }

    /** KNIME's control for a set accepts either listed values or free entries. */
    private boolean offersTags() {
        return type == EditorType.TAGS
                && (!choices.isEmpty() || setting.suggestions().length > 0 || SettingChoices.dependsOnSettings(field));
    }

    private Control createValueControl() {
        String key = field.key();
        return switch (type) {
            case CHECKBOX -> new Control(key, Map.of("type", "boolean"), Map.of("format", "checkbox"));
            case NUMBER -> createNumberControl(key, field.type()).withOption("validation", createBoundsValidation());
            case ENUM ->
                new Control(
                        key,
                        STRING_SCHEMA,
                        Map.of(
                                "format",
                                "dropDown",
                                "possibleValues",
                                field.getChoices().stream()
                                        .map(choice -> Map.of("id", choice, "text", choice))
                                        .toList()));
            case TEXT -> createTextControl();
            case PATH -> fileChooser.createFileControl(key, setting.chooser() == Chooser.OUTPUT_FILE);
            case TAGS -> new Control(key, TAGS_SCHEMA, Map.of("format", "comboBox"));
            case ROWS -> createRowsControl();
        };
    }

    private Control createTextControl() {
        Control control = new Control(field.key(), STRING_SCHEMA, Map.of());
        if (field.type() != OptionalInt.class && field.type() != OptionalDouble.class) {
            return control;
        }
        // KNIME's number control cannot be left empty.
        String bounds = field.formatBounds();
        return control.withOption("placeholder", "Default" + (bounds.isEmpty() ? "" : ", or " + bounds))
                .withOption(
                        "validation",
                        Map.of(
                                "pattern",
                                Map.of(
                                        "parameters",
                                        Map.of("pattern", OPTIONAL_NUMBER_PATTERN),
                                        "errorMessage",
                                        "The value must be a number, or empty.")));
    }

    private static Control createNumberControl(String dataKey, Class<?> numberType) {
        String typeName = numberType == int.class ? "integer" : "number";
        return new Control(dataKey, Map.of("type", typeName), Map.of("format", typeName));
    }

    private Map<String, Object> createBoundsValidation() {
        Map<String, Object> validation = new LinkedHashMap<>();
        Map.of("min", setting.min(), "max", setting.max()).forEach((name, bound) -> {
            if (Double.isFinite(bound)) {
                validation.put(
                        name,
                        Map.of(
                                "parameters",
                                Map.of(name, bound, "isExclusive", false),
                                "errorMessage",
                                "The value must be " + field.formatBounds() + "."));
            }
        });
        return validation;
    }

    private Control createRowsControl() {
        Class<?> elementType = setting.elementType();
        Control element = new Control(FormData.ROW_PROPERTY, STRING_SCHEMA, Map.of());
        if (elementType.isPrimitive()) {
            element = createNumberControl(FormData.ROW_PROPERTY, elementType);
        } else if (elementType == Location.class) {
            element = fileChooser.createFileControl(FormData.ROW_PROPERTY, false);
        }
        element = element.withSchemaEntry("default", elementType.isPrimitive() ? 1 : "")
                .withSchemaEntry("title", setting.label())
                .withOption("hideControlHeader", true);
        return new Control(
                field.key(),
                Map.of(
                        "type",
                        "array",
                        "items",
                        Map.of("type", "object", "properties", Map.of(FormData.ROW_PROPERTY, element.schema()))),
                Map.of(
                        "detail",
                                List.of(Map.of(
                                        "type",
                                        "Control",
                                        "scope",
                                        "#/properties/" + FormData.ROW_PROPERTY,
                                        "options",
                                        element.options())),
                        "elementLayout", "HORIZONTAL_SINGLE_LINE",
                        "addButtonText", "Add"));
    }

    /** Locations are not stripped, because a comma and a space may be part of a path. */
    private List<Map<String, Object>> toRows(String text) {
        Class<?> elementType = setting.elementType();
        return Arrays.stream(text.isEmpty() ? new String[0] : text.split(",", -1))
                .map(element -> elementType == Location.class ? paths.toEditorText(element) : element.strip())
                .map(element -> Map.<String, Object>of(
                        FormData.ROW_PROPERTY, elementType.isPrimitive() ? new BigDecimal(element) : element))
                .toList();
    }

    private static String formatHtml(String text) {
        // The escaper would also replace the backticks.
        String[] segments = text.split("`", -1);
        StringBuilder html = new StringBuilder();
        for (int i = 0; i < segments.length; i++) {
            String escaped = Escapers.HTML.escape(segments[i]);
            html.append(i % 2 == 0 ? escaped : "<code>" + escaped + "</code>");
        }
        return html.toString();
    }
}
