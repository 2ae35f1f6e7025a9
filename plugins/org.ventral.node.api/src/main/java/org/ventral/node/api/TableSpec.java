package org.ventral.node.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;
import org.ventral.core.table.Column;
import org.ventral.core.table.TableSchema;

/** A table's columns. Its name and provenance are stored as column properties, which KNIME's nodes preserve. */
public record TableSpec(List<Column> columns) implements PortSpec {
    private static final String NAME_PROPERTY = "ventral.table";
    private static final String PROVENANCE_PROPERTY = "ventral.provenance";

    /**
     * Several columns store the metadata, in case a Column Filter removes the first; not all, as there may be 25,000.
     */
    private static final int ANNOTATED_COLUMN_COUNT = 3;

    public TableSpec {
        columns = List.copyOf(columns);
    }

    public static TableSpec of(Column... columns) {
        return new TableSpec(List.of(columns));
    }

    public static TableSpec of(TableSchema schema) {
        return new TableSpec(schema.getColumns());
    }

    public OptionalInt findColumn(String name) {
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).name().equals(name))
                .findFirst();
    }

    /**
     * Returns the index of the column {@code expected}. Numeric types are interchangeable, and any scalar type is
     * accepted as text.
     *
     * @param tableName names the input in error messages, such as {@code recordings}
     */
    public int requireColumn(Column expected, String tableName) {
        int index = findColumn(expected.name())
                .orElseThrow(() -> new InputException("The " + tableName + " table has no column '" + expected.name()
                        + "'. Add it, or rename the column that holds it."));
        Column.Type actualType = columns.get(index).type();
        boolean isCompatible = actualType == expected.type()
                || (actualType.isNumber() && expected.type().isNumber())
                || (expected.type() == Column.Type.TEXT
                        && actualType != Column.Type.IMAGE
                        && actualType != Column.Type.VECTOR);
        if (!isCompatible) {
            throw new InputException("Column '" + expected.name() + "' of the " + tableName + " table is of type "
                    + SettingField.toKey(actualType) + ". Convert it to " + SettingField.toKey(expected.type()) + ".");
        }
        return index;
    }

    public TableSpec withColumns(Column... appendedColumns) {
        List<Column> allColumns = new ArrayList<>(columns);
        allColumns.addAll(List.of(appendedColumns));
        return new TableSpec(allColumns);
    }

    /** The name of the Ventral output port that produced this table. */
    public Optional<String> findName() {
        return getPropertyValues(NAME_PROPERTY).stream().findFirst();
    }

    public Provenance getProvenance() {
        return getPropertyValues(PROVENANCE_PROPERTY).stream()
                .map(Provenance::fromJson)
                .reduce(Provenance.EMPTY, Provenance::merge);
    }

    /** The same columns, with {@code name} and {@code provenance} as properties. */
    public TableSpec withMetadata(String name, Provenance provenance) {
        String json = provenance.toJson();
        List<Column> annotatedColumns = new ArrayList<>(columns);
        for (int i = 0; i < annotatedColumns.size(); i++) {
            if (i < ANNOTATED_COLUMN_COUNT
                    || annotatedColumns.get(i).properties().containsKey(NAME_PROPERTY)) {
                annotatedColumns.set(
                        i,
                        annotatedColumns
                                .get(i)
                                .withProperty(NAME_PROPERTY, name)
                                .withProperty(PROVENANCE_PROPERTY, json));
            }
        }
        return new TableSpec(annotatedColumns);
    }

    private List<String> getPropertyValues(String key) {
        return columns.stream()
                .map(column -> column.properties().get(key))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
