package org.ventral.report.findings;

import static org.ventral.core.table.ClassifierSchemas.ALL_CLASSES;
import static org.ventral.core.table.ClassifierSchemas.METRICS;

import java.util.List;

/** Reports a classifier's overall accuracy on each split. */
final class AccuracySection implements ReportSection {
    @Override
    public List<TableKind> getTableKinds() {
        return List.of(new TableKind(
                METRICS,
                List.of(METRICS.split, METRICS.label),
                List.of(METRICS.split, METRICS.label, METRICS.images, METRICS.accuracy)));
    }

    @Override
    public void addContent(List<ReportTable> tables, ReportContent content) {
        for (ReportTable table : tables) {
            for (String split : ReportTable.groupBy(table.getRows(), row -> row.getText(METRICS.split))
                    .keySet()) {
                SeedIntervals.addFindings(
                        table, split + " accuracy in percent", rows -> findPercentage(rows, split), content);
            }
            content.addFindingPerRun(table, AccuracySection::describeAccuracy);
        }
    }

    private static String describeAccuracy(List<ReportTable.Row> rows) {
        List<String> splits = rows.stream()
                .filter(row -> row.getText(METRICS.label).equals(ALL_CLASSES)
                        && Double.isFinite(row.getNumber(METRICS.accuracy)))
                .map(row -> ProseFormat.format(
                        "%.1f%% of %,.0f %s images",
                        100 * row.getNumber(METRICS.accuracy),
                        row.getNumber(METRICS.images),
                        row.getText(METRICS.split)))
                .toList();
        return splits.isEmpty()
                ? ""
                : ProseFormat.formatList(splits, ReportContent.MAX_LISTED_COUNT) + " were classified correctly.";
    }

    private static double findPercentage(List<ReportTable.Row> rows, String split) {
        return rows.stream()
                .filter(row -> row.getText(METRICS.label).equals(ALL_CLASSES)
                        && row.getText(METRICS.split).equals(split))
                .mapToDouble(row -> 100 * row.getNumber(METRICS.accuracy))
                .findFirst()
                .orElse(Double.NaN);
    }
}
