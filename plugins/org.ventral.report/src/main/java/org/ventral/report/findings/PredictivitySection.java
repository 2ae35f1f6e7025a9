package org.ventral.report.findings;

import static org.ventral.core.table.BrainSchemas.BEST_LAYERS;
import static org.ventral.core.table.BrainSchemas.COMPARISON;
import static org.ventral.core.table.BrainSchemas.SCORES;
import static org.ventral.core.table.BrainSchemas.SUMMARY;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ventral.core.table.BrainSchemas;
import org.ventral.core.table.Columns;
import org.ventral.report.chart.Chart;
import org.ventral.report.figure.ComparisonCharts;
import org.ventral.report.figure.DepthProfileChart;

/** Ranks models by neural predictivity, and reports Model Comparison's differences from the baseline. */
final class PredictivitySection implements ReportSection {
    private static final int MAX_DESCRIBED_BASELINE_COUNT = 3;
    private static final TableKind SUMMARY_KIND =
            new TableKind(SUMMARY, List.of(SUMMARY.region), List.of(SUMMARY.model, SUMMARY.region, SUMMARY.raw));
    private static final TableKind COMPARISON_KIND = new TableKind(
            COMPARISON,
            List.of(COMPARISON.region, COMPARISON.baseline),
            List.of(
                    COMPARISON.model,
                    COMPARISON.baseline,
                    COMPARISON.region,
                    COMPARISON.difference,
                    COMPARISON.low,
                    COMPARISON.high));
    private static final TableKind BEST_LAYERS_KIND = new TableKind(
            BEST_LAYERS,
            List.of(BEST_LAYERS.region, BEST_LAYERS.step),
            List.of(BEST_LAYERS.model, BEST_LAYERS.layer, BEST_LAYERS.region, BEST_LAYERS.raw));
    private static final TableKind SCORES_KIND = new TableKind(
            SCORES,
            List.of(SCORES.region, SCORES.layer, SCORES.step, Columns.TIME_START),
            List.of(SCORES.model, SCORES.layer, SCORES.region, SCORES.raw));

    @Override
    public List<TableKind> getTableKinds() {
        return List.of(SUMMARY_KIND, COMPARISON_KIND, BEST_LAYERS_KIND, SCORES_KIND);
    }

    @Override
    public void addContent(List<ReportTable> allTables, ReportContent content) {
        List<ReportTable> tables = new ArrayList<>();
        for (ReportTable table : allTables) {
            ReportTable groups = selectGroupRows(table, content);
            if (!TimeCourseFindings.hasTimeCourse(groups)) {
                tables.add(groups);
            } else if (groups.getKind().equals(SCORES_KIND)) {
                TimeCourseFindings.addContent(groups, content);
            }
        }
        List<ReportTable> rankedTables = selectRankedTables(tables);
        rankedTables.forEach(table -> addRanking(table, content));
        List<ReportTable> comparisons = selectTables(tables, COMPARISON_KIND);
        comparisons.forEach(table -> addDifferences(table, content));
        if (comparisons.isEmpty()
                && rankedTables.stream()
                        .anyMatch(table -> RunRows.groupByRun(table).size() > 1)) {
            content.addNote("The ranking is not a significance test; the Model Comparison node tests differences.");
        }
        List<Chart> charts = ReportTable.filterByKind(tables, SCORES_KIND).stream()
                .flatMap(table -> createRanking(table).createLayerChart().stream())
                .toList();
        charts.forEach(content::addLeadingChart);
        if (charts.isEmpty() && !content.hasNodeFigure(ComparisonCharts.MODELS_FIGURE)) {
            rankedTables.forEach(table -> createRanking(table).createRunChart().ifPresent(content::addLeadingChart));
        }
        if (!content.hasNodeFigure(DepthProfileChart.FIGURE_NAME)) {
            ReportTable.filterByKind(tables, SCORES_KIND)
                    .forEach(table -> createRanking(table).createDepthChart().ifPresent(content::addChart));
        }
        Stream.of(SCORES_KIND, BEST_LAYERS_KIND)
                .flatMap(kind -> ReportTable.filterByKind(tables, kind).stream())
                .findFirst()
                .ifPresent(table -> addSampleSizes(table, content));
    }

