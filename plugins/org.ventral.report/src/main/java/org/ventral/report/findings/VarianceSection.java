package org.ventral.report.findings;

import static org.ventral.core.table.VarianceSchemas.VARIANCE;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ventral.core.table.Column;
import org.ventral.core.table.VarianceSchemas.VarianceComponent;
import org.ventral.report.findings.ReportTable.Row;

/** Reports Banded Ridge's total, its largest shares and its partition, in each region. */
final class VarianceSection implements ReportSection {
    private static final int MAX_SHARE_COUNT = 3;

    @Override
    public List<TableKind> getTableKinds() {
        List<Column> keys = List.of(VARIANCE.region, VARIANCE.subject, VARIANCE.component, VARIANCE.layer);
        return List.of(new TableKind(VARIANCE, keys, List.of(VARIANCE.region, VARIANCE.component, VARIANCE.r2)));
    }

    @Override
    public void addContent(List<ReportTable> tables, ReportContent content) {
        for (ReportTable table : tables) {
            // A sweep's variables precede the table's own columns.
            List<String> conditions = table.getColumns().stream()
                    .takeWhile(name -> !name.equals(VARIANCE.region.name()))
                    .toList();
            ReportTable.groupBy(table.getRows(), row -> formatRegion(row, conditions)).entrySet().stream()
                    .limit(ReportContent.MAX_LISTED_COUNT)
                    .forEach(region -> describeRegion(region.getValue())
                            .forEach(text -> content.addFinding(new Finding(
                                    "In " + region.getKey() + ", " + text,
                                    table.getName(),
                                    table.isSimulated(region.getValue())))));
            content.addNote(
                    "R² is measured on held-out stimuli, so a share or a part can be negative. A share depends on"
                            + " how the fit weighted correlated layers; a unique part does not.");
        }
    }

    private static String formatRegion(Row row, List<String> conditions) {
        String qualifiers = Stream.concat(
                        Stream.of(row.getText(VARIANCE.subject)).filter(subject -> !subject.isEmpty()),
                        conditions.stream().map(name -> name + " " + row.getText(name)))
                .collect(Collectors.joining(", "));
        return row.getText(VARIANCE.region) + (qualifiers.isEmpty() ? "" : " (" + qualifiers + ")");
    }

    /** Empty unless the rows are those of one fit. */
    private static List<String> describeRegion(List<Row> rows) {
        List<Row> totals = selectRows(rows, VarianceComponent.TOTAL).toList();
        if (totals.size() != 1) {
            return List.of();
        }
        double ceiling = totals.get(0).getNumber(VARIANCE.ceiling);
        List<String> shares = selectRows(rows, VarianceComponent.SHARE)
                .sorted(Comparator.comparingDouble(row -> -row.getNumber(VARIANCE.r2)))
                .limit(MAX_SHARE_COUNT)
                .map(row -> ProseFormat.format("%s (%.3f)", formatName(row), row.getNumber(VARIANCE.r2)))
                .toList();
        String total = "the joint fit explains R² = " + formatEstimate(totals.get(0))
                + (Double.isFinite(ceiling) ? ProseFormat.format(", against a ceiling of %.3f", ceiling) : "")
                + (shares.size() > 1
                        ? ". The largest shares are those of " + ProseFormat.formatList(shares, MAX_SHARE_COUNT)
                        : "")
                + ".";
        List<String> parts = Stream.concat(
                        selectRows(rows, VarianceComponent.UNIQUE)
                                .map(row -> formatEstimate(row) + " is unique to " + formatName(row)),
                        selectRows(rows, VarianceComponent.SHARED)
                                .map(row -> formatEstimate(row) + " is shared by " + formatName(row)))
                .toList();
        return parts.isEmpty() ? List.of(total) : List.of(total, String.join("; ", parts) + ".");
    }

    private static Stream<Row> selectRows(List<Row> rows, VarianceComponent component) {
        return rows.stream().filter(row -> row.getText(VARIANCE.component).equalsIgnoreCase(component.name()));
    }

    private static String formatName(Row row) {
        String model = row.getText(VARIANCE.model);
        String layer = row.getText(VARIANCE.layer);
        return layer.isEmpty() || layer.equals(model) ? model : model + " at " + layer;
    }

    private static String formatEstimate(Row row) {
        double low = row.getNumber(VARIANCE.low);
        return ProseFormat.format("%.3f", row.getNumber(VARIANCE.r2))
                + (Double.isFinite(low) ? ProseFormat.format(" [%.3f, %.3f]", low, row.getNumber(VARIANCE.high)) : "");
    }
}
