package org.ventral.report.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.report.chart.BarPanel;
import org.ventral.report.chart.Chart;
import org.ventral.report.figure.CorrelationCeiling;
import org.ventral.report.figure.DepthProfileChart;
import org.ventral.report.findings.ReportTable.Row;

/** Ranks the runs of a score table in each region, by the score of their best layer at their last training step. */
final class ModelRanking {
    private static final int MAX_LISTED_COUNT = 4;
    private static final int MAX_PRINTED_ROW_COUNT = 24;

    private static final int MAX_PLOTTED_RUN_COUNT = 60;
    private static final int MAX_PLOTTED_LINE_COUNT = 20;

    /** @param layers the run's rows in this region, of which {@code best} has the highest value */
    private record Entry(RunRows run, List<Row> layers, Row best) {}

    private final ReportTable table;
    private final Column scoreColumn;
    private final String scoreSymbol;
    private final boolean hasPreselectedLayers;
    private final List<RunRows> runs;
    private final Map<String, List<Entry>> regions = new LinkedHashMap<>();

    /**
     * @param scoreSymbol the name of {@code scoreColumn} in a finding, such as {@code r}
     * @param hasPreselectedLayers whether {@code table} has only the layers that were selected on the training data
     */
    ModelRanking(ReportTable table, Column scoreColumn, String scoreSymbol, boolean hasPreselectedLayers) {
        this.table = table;
        this.scoreColumn = scoreColumn;
        this.scoreSymbol = scoreSymbol;
        this.hasPreselectedLayers = hasPreselectedLayers;
        runs = RunRows.groupByRun(table);
        for (RunRows run : runs) {
            ReportTable.groupBy(run.getFinalRows(), row -> row.getText(Columns.REGION))
                    .forEach((region, layers) -> layers.stream()
                            .filter(row -> Double.isFinite(row.getNumber(scoreColumn)))
                            .max(Comparator.comparingDouble(row -> row.getNumber(scoreColumn)))
                            .ifPresent(best -> regions.computeIfAbsent(region, key -> new ArrayList<>())
                                    .add(new Entry(run, layers, best))));
        }
    }

    List<Finding> getFindings() {
        List<Finding> findings = new ArrayList<>();
        regions.forEach((region, entries) -> findings.add(new Finding(
                describeRegion(region, sortByScore(entries)),
                table.getName(),
                table.isSimulated(entries.stream().map(Entry::best).toList()))));
        return findings;
    }

    /** Describes how the layers were selected; empty if every run has one layer. */
    String describeLayerSelection() {
        if (hasPreselectedLayers) {
            return "Each model is scored at the layer selected on the training data.";
        }
        return regions.values().stream()
                        .flatMap(List::stream)
                        .anyMatch(entry -> entry.layers().size() > 1)
                ? "Each model's best layer in " + table.getName()
                        + ".csv is selected by the reported score, which biases that score upward."
                : "";
    }

