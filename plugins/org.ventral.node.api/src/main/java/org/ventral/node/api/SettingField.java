package org.ventral.node.api;

import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.ventral.core.InputException;

/**
 * A setting's key, type and annotation. It parses saved and command-line values.
 *
 * @param visibleWhen the conditions of the annotation and of every enclosing {@link NestedSettings}
 */
public record SettingField(String key, Class<?> type, Setting annotation, List<String> visibleWhen) {
    /** The settings of a record, nested ones included, in declaration order. */
    static List<SettingField> listFields(Class<?> settingsType, List<String> outerConditions) {
        List<SettingField> fields = new ArrayList<>();
        for (RecordComponent component : settingsType.getRecordComponents()) {
            List<String> conditions = new ArrayList<>(outerConditions);
            NestedSettings nested = component.getAnnotation(NestedSettings.class);
            if (nested != null) {
                conditions.addAll(List.of(nested.visibleWhen()));
                fields.addAll(listFields(component.getType(), conditions));
            } else {
                Setting annotation =
                        Objects.requireNonNull(component.getAnnotation(Setting.class), component.getName());
                conditions.addAll(List.of(annotation.visibleWhen()));
                fields.add(
                        new SettingField(annotation.key(), component.getType(), annotation, List.copyOf(conditions)));
            }
        }
        return List.copyOf(fields);
    }

    /** The form of an enum constant in settings and tables. */
    public static String toKey(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The default as it is saved: an Integer, Double or Boolean for those types, and a String for all others. */
    public Object getSavedDefault() {
        return type.isPrimitive() ? parse(annotation.value()) : annotation.value();
    }

    /** The only values allowed; empty unless the type is an enum. */
    public List<String> getChoices() {
        return type.isEnum()
                ? Arrays.stream(type.getEnumConstants())
                        .map(constant -> toKey((Enum<?>) constant))
                        .toList()
                : List.of();
    }

    /** The bounds as text, such as {@code at least 1}; empty if there are none. */
    public String formatBounds() {
        boolean hasMin = Double.isFinite(annotation.min());
        boolean hasMax = Double.isFinite(annotation.max());
        if (hasMin && hasMax) {
            return "from " + formatNumber(annotation.min()) + " to " + formatNumber(annotation.max());
        }
        return hasMin
                ? "at least " + formatNumber(annotation.min())
                : hasMax ? "at most " + formatNumber(annotation.max()) : "";
    }

    /** A sentence with the key, the allowed values and the default. Backticks mark identifiers. */
    public String formatDetails() {
        String allowed = type.isEnum() ? "one of " + String.join(", ", getChoices()) : formatBounds();
        return "Key `" + key + "`" + (allowed.isEmpty() ? "" : "; " + allowed)
                + (annotation.unit().isEmpty() ? "" : "; in " + annotation.unit())
                + (annotation.value().isEmpty() ? "" : "; default `" + annotation.value() + "`") + ".";
    }

    /** Converts a saved or command-line value of any type to the type of the record component. */
    public Object parse(Object saved) {
        String text = saved.toString().strip();
        if (type == int.class) {
            return parseInt(text);
        } else if (type == double.class) {
            return parseNumber(text).doubleValue();
        } else if (type == OptionalInt.class) {
            return text.isEmpty() ? OptionalInt.empty() : OptionalInt.of(parseInt(text));
        } else if (type == OptionalDouble.class) {
            return text.isEmpty()
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(parseNumber(text).doubleValue());
        } else if (type == boolean.class) {
            return parseChoiceIndex(List.of("true", "false"), text) == 0;
        } else if (type.isEnum()) {
            return type.getEnumConstants()[parseChoiceIndex(getChoices(), text)];
        } else if (type == List.class) {
            return text.isEmpty() ? List.of() : List.of(text.split("\\s*,\\s*", -1));
        }
        return type == Location.class ? new Location(text) : text;
    }

    /** The value as provenance records it: of a path, only the file name. */
    String formatForProvenance(Object saved) {
        Object value = parse(saved);
        if (value instanceof Location location) {
            return location.getFileName();
        }
        return value instanceof Double number
                ? formatNumber(number)
                : saved.toString().strip();
    }

    private int parseInt(String text) {
        try {
            return parseNumber(text).intValueExact();
        } catch (ArithmeticException e) {
            throw createValueError("an integer below 2147483648", text);
        }
    }

    private BigDecimal parseNumber(String text) {
        BigDecimal number;
        try {
            number = new BigDecimal(text);
        } catch (NumberFormatException e) {
            throw createValueError("a number such as 12 or 0.5", text);
        }
        double value = number.doubleValue();
        if (!Double.isFinite(value)) {
            throw createValueError("finite", text);
        }
        if (value < annotation.min() || value > annotation.max()) {
            throw createValueError(formatBounds(), text);
        }
        return number;
    }

    private int parseChoiceIndex(List<String> allowed, String text) {
        int index = allowed.indexOf(text.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw createValueError("one of " + String.join(", ", allowed), text);
        }
        return index;
    }

    private InputException createValueError(String expected, String text) {
        return new InputException(annotation.label() + " (" + key + ") must be " + expected + ", not '" + text + "'.");
    }

    private static String formatNumber(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
