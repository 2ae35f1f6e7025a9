package org.ventral.report.figure;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.ventral.report.chart.BarPanel;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.HeatMapPanel;
import org.ventral.report.chart.LinePanel;

/**
 * The figures of a model comparison.
 *
 * @param errorSources what the standard errors cover, such as {@code stimuli and seeds}
 */
public record ComparisonCharts(List<RegionResult> regions, String errorSources) {
    /** The name of the figure of {@link #createModelsChart}. */
    public static final String MODELS_FIGURE = "models";

    private static final String PREDICTIVITY_LABEL = "Predictivity (r)";

    /** The results of all models for one region and one regression method. */
    public record RegionResult(
            String region,
            String method,
            double ceiling,
            boolean simulated,
            List<ModelResult> models,
            List<Difference> differences) {}

    /** The score of {@code model} less that of {@code baseline}; {@code margin} is the half-width of its interval. */
    public record Difference(String model, String baseline, double value, double margin) {}

    /**
     * The results of one model in one region.
     *
     * @param scoresByStep the score of each seed, by training step
     */
    public record ModelResult(
            String name,
            double score,
            double standardError,

            Map<String, Double> scoresByLayer,
            SortedMap<Integer, List<Double>> scoresByStep) {}

    public Chart createModelsChart() {
        Chart chart = createChart(MODELS_FIGURE, "Neural predictivity by model and region")
                .caption(
                        "Correlation between predicted and recorded responses to held-out stimuli, at the layer selected"
                                + " on the training data. Error bars are standard errors over " + errorSources + "."
                                + CorrelationCeiling.CAPTION);
        for (RegionResult region : regions) {
            BarPanel panel = new BarPanel("", PREDICTIVITY_LABEL).title(getLabel(region));
            for (ModelResult model : region.models()) {
                addEstimate(panel, model.name(), model.score(), model.standardError());
                panel.ceiling(model.name(), CorrelationCeiling.fromReliability(region.ceiling()));
            }
            chart.add(panel);
        }
        return chart;
    }

    /** @param confidenceLevel the confidence level of the intervals as text, such as {@code 95%} */
    public Chart createDifferencesChart(String baseline, String confidenceLevel) {
        Chart chart = createChart("differences", "Difference in predictivity from " + baseline)
                .caption("Paired differences, with " + confidenceLevel + " intervals over " + errorSources
                        + " that are corrected for the number of comparisons. A difference is reliable if its interval"
                        + " excludes zero.");
        for (RegionResult region : regions) {
            BarPanel panel =
                    new BarPanel("", "Difference in r").title(getLabel(region)).asPoints();
            for (ModelResult model : region.models()) {
                Difference difference = findDifference(region, model.name(), baseline)
                        .orElse(new Difference(
                                model.name(), baseline, model.name().equals(baseline) ? 0 : Double.NaN, Double.NaN));
                addEstimate(panel, model.name(), difference.value(), difference.margin());
            }
            chart.add(panel);
        }
        return chart;
    }

    /** The matrix of all pairs, with the models sorted by score. */
    public Chart createPairsChart(String confidenceLevel) {
        Chart chart = createChart("differences", "Differences in predictivity between all pairs")
                .caption("The row's score less the column's. A cell is gray unless the difference is reliable: its "
                        + confidenceLevel + " interval over " + errorSources
                        + ", corrected for the number of comparisons, excludes zero.");
        for (RegionResult region : regions) {
            List<String> names = region.models().stream()
                    .sorted(Comparator.comparingDouble(model -> -model.score()))
                    .map(ModelResult::name)
                    .toList();
            double[][] cells = new double[names.size()][names.size()];
            Arrays.stream(cells).forEach(row -> Arrays.fill(row, Double.NaN));
            for (Difference difference : region.differences()) {
                if (Math.abs(difference.value()) > difference.margin()) {
                    int row = names.indexOf(difference.model());
                    int column = names.indexOf(difference.baseline());
                    cells[row][column] = difference.value();
                    cells[column][row] = -difference.value();
                }
            }
            chart.add(HeatMapPanel.ofLabelledMatrix("Difference in r", names, names, cells)
                    .title(getLabel(region)));
        }
        return chart;
    }

    public Chart createLayersChart() {
        Chart chart = createChart("layers", "Neural predictivity by layer and region")
                .caption(
                        "The score of every layer at the last training step, averaged over seeds. Gray cells have no score.");
        List<String> regionLabels = regions.stream().map(this::getLabel).toList();
        List<String> modelNames = regions.stream()
                .flatMap(region -> region.models().stream())
                .map(ModelResult::name)
                .distinct()
                .toList();
        for (String modelName : modelNames) {
            List<Map<String, Double>> scoresByRegion = regions.stream()
                    .map(region -> getLayerScores(region, modelName))
                    .toList();
            List<String> layers = scoresByRegion.stream()
                    .flatMap(scores -> scores.keySet().stream())
                    .distinct()
                    .toList();
            double[][] cells = layers.stream()
                    .map(layer -> scoresByRegion.stream()
                            .mapToDouble(scores -> scores.getOrDefault(layer, Double.NaN))
                            .toArray())
                    .toArray(double[][]::new);
            chart.add(HeatMapPanel.ofLabelledMatrix(PREDICTIVITY_LABEL, layers, regionLabels, cells)
                    .title(modelName));
        }
        return chart;
    }

    public Chart createTrainingChart() {
        Chart chart = createChart("training", "Neural predictivity against training")
                .caption(
                        "The score at the selected layer of each snapshot: the mean over seeds, with their range shaded."
                                + " A model without snapshots is a single point, and one with an unknown training step is omitted.");
        for (RegionResult region : regions) {
            LinePanel panel = new LinePanel("Updates", PREDICTIVITY_LABEL).title(getLabel(region));
            for (ModelResult model : region.models()) {
                if (!model.scoresByStep().isEmpty()) {
                    Collection<List<Double>> seedScores = model.scoresByStep().values();
                    panel.meanWithRange(
                            model.name(),
                            model.scoresByStep().keySet().stream()
                                    .mapToDouble(step -> step)
                                    .toArray(),
                            seedScores.stream()
                                    .map(scores -> scores.stream()
                                            .mapToDouble(score -> score)
                                            .toArray())
                                    .toArray(double[][]::new));
                }
            }
            chart.add(panel);
        }
        return chart;
    }

    private Chart createChart(String name, String title) {
        return new Chart(name, title).sharedScale().simulated(regions.stream().anyMatch(RegionResult::simulated));
    }

    private String getLabel(RegionResult region) {
        return regions.stream().allMatch(other -> other.method().equals(region.method()))
                ? region.region()
                : region.region() + " (" + region.method() + ")";
    }

    private static Map<String, Double> getLayerScores(RegionResult region, String modelName) {
        return region.models().stream()
                .filter(model -> model.name().equals(modelName))
                .findFirst()
                .map(ModelResult::scoresByLayer)
                .orElse(Map.of());
    }

    private static Optional<Difference> findDifference(RegionResult region, String model, String baseline) {
        return region.differences().stream()
                .filter(difference -> difference.model().equals(model)
                        && difference.baseline().equals(baseline))
                .findFirst();
    }

    private static void addEstimate(BarPanel panel, String modelName, double value, double margin) {
        panel.add(modelName, modelName, value, value - margin, value + margin);
    }
}