    /** The ranking as aligned plain text. */
    String formatTable() {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of(
                "region", "model", "layer", "raw", table.getHeading(Columns.ERROR.name()), "ceiling", "ceiled"));
        regions.forEach((region, entries) -> sortByScore(entries)
                .forEach(entry -> lines.add(List.of(
                        region,
                        entry.run().getLabel(),
                        entry.best().getText(Columns.LAYER),
                        formatScore(entry.best().getNumber(scoreColumn)),
                        formatScore(entry.best().getNumber(Columns.ERROR)),
                        formatScore(entry.best().getNumber(Columns.CEILING)),
                        formatScore(entry.best().getNumber(Columns.CEILED))))));
        List<List<String>> printedLines = lines.subList(0, Math.min(lines.size(), MAX_PRINTED_ROW_COUNT + 1));
        StringBuilder text = new StringBuilder();
        for (List<String> line : printedLines) {
            for (int i = 0; i < line.size(); i++) {
                int column = i;
                int width = printedLines.stream()
                        .mapToInt(other -> other.get(column).length())
                        .max()
                        .orElseThrow();
                text.append(
                        ProseFormat.format(i < 3 ? "%-" + (width + 2) + "s" : "%" + (width + 2) + "s", line.get(i)));
            }
            text.append('\n');
        }
        if (lines.size() > printedLines.size()) {
            text.append("and ")
                    .append(lines.size() - printedLines.size())
                    .append(" more in " + table.getName() + ".csv\n");
        }
        return text.toString();
    }

    /** Plots every run's score at every layer. Empty unless several runs have the same few layers. */
    Optional<Chart> createLayerChart() {
        List<List<String>> layerLists = runs.stream()
                .map(run -> run.rows().stream()
                        .map(row -> row.getText(Columns.LAYER))
                        .distinct()
                        .toList())
                .distinct()
                .toList();
        int layerCount = layerLists.size() == 1 ? layerLists.get(0).size() : 0;
        return layerCount > 1 && layerCount * runs.size() <= DepthProfileChart.MAX_LAYER_BAR_COUNT
                ? createChart(true)
                : Optional.empty();
    }

    /** Plots each model's score against depth. Empty for one run, for single layers, and for too many lines to read. */
    Optional<Chart> createDepthChart() {
        List<Entry> entries = regions.values().stream().flatMap(List::stream).toList();
        long lineCount =
                runs.stream().map(RunRows::getLabelWithoutSeed).distinct().count();
        if (runs.size() < 2
                || lineCount > MAX_PLOTTED_LINE_COUNT
                || entries.stream().allMatch(entry -> entry.layers().size() == 1)) {
            return Optional.empty();
        }
        List<DepthProfileChart.Point> points = entries.stream()
                .flatMap(entry -> entry.layers().stream()
                        .map(row -> new DepthProfileChart.Point(
                                entry.run().getLabelWithoutSeed(),
                                row.getText(Columns.REGION),
                                row.getText(Columns.LAYER),
                                row.getNumber(scoreColumn),
                                row.getNumber(Columns.CEILING))))
                .toList();
        return Optional.of(DepthProfileChart.of(points, table.isSimulated()));
    }

    /** Plots each run's score at its best layer. Empty for one run, or for more than {@link #MAX_PLOTTED_RUN_COUNT}. */
    Optional<Chart> createRunChart() {
        return runs.size() <= MAX_PLOTTED_RUN_COUNT ? createChart(false) : Optional.empty();
    }

    private Optional<Chart> createChart(boolean byLayer) {
        if (runs.size() < 2 || regions.isEmpty()) {
            return Optional.empty();
        }
        Chart chart = new Chart(table.getName(), "Neural predictivity of all models")
                .caption("Correlation between predicted and recorded responses to held-out stimuli, with its standard"
                        + " error. " + (byLayer ? "" : describeLayerSelection()) + CorrelationCeiling.CAPTION)
                .simulated(table.isSimulated())
                .sharedScale();
        regions.forEach((region, entries) -> {
            BarPanel bars = new BarPanel(byLayer ? "Layer" : "", "Predictivity (r)").title(region);
            for (Entry entry : entries) {
                for (Row row : byLayer ? entry.layers() : List.of(entry.best())) {
                    String label = entry.run().getLabel();
                    String group = byLayer ? row.getText(Columns.LAYER) : label;
                    double r = row.getNumber(scoreColumn);
                    bars.add(group, label, r, r - row.getNumber(Columns.ERROR), r + row.getNumber(Columns.ERROR));
                    if (!byLayer || haveEqualCeilings(entries)) {
                        bars.ceiling(group, CorrelationCeiling.fromReliability(row.getNumber(Columns.CEILING)));
                    }
                }
            }
            chart.add(bars);
        });
        return Optional.of(chart);
    }

    private String describeRegion(String region, List<Entry> ranked) {
        Entry first = ranked.get(0);
        double error = first.best().getNumber(Columns.ERROR);
        double ceiling = CorrelationCeiling.fromReliability(first.best().getNumber(Columns.CEILING));
        String text = ProseFormat.format(
                "In %s, %s %s %s = %.3f%s%s%s.",
                region,
                first.run().getLabel(),
                ranked.size() > 1 ? "ranks first with" : "reaches",
                scoreSymbol,
                first.best().getNumber(scoreColumn),
                Double.isFinite(error) ? ProseFormat.format(" ± %.3f", error) : "",
                formatLayerSuffix(first),
                Double.isFinite(ceiling) ? ProseFormat.format(", against a ceiling of r = %.3f", ceiling) : "");
        List<String> runnersUp = ranked.stream()
                .skip(1)
                .map(entry -> ProseFormat.format(
                        "%s (%.3f%s)",
                        entry.run().getLabel(), entry.best().getNumber(scoreColumn), formatLayerSuffix(entry)))
                .toList();
        if (runnersUp.size() > MAX_LISTED_COUNT) {
            return text + " Next are " + ProseFormat.formatList(runnersUp.subList(0, 2), 2) + ", and last of "
                    + ranked.size() + " is " + runnersUp.get(runnersUp.size() - 1) + ".";
        }
        return runnersUp.isEmpty()
                ? text
                : text + (runnersUp.size() == 1 ? " Next is " : " Next are ")
                        + ProseFormat.formatList(runnersUp, MAX_LISTED_COUNT) + ".";
    }

    private List<Entry> sortByScore(List<Entry> entries) {
        return entries.stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.best().getNumber(scoreColumn)))
                .toList();
    }

    private static boolean haveEqualCeilings(List<Entry> entries) {
        return entries.stream()
                        .map(entry -> entry.best().getText(Columns.CEILING))
                        .distinct()
                        .count()
                == 1;
    }

    private static String formatLayerSuffix(Entry entry) {
        String layer = entry.best().getText(Columns.LAYER);
        return layer.isEmpty() ? "" : " at " + layer;
    }

    private static String formatScore(double number) {
        return Double.isFinite(number) ? ProseFormat.format("%.3f", number) : "-";
    }
}
