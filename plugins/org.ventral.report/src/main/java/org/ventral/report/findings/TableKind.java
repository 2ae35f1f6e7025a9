package org.ventral.report.findings;

import java.util.List;
import org.ventral.core.table.Column;
import org.ventral.core.table.TableSchema;

/**
 * A kind of table that a {@link ReportSection} reads.
 *
 * @param schemas a table must match one of these
 * @param keyColumns the columns that identify a row within one run
 * @param requiredColumns a table that lacks one of these is treated as {@link #OTHER}
 */
public record TableKind(List<TableSchema> schemas, List<Column> keyColumns, List<Column> requiredColumns) {
    /** A table that no section reads. */
    static final TableKind OTHER = new TableKind(List.of(), List.of(), List.of());

    TableKind(TableSchema schema, List<Column> keyColumns, List<Column> requiredColumns) {
        this(List.of(schema), keyColumns, requiredColumns);
    }

    boolean isKey(String columnName) {
        return keyColumns.stream().anyMatch(column -> column.name().equals(columnName));
    }

    boolean isRequired(String columnName) {
        return requiredColumns.stream().anyMatch(column -> column.name().equals(columnName));
    }
}
