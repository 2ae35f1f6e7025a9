package org.ventral.report.findings;

import static org.ventral.core.table.BrainSchemas.SCORES;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ventral.core.table.BrainSchemas;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.report.figure.TimeCourseChart;
import org.ventral.report.findings.ReportTable.Row;

/** Reports scores over time: the peak latency of each layer, and the chart. */
final class TimeCourseFindings {
    private TimeCourseFindings() {}

    /** Whether {@code table} has scores of several time windows, which a ranking cannot compare. */
    static boolean hasTimeCourse(ReportTable table) {
        return table.getRows().stream()
                        .map(row -> row.getNumber(Columns.TIME_START))
                        .filter(Double::isFinite)
                        .distinct()
                        .count()
                > 1;
    }

    /** @param table scores with a row for each layer, region and time window */
    static void addContent(ReportTable table, ReportContent content) {
        List<RunRows> runs = RunRows.groupByRun(table);
        List<TimeCourseChart.Point> points = new ArrayList<>();
        for (RunRows run : ReportContent.limitRuns(runs)) {
            List<Row> rows = run.getFinalRows();
            rows.forEach(row -> points.add(new TimeCourseChart.Point(
                    run.getLabel(),
                    row.getText(SCORES.layer),
                    row.getText(SCORES.region),
                    (row.getNumber(Columns.TIME_START) + row.getNumber(Columns.TIME_END)) / 2,
                    row.getNumber(SCORES.raw),
                    row.getNumber(SCORES.low),
                    row.getNumber(SCORES.high),
                    row.getNumber(BrainSchemas.PEAK_LATENCY))));
            ReportTable.groupBy(rows, row -> row.getText(SCORES.region)).forEach((region, regionRows) -> {
                List<String> peaks = ReportTable.groupBy(regionRows, row -> row.getText(SCORES.layer)).values().stream()
                        .flatMap(layerRows -> describePeak(layerRows).stream())
                        .toList();
                if (!peaks.isEmpty()) {
                    String text = "peak latency in " + region + " is "
                            + ProseFormat.formatList(peaks, ReportContent.MAX_LISTED_COUNT) + ".";
                    content.addFinding(
                            new Finding(run.prefixLabel(text), table.getName(), table.isSimulated(regionRows)));
                }
            });
        }
        content.addNote(
                "A peak latency is the centre of the window with the highest score, in the recordings' time unit"
                        + " (ms, or bins if they give no times), with its 95% bootstrap interval. The score at the peak has a"
                        + " selection bias." + ReportContent.describeOmittedRuns(runs));
        if (!content.hasNodeFigure(TimeCourseChart.FIGURE_NAME)) {
            content.addLeadingChart(TimeCourseChart.of(points, table.isSimulated()));
        }
    }

    private static Optional<String> describePeak(List<Row> layerRows) {
        return layerRows.stream()
                .filter(row -> Double.isFinite(row.getNumber(SCORES.raw) + row.getNumber(BrainSchemas.PEAK_LATENCY)))
                .max(Comparator.comparingDouble(row -> row.getNumber(SCORES.raw)))
                .map(row -> ProseFormat.format(
                        "%s for %s (%s to %s; r = %.3f)",
                        formatTime(row, BrainSchemas.PEAK_LATENCY),
                        row.getText(SCORES.layer),
                        formatTime(row, BrainSchemas.PEAK_LOW),
                        formatTime(row, BrainSchemas.PEAK_HIGH),
                        row.getNumber(SCORES.raw)));
    }

    private static String formatTime(Row row, Column column) {
        return ProseFormat.format("%.1f", row.getNumber(column)).replaceFirst("\\.0$", "");
    }
}
