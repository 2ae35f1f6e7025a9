package org.ventral.knime.dialog;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ventral.node.api.Setting;

/** Translates {@link Setting#visibleWhen} into JSON schemas, against which the front end validates the dialog's data. */
final class VisibilityRules {
    private static final Pattern CONDITION = Pattern.compile("(\\w+)(!?)=(.*)");

    private final Map<String, SettingEditor> editorsByKey;
    private int patternCount;

    VisibilityRules(Map<String, SettingEditor> editorsByKey) {
        this.editorsByKey = editorsByKey;
    }

    static Map<String, Object> requireProperty(String dataKey, Map<String, Object> schema) {
        return Map.of("properties", Map.of(dataKey, schema));
    }

    /** A list satisfies a condition if any of its elements does. */
    Map<String, Object> toSchema(String condition) {
        Matcher matcher = CONDITION.matcher(condition);
        if (!matcher.matches()) {
            throw new IllegalArgumentException("Invalid visibleWhen condition: " + condition);
        }
        String key = matcher.group(1);
        boolean isNegated = !matcher.group(2).isEmpty();
        List<String> values = List.of(matcher.group(3).split("\\|", -1));
        SettingEditor editor = Objects.requireNonNull(editorsByKey.get(key), "Unknown key in " + condition);
        Map<String, Object> valueSchema = createValueSchema(editor, values, isNegated);
        Map<String, Object> editorSchema = requireProperty(
                key,
                switch (editor.getType()) {
                    case TAGS -> Map.of("contains", valueSchema);
                    case ROWS -> Map.of("contains", requireProperty(FormData.ROW_PROPERTY, valueSchema));
                    default -> valueSchema;
                });
        if (editor.getType() == EditorType.TAGS && values.equals(List.of(""))) {
            Map<String, Object> empty = Map.of("maxItems", 0);
            Map<String, Object> allEmpty =
                    Map.of("properties", Map.of(key, empty, key + FormData.ADDITIONAL_SUFFIX, empty));
            return isNegated ? Map.of("not", allEmpty) : allEmpty;
        } else if (!editor.hasSelector()) {
            return editorSchema;
        }
        String selectorKey = key + FormData.SELECTOR_SUFFIX;
        Map<String, Object> isCustom = requireProperty(selectorKey, Map.of("const", FormData.CUSTOM_CHOICE));
        Map<String, Object> presetSchema = requireProperty(selectorKey, createValueSchema(editor, values, isNegated));
        return Map.of(
                "anyOf",
                List.of(
                        Map.of("allOf", List.of(isCustom, editorSchema)),
                        Map.of("allOf", List.of(Map.of("not", isCustom), presetSchema))));
    }

    private Map<String, Object> createValueSchema(SettingEditor editor, List<String> values, boolean isNegated) {
        // The front end fails to compile a schema that has one pattern twice, so an empty group makes each unique.
        Map<String, Object> match = editor.getType() == EditorType.CHECKBOX || editor.getType() == EditorType.NUMBER
                ? Map.of("enum", values.stream().map(editor.getField()::parse).toList())
                : Map.of("pattern", toPattern(values) + "(){" + patternCount++ + "}");
        return isNegated ? Map.of("not", match) : match;
    }

    /** An ECMAScript pattern that matches any of {@code values}, ignoring case and surrounding whitespace. */
    private static String toPattern(List<String> values) {
        return values.stream()
                .map(value -> Arrays.stream(value.split(""))
                        .map(VisibilityRules::toCharacterPattern)
                        .collect(Collectors.joining()))
                .collect(Collectors.joining("|", "^\\s*(", ")\\s*$"));
    }

    private static String toCharacterPattern(String character) {
        if (character.matches("[a-zA-Z]")) {
            return "[" + Character.toLowerCase(character.charAt(0)) + Character.toUpperCase(character.charAt(0)) + "]";
        }
        return character.equals("*") ? ".*" : character.replaceAll("[\\\\^$.+?()\\[\\]{}]", "\\\\$0");
    }
}
