package org.ventral.report.findings;

import static org.ventral.core.table.ClassifierSchemas.CONFUSION;

import java.util.List;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.HeatMapPanel;
import org.ventral.report.findings.ReportTable.Row;

/** Plots a confusion matrix for each classifier and split. */
final class ConfusionSection implements ReportSection {
    @Override
    public List<TableKind> getTableKinds() {
        return List.of(new TableKind(
                CONFUSION, List.of(CONFUSION.split, CONFUSION.label), List.of(CONFUSION.split, CONFUSION.label)));
    }

    @Override
    public void addContent(List<ReportTable> tables, ReportContent content) {
        for (ReportTable table : tables) {
            List<String> classes = table.getColumns().stream()
                    .flatMap(column -> CONFUSION.findPredictedClass(column).stream())
                    .toList();
            if (!classes.isEmpty()) {
                content.addChart(createChart(table, classes));
            }
        }
    }

    private static Chart createChart(ReportTable table, List<String> classes) {
        List<RunRows> runs = RunRows.groupByRun(table);
        Chart chart = new Chart(table.getName(), "Confusion between classes")
                .caption("The number of images of each true class (rows) per predicted class (columns)."
                        + ReportContent.describeOmittedRuns(runs))
                .simulated(table.isSimulated());
        for (RunRows run : ReportContent.limitRuns(runs)) {
            ReportTable.groupBy(run.rows(), row -> row.getText(CONFUSION.split))
                    .forEach((split, rows) ->
                            chart.add(createPanel(rows, classes).title(run.prefixLabel(split + " images"))));
        }
        return chart;
    }

    /** @param classes those of all stacked classifiers; the count of a class that this one lacks is missing */
    private static HeatMapPanel createPanel(List<Row> rows, List<String> classes) {
        List<String> trueClasses =
                rows.stream().map(row -> row.getText(CONFUSION.label)).toList();
        List<String> predictedClasses = classes.stream()
                .filter(label ->
                        !rows.get(0).getText(CONFUSION.getCountColumn(label)).isEmpty())
                .toList();
        double[][] counts = rows.stream()
                .map(row -> predictedClasses.stream()
                        .mapToDouble(label -> row.getNumber(CONFUSION.getCountColumn(label)))
                        .toArray())
                .toArray(double[][]::new);
        return HeatMapPanel.ofLabelledMatrix("Images", trueClasses, predictedClasses, counts);
    }
}
