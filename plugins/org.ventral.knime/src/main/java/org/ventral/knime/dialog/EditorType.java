package org.ventral.knime.dialog;

import java.math.BigDecimal;
import java.util.List;
import org.ventral.core.InputException;
import org.ventral.node.api.Location;
import org.ventral.node.api.Setting;
import org.ventral.node.api.SettingField;

/** The type of control in which a setting's value is edited. */
enum EditorType {
    CHECKBOX,
    NUMBER,
    ENUM,
    TEXT,
    PATH,
    /** A set of strings. */
    TAGS,
    /** A sequence, with a typed control for each element. */
    ROWS;

    /** An invalid saved value is shown as text, so that the user sees it and can correct it. */
    static EditorType of(SettingField field, Object value) {
        Setting setting = field.annotation();
        try {
            checkValue(field, value);
        } catch (InputException e) {
            return TEXT;
        }
        if (field.type() == boolean.class) {
            return CHECKBOX;
        } else if (field.type().isPrimitive()) {
            return NUMBER;
        } else if (field.type().isEnum()) {
            return ENUM;
        } else if (setting.positional() || setting.elementType() != String.class) {
            return ROWS;
        } else if (field.type() == List.class) {
            return TAGS;
        }
        return field.type() == Location.class ? PATH : TEXT;
    }

    /** Throws {@link InputException} if {@code value}, or an element of a list of numbers, is invalid. */
    static void checkValue(SettingField field, Object value) {
        Setting setting = field.annotation();
        if (field.parse(value) instanceof List<?> elements
                && setting.elementType().isPrimitive()) {
            for (Object element : elements) {
                try {
                    BigDecimal number = new BigDecimal(element.toString());
                    if (setting.elementType() == int.class) {
                        number.intValueExact();
                    }
                } catch (NumberFormatException | ArithmeticException e) {
                    throw new InputException(
                            setting.label() + " (" + field.key() + ") must be a list of "
                                    + (setting.elementType() == int.class ? "integers" : "numbers") + ", not '" + value
                                    + "'.",
                            e);
                }
            }
        }
    }
}
