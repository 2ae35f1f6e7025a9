package org.ventral.node.api;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;

/** One row of a table. It stays valid after its cursor has advanced. */
public interface Row {
    /** The cell, of the Java type that {@link Column.Type} gives, or null if it is missing. */
    @Nullable
    Object get(int columnIndex);

    TableSpec spec();

    /** The cell as a number; NaN if it is missing. */
    default double getDouble(int columnIndex) {
        return get(columnIndex) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    /** Whether the cell holds true, or the text {@code true} as read from a CSV file. */
    default boolean getBoolean(int columnIndex) {
        return Boolean.parseBoolean(String.valueOf(get(columnIndex)));
    }

    /** As {@link #getBoolean(int)}; false if the table has no such column. */
    default boolean getBoolean(OptionalInt columnIndex) {
        return columnIndex.isPresent() && getBoolean(columnIndex.getAsInt());
    }

    /** The cell as an integer; null if it is missing, or if the table has no such column. */
    default @Nullable Integer findInt(OptionalInt columnIndex) {
        return columnIndex.isPresent() && get(columnIndex.getAsInt()) instanceof Number number
                ? number.intValue()
                : null;
    }

    /** The cell as text. It must not be missing. */
    default String getText(int columnIndex) {
        return getRequired(columnIndex).toString();
    }

    default Picture getPicture(int columnIndex) {
        return (Picture) getRequired(columnIndex);
    }

    /** The cell's backing array, which must not be modified. */
    default float[] getVector(int columnIndex) {
        return (float[]) getRequired(columnIndex);
    }

    private Object getRequired(int columnIndex) {
        Object cell = get(columnIndex);
        if (cell == null) {
            throw new InputException(
                    "Column '" + spec().columns().get(columnIndex).name()
                            + "' has a missing value. Fill it in, or remove that row.");
        }
        return cell;
    }
}
