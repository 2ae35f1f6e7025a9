package org.ventral.core.table;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A table column.
 *
 * @param properties KNIME's column properties, which most of its own nodes preserve
 */
public record Column(String name, Type type, Map<String, String> properties) {
    /** A column's type, and the Java type of its cells. A missing cell is null. */
    public enum Type {
        /** {@code String} */
        TEXT,
        /** {@code Integer} */
        INT,
        /** {@code Long} */
        LONG,
        /** {@code Double}. A NaN is stored as a missing cell. */
        DOUBLE,
        /** {@code Boolean} */
        BOOLEAN,
        /** The node API's {@code Picture} */
        IMAGE,
        /** {@code float[]} */
        VECTOR;

        public boolean isNumber() {
            return this == INT || this == LONG || this == DOUBLE;
        }
    }

    public Column(String name, Type type) {
        this(name, type, Map.of());
    }

    public static Column ofText(String name) {
        return new Column(name, Type.TEXT);
    }

    public static Column ofInt(String name) {
        return new Column(name, Type.INT);
    }

    public static Column ofDouble(String name) {
        return new Column(name, Type.DOUBLE);
    }

    public static Column ofBoolean(String name) {
        return new Column(name, Type.BOOLEAN);
    }

    public Column withProperty(String property, String value) {
        Map<String, String> updatedProperties = new LinkedHashMap<>(properties);
        updatedProperties.put(property, value);
        return new Column(name, type, updatedProperties);
    }
}