    @Override
    public Optional<String> findHeading(TableKind kind, String columnName) {
        if (!columnName.equals(Columns.ERROR.name())) {
            return Optional.empty();
        }
        boolean isFromComparison = kind.equals(SUMMARY_KIND) || kind.equals(COMPARISON_KIND);
        return Optional.of(isFromComparison ? "error (stimuli, seeds)" : "error (splits)");
    }

    /** Leaves out the rows of single subjects, which the rows of their groups summarise. */
    private static ReportTable selectGroupRows(ReportTable table, ReportContent content) {
        if (table.getRows().stream().anyMatch(row -> row.getNumber(BrainSchemas.SUBJECT_COUNT) > 1)) {
            content.addNote("A score of several subjects is their mean, and its standard error and interval are over"
                    + " subjects instead of splits and stimuli. The tables also have a row for each subject.");
        }
        return table.filterRows(row -> Double.isNaN(row.getNumber(BrainSchemas.SUBJECT_COUNT))
                || row.getText(Columns.SUBJECT).isEmpty());
    }

    /** The tables of {@code kind}. Those that pool a sweep's seeds replace those with a row for each seed. */
    private static List<ReportTable> selectTables(List<ReportTable> tables, TableKind kind) {
        List<ReportTable> candidates = ReportTable.filterByKind(tables, kind);
        List<ReportTable> pooled = candidates.stream()
                .filter(table -> table.getName().endsWith(BrainSchemas.OVER_SEEDS_SUFFIX))
                .toList();
        return pooled.isEmpty() ? candidates : pooled;
    }

    private static String formatSampleSize(ReportTable.Row row) {
        return ProseFormat.format("%,.0f stimuli and ", row.getNumber(SCORES.stimuli))
                + ProseFormat.formatCount((long) row.getNumber(SCORES.neuroids), "neuroid");
    }

    private static void addSampleSizes(ReportTable table, ReportContent content) {
        List<ReportTable.Row> countedRows = table.getRows().stream()
                .filter(row -> Double.isFinite(row.getNumber(SCORES.stimuli) + row.getNumber(SCORES.neuroids)))
                .toList();
        List<String> sizes = new ArrayList<>();
        ReportTable.groupBy(countedRows, PredictivitySection::formatSampleSize).forEach((size, rows) -> {
            List<String> regions = rows.stream()
                    .map(row -> row.getText(SCORES.region))
                    .distinct()
                    .toList();
            sizes.add(size
                    + (regions.size() > 1 ? " in each of " : " in ")
                    + ProseFormat.formatList(regions, ReportContent.MAX_LISTED_COUNT));
        });
        if (!sizes.isEmpty()) {
            int listedCount = Math.min(sizes.size(), ReportContent.MAX_LISTED_COUNT);
            String text = "The scores are based on " + String.join("; ", sizes.subList(0, listedCount))
                    + (listedCount < sizes.size() ? "; and " + (sizes.size() - listedCount) + " more." : ".");
            content.addFinding(new Finding(text, table.getName(), table.isSimulated()));
        }
    }

    /** Of the kinds with the most models, the one with the least layer selection bias. */
    private static List<ReportTable> selectRankedTables(List<ReportTable> tables) {
        return Stream.of(SUMMARY_KIND, BEST_LAYERS_KIND, SCORES_KIND)
                .map(kind -> selectTables(tables, kind))
                .max(Comparator.comparingLong(PredictivitySection::countModels))
                .orElseThrow();
    }

    private static long countModels(List<ReportTable> tables) {
        return tables.stream()
                .flatMap(table -> table.getRows().stream())
                .map(row -> row.getText(Columns.MODEL))
                .distinct()
                .count();
    }

