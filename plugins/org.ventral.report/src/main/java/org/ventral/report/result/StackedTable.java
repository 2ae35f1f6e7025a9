package org.ventral.report.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.report.findings.ProseFormat;
import org.ventral.report.findings.ReportSections;
import org.ventral.report.findings.ReportTable;
import org.ventral.report.findings.TableKind;

/** The concatenation of tables with one name. Its columns are the union of their non-image columns. */
final class StackedTable {
    private final String name;
    private final List<ResultTable> tables;
    private final Map<String, Column.Type> columnTypes = new LinkedHashMap<>();

    private StackedTable(String name, List<ResultTable> tables) {
        this.name = name;
        this.tables = tables;
        tables.stream()
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.type() != Column.Type.IMAGE)
                .forEach(column -> columnTypes.merge(column.name(), column.type(), StackedTable::getCommonType));
    }

    static List<StackedTable> stackByName(List<ResultTable> tables) {
        Map<String, List<ResultTable>> tablesByName = new LinkedHashMap<>();
        for (ResultTable table : tables) {
            // File names are case-insensitive on Windows and macOS.
            String name = tablesByName.keySet().stream()
                    .filter(table.name()::equalsIgnoreCase)
                    .findFirst()
                    .orElse(table.name());
            tablesByName.computeIfAbsent(name, key -> new ArrayList<>()).add(table);
        }
        return tablesByName.entrySet().stream()
                .map(entry -> new StackedTable(entry.getKey(), entry.getValue()))
                .toList();
    }

    String getName() {
        return name;
    }

    Map<String, Column.Type> getColumnTypes() {
        return columnTypes;
    }

    long getRowCount() {
        return tables.stream().mapToLong(ResultTable::rowCount).sum();
    }

    Provenance getProvenance() {
        return tables.stream().map(ResultTable::provenance).reduce(Provenance.EMPTY, Provenance::merge);
    }

    /** The name of the output port that produced the tables; empty if they come from different ports. */
    String getOrigin() {
        List<String> origins =
                tables.stream().map(ResultTable::origin).distinct().toList();
        return origins.size() == 1 ? origins.get(0) : "";
    }

    List<String> getImageColumns() {
        return tables.stream()
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.type() == Column.Type.IMAGE)
                .map(Column::name)
                .distinct()
                .toList();
    }

    /** Creates the empty report table that {@link #writeCsv} fills. */
    ReportTable createReportTable() {
        TableKind kind = ReportSections.findTableKind(
                schema -> tables.stream().allMatch(table -> schema.matchesSource(table.origin(), table.provenance())));
        ReportTable reportTable = new ReportTable(name, kind, List.copyOf(columnTypes.keySet()));
        String simulated = Columns.SIMULATED.name();
        if (!columnTypes.containsKey(simulated)
                && getProvenance().steps().stream()
                        .anyMatch(step -> Boolean.parseBoolean(step.facts().get(simulated)))) {
            reportTable.markSimulated();
        }
        return reportTable;
    }

    /** Writes the CSV content to {@code output}, and adds each row to {@code reportTable} in the same pass. */
    void writeCsv(OutputStream output, ReportTable reportTable, Progress progress) throws IOException {
        Writer writer = new BufferedWriter(new OutputStreamWriter(output, UTF_8), 1 << 16);
        CsvCells.writeRow(reportTable.getColumns(), writer);
        List<Column.Type> targetTypes = List.copyOf(columnTypes.values());
        double rowCount = getRowCount();
        String message = "writing " + CsvCells.getFileName(name);
        for (ResultTable table : tables) {
            int[] indices = findColumnIndices(table);
            try (Stream<ResultTable.Cells> rows = table.rows().get()) {
                for (Iterator<ResultTable.Cells> iterator = rows.iterator(); iterator.hasNext(); ) {
                    progress.report(reportTable.getRowCount() / rowCount, message);
                    ResultTable.Cells row = iterator.next();
                    List<@Nullable Object> cells = new ArrayList<>(indices.length);
                    for (int i = 0; i < indices.length; i++) {
                        cells.add(indices[i] < 0 ? null : convertCell(row.getCell(indices[i]), targetTypes.get(i)));
                    }
                    CsvCells.writeRow(cells, writer);
                    cells.replaceAll(cell ->
                            cell instanceof float[] vector ? ProseFormat.formatCount(vector.length, "value") : cell);
                    reportTable.addRow(cells);
                }
            }
        }
        writer.flush();
    }

    /** The index in {@code table} of each stacked column, or -1 if it is absent. */
    private int[] findColumnIndices(ResultTable table) {
        Map<String, Integer> indicesByName = new HashMap<>();
        List<Column> columns = table.columns();
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).type() != Column.Type.IMAGE) {
                indicesByName.put(columns.get(i).name(), i);
            }
        }
        return columnTypes.keySet().stream()
                .mapToInt(column -> indicesByName.getOrDefault(column, -1))
                .toArray();
    }

    private static Column.Type getCommonType(Column.Type a, Column.Type b) {
        if (a == b) {
            return a;
        } else if (a.isNumber() && b.isNumber()) {
            return a == Column.Type.DOUBLE || b == Column.Type.DOUBLE ? Column.Type.DOUBLE : Column.Type.LONG;
        }
        return Column.Type.TEXT;
    }

    private static @Nullable Object convertCell(@Nullable Object cell, Column.Type type) {
        if (cell == null || type != Column.Type.TEXT) {
            return cell instanceof Double number && number.isNaN() ? null : cell;
        }
        return cell instanceof float[] vector ? CsvCells.formatVector(vector) : cell.toString();
    }
}
