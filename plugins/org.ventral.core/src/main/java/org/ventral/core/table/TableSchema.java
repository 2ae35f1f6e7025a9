package org.ventral.core.table;

import java.util.ArrayList;
import java.util.List;
import org.ventral.core.Provenance;

/**
 * The name and columns of a standard table. A subclass declares each column as a field, in column order. Nodes build
 * their output from {@link #getColumns}, and readers refer to the fields, so a column that the table lacks is a compile
 * error. Table and column names are stored in users' results, and must not change.
 */
public abstract class TableSchema {
    private final String name;
    private final List<Column> columns = new ArrayList<>();

    TableSchema(String name) {
        this.name = name;
    }

    /** The name of the output port, which is also the default name of the CSV file. */
    public final String getName() {
        return name;
    }

    public final List<Column> getColumns() {
        return List.copyOf(columns);
    }

    /** Whether a table from the output port {@code portName} with this {@code provenance} was created with this schema. */
    public boolean matchesSource(String portName, Provenance provenance) {
        return name.equals(portName);
    }

    final Column addColumn(Column column) {
        columns.add(column);
        return column;
    }
}