    private static ModelRanking createRanking(ReportTable table) {
        return new ModelRanking(table, Columns.RAW, "r", !table.getKind().equals(SCORES_KIND));
    }

    private static void addRanking(ReportTable table, ReportContent content) {
        ModelRanking ranking = createRanking(table);
        content.addTabulatedFindings(
                ranking.getFindings(),
                "Best layer of each model, from " + table.getName()
                        + (table.isSimulated() ? ".csv (simulated recordings):\n" : ".csv:\n")
                        + ranking.formatTable());
        content.addNote(ranking.describeLayerSelection());
        content.addNote("± is the standard error over "
                + (table.getKind().equals(SUMMARY_KIND)
                        ? "stimuli (stimulus groups, if the splits were grouped) and any seeds."
                        : "splits of the same stimuli."));
    }

    private static void addDifferences(ReportTable table, ReportContent content) {
        List<RunRows> runs = RunRows.groupByRun(table);
        ReportTable.groupBy(table.getRows(), row -> row.getText(COMPARISON.region))
                .forEach((region, regionRows) -> {
                    Map<String, List<ReportTable.Row>> byBaseline =
                            ReportTable.groupBy(regionRows, row -> row.getText(COMPARISON.baseline));
                    // With all pairs, a sentence for every baseline would grow with the square of the model count.
                    boolean isAbridged = byBaseline.size() > MAX_DESCRIBED_BASELINE_COUNT;
                    byBaseline.entrySet().stream()
                            .limit(isAbridged ? 1 : MAX_DESCRIBED_BASELINE_COUNT)
                            .forEach(entry -> {
                                String text = "Against " + entry.getKey() + " in " + region + ", "
                                        + describeDifferences(runs, entry.getValue()) + ".";
                                content.addFinding(
                                        new Finding(text, table.getName(), table.isSimulated(entry.getValue())));
                            });
                    if (isAbridged) {
                        long reliableCount = regionRows.stream()
                                .filter(row -> row.getNumber(COMPARISON.low) > 0 || row.getNumber(COMPARISON.high) < 0)
                                .count();
                        String text = "Of all " + regionRows.size() + " pairs in " + region + ", " + reliableCount
                                + (reliableCount == 1 ? " differs" : " differ") + " reliably.";
                        content.addFinding(new Finding(text, table.getName(), table.isSimulated(regionRows)));
                    }
                });
        content.addNote(
                "A difference is reliable if its confidence interval, corrected for the number of comparisons in"
                        + " its run, excludes zero.");
        if (table.getRows().stream().anyMatch(row -> row.getNumber(COMPARISON.seeds) == 1)) {
            content.addNote(
                    "For a model with one seed, the interval applies to that network only: another seed may differ.");
        }
    }

    private static String describeDifferences(List<RunRows> runs, List<ReportTable.Row> rows) {
        List<String> higher = new ArrayList<>();
        List<String> lower = new ArrayList<>();
        List<String> inconclusive = new ArrayList<>();
        for (RunRows run : runs) {
            run.rows().stream().filter(rows::contains).forEach(row -> {
                List<String> group = row.getNumber(COMPARISON.low) > 0
                        ? higher
                        : row.getNumber(COMPARISON.high) < 0 ? lower : inconclusive;
                group.add(ProseFormat.format("%s (%+.3f)", run.getLabel(), row.getNumber(COMPARISON.difference)));
            });
        }
        List<String> clauses = new ArrayList<>();
        addClause(clauses, higher, "reliably higher");
        addClause(clauses, lower, "reliably lower");
        addClause(clauses, inconclusive, "not reliably different");
        return String.join("; ", clauses);
    }

    private static void addClause(List<String> clauses, List<String> models, String predicate) {
        if (!models.isEmpty()) {
            clauses.add(ProseFormat.formatList(models, ReportContent.MAX_LISTED_COUNT)
                    + (models.size() == 1 ? " is " : " are ")
                    + predicate);
        }
    }
}
