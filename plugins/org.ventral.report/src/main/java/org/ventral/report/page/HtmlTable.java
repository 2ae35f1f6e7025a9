package org.ventral.report.page;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.report.findings.ProseFormat;
import org.ventral.report.findings.ReportTable;

/**
 * The template model of a table, with rounded numbers and truncated rows and columns.
 *
 * @param sizeDescription describes the displayed row and column counts
 */
record HtmlTable(String name, String sizeDescription, boolean simulated, List<Cell> header, List<List<Cell>> rows) {
    private static final int PREVIEW_ROW_COUNT = 12;
    private static final int MAX_COLUMN_COUNT = 24;
    private static final int MAX_TEXT_LENGTH = 160;

    record Cell(String text, boolean numeric) {}

    static HtmlTable of(ReportTable table) {
        boolean isTruncated = table.getRowCount() > ReportTable.MAX_DISPLAYED_ROW_COUNT;
        List<ReportTable.Row> rows = isTruncated ? table.getRows().subList(0, PREVIEW_ROW_COUNT) : table.getRows();
        int columnCount = Math.min(table.getColumns().size(), MAX_COLUMN_COUNT);
        String sizeDescription = (isTruncated ? "first " + rows.size() + " of " : "")
                + ProseFormat.formatCount(table.getRowCount(), "row")
                + (columnCount < table.getColumns().size()
                        ? ", first " + columnCount + " of "
                                + ProseFormat.formatCount(table.getColumns().size(), "column")
                        : "");
        List<Cell> header = IntStream.range(0, columnCount)
                .mapToObj(i -> new Cell(
                        table.getHeading(table.getColumns().get(i)),
                        rows.stream().anyMatch(row -> row.cells().get(i) instanceof Number)))
                .toList();
        int[] decimals = IntStream.range(0, columnCount)
                .map(i -> chooseDecimalCount(rows, i))
                .toArray();
        List<List<Cell>> cells = rows.stream()
                .map(row -> IntStream.range(0, columnCount)
                        .mapToObj(i -> formatCell(row.cells().get(i), decimals[i]))
                        .toList())
                .toList();
        return new HtmlTable(table.getName(), sizeDescription, table.isSimulated(), header, cells);
    }

    private static int chooseDecimalCount(List<ReportTable.Row> rows, int column) {
        return rows.stream().anyMatch(row -> row.cells().get(column) instanceof Double x && Math.abs(x) >= 100) ? 1 : 3;
    }

    private static Cell formatCell(@Nullable Object value, int decimals) {
        if (value instanceof Double number) {
            double magnitude = Math.abs(number);
            boolean useScientificNotation =
                    magnitude > 0 && (magnitude < 0.5 * Math.pow(10, -decimals) || magnitude >= 1e9);
            return new Cell(
                    String.format(Locale.ROOT, useScientificNotation ? "%.1e" : "%." + decimals + "f", number), true);
        }
        String text = Objects.toString(value, "");
        return new Cell(
                text.length() > MAX_TEXT_LENGTH ? text.substring(0, MAX_TEXT_LENGTH) + "…" : text,
                value instanceof Number);
    }
}
