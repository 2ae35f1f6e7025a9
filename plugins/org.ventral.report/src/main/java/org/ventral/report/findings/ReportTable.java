package org.ventral.report.findings;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;

/**
 * The rows of one table that the report retains: all rows if a section reads it, and otherwise only the first rows.
 *
 * <p>Any KNIME node may have modified the table, so a column may be absent or have another type than in its schema.
 */
public final class ReportTable {
    /** The page truncates a table with more rows. */
    public static final int MAX_DISPLAYED_ROW_COUNT = 120;

    private static final int MAX_RETAINED_ROW_COUNT = 500_000;

    private final String name;
    private final TableKind kind;
    private final List<String> columns;
    private final List<Row> rows = new ArrayList<>();
    private final int maxRowCount;
    private final int simulatedIndex;
    private long rowCount;
    private boolean simulated;

    /** A row whose cells are looked up by column name. */
    public record Row(List<String> columns, List<@Nullable Object> cells) {
        /** Empty if the cell is missing. */
        String getText(String columnName) {
            return Objects.toString(getCell(columnName), "");
        }

        String getText(Column column) {
            return getText(column.name());
        }

        /** NaN if the cell is missing. */
        double getNumber(Column column) {
            return getCell(column.name()) instanceof Number number ? number.doubleValue() : Double.NaN;
        }

        boolean getBoolean(Column column) {
            return Boolean.parseBoolean(getText(column));
        }

        private @Nullable Object getCell(String columnName) {
            int index = columns.indexOf(columnName);
            return index < 0 ? null : cells.get(index);
        }
    }

    /** @param name the name of the CSV file, without the extension */
    public ReportTable(String name, TableKind kind, List<String> columns) {
        this.name = name;
        this.columns = columns;
        boolean hasRequiredColumns =
                kind.requiredColumns().stream().map(Column::name).allMatch(columns::contains);
        this.kind = hasRequiredColumns ? kind : TableKind.OTHER;
        this.maxRowCount = this.kind.equals(TableKind.OTHER) ? MAX_DISPLAYED_ROW_COUNT : MAX_RETAINED_ROW_COUNT;
        this.simulatedIndex = columns.indexOf(Columns.SIMULATED.name());
    }

    /** Marks a table that lacks the column {@code simulated} but whose provenance records simulated data. */
    public void markSimulated() {
        simulated = true;
    }

    /** @param cells strings, numbers, booleans or null */
    public void addRow(List<@Nullable Object> cells) {
        simulated |= simulatedIndex >= 0 && Boolean.parseBoolean(String.valueOf(cells.get(simulatedIndex)));
        if (rowCount++ < maxRowCount) {
            rows.add(new Row(columns, cells));
        }
    }

    public String getName() {
        return name;
    }

    public List<String> getColumns() {
        return columns;
    }

    /** The column's name, qualified if tables of other kinds use that name for another quantity. */
    public String getHeading(String columnName) {
        return ReportSections.findHeading(kind, columnName).orElse(columnName);
    }

    public List<Row> getRows() {
        return rows;
    }

    /** The number of added rows, including those that were not retained. */
    public long getRowCount() {
        return rowCount;
    }

    /** Whether any row comes from simulated data. */
    public boolean isSimulated() {
        return simulated;
    }

    /** Whether any row of {@code subset} comes from simulated data. */
    boolean isSimulated(List<Row> subset) {
        return simulatedIndex < 0 ? simulated : subset.stream().anyMatch(row -> row.getBoolean(Columns.SIMULATED));
    }

    /** A table of the rows that satisfy {@code predicate}. */
    ReportTable filterRows(Predicate<Row> predicate) {
        ReportTable filtered = new ReportTable(name, kind, columns);
        filtered.simulated = simulated;
        rows.stream().filter(predicate).forEach(row -> filtered.addRow(row.cells()));
        return filtered;
    }

    boolean hasColumn(Column column) {
        return columns.contains(column.name());
    }

    /** Returns {@code OTHER} for an empty or truncated table, so that no finding is computed from partial data. */
    TableKind getKind() {
        return rowCount == rows.size() && rowCount > 0 ? kind : TableKind.OTHER;
    }

    static List<ReportTable> filterByKind(List<ReportTable> tables, TableKind kind) {
        return tables.stream().filter(table -> table.getKind().equals(kind)).toList();
    }

    /** Groups {@code items} by {@code key}, preserving the encounter order of groups and items. */
    static <T, K> Map<K, List<T>> groupBy(List<T> items, Function<T, K> key) {
        Map<K, List<T>> groups = new LinkedHashMap<>();
        items.forEach(item ->
                groups.computeIfAbsent(key.apply(item), k -> new ArrayList<>()).add(item));
        return groups;
    }

    static double[] getNumbers(List<Row> rows, Column column) {
        return rows.stream().mapToDouble(row -> row.getNumber(column)).toArray();
    }
}
