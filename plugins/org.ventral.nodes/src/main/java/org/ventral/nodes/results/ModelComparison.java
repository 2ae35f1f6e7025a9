package org.ventral.nodes.results;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.ventral.core.InputException;
import org.ventral.core.table.BrainSchemas;
import org.ventral.model.NetworkModel;
import org.ventral.neuro.comparison.Estimate;
import org.ventral.neuro.linear.Blas;
import org.ventral.neuro.score.PredictivityScore;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.PortSpec;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.report.chart.Chart;
import org.ventral.report.figure.ComparisonCharts;
import org.ventral.report.findings.ProseFormat;

/** Compares models' neural predictivity, and tests each model against a baseline. */
public final class ModelComparison implements Node<ModelComparison.Settings> {
    public static final Port<Table> PREDICTIONS = Port.ofTable(
                    "predictions", "From Neural Predictivity, all on the same recordings and splits.")
            .asVariadic();
    public static final Port<Table> SUMMARY = Port.ofTable(
            BrainSchemas.SUMMARY.getName(), "Each model's score in each region, with its standard error and interval.");
    public static final Port<Table> COMPARISON = Port.ofTable(
            BrainSchemas.COMPARISON.getName(),
            "Each model's difference from the baseline, or from every other model, with a corrected interval and p-value.");
    public static final Port<Picture> CHART = Port.ofPicture("chart", "Models by region, with errors and the ceiling.");
    public static final Port<Picture> DIFFERENCES =
            Port.ofPicture("differences", "The differences and their intervals.");
    public static final Port<Picture> LAYERS = Port.ofPicture("layers", "A layer-by-region heat map for each model.");
    public static final Port<Picture> TRAINING =
            Port.ofPicture("training", "Predictivity against training step, from a trainer's snapshots.");

    private static final TableSpec SUMMARY_SPEC = TableSpec.of(BrainSchemas.SUMMARY);
    private static final TableSpec COMPARISON_SPEC = TableSpec.of(BrainSchemas.COMPARISON);

    /** The values of the setting {@code pairs}. */
    public enum Pairs {
        BASELINE,
        ALL
    }

    public record Settings(
            @Setting(
                    key = "baseline",
                    label = "Baseline",
                    help = "The value of the column `model` with which all other models are compared. Empty means"
                            + " `untrained` if there is such a model, and otherwise the first model.",
                    value = "untrained",
                    suggestions = {"untrained", "calibrated", "pixels"})
            String baseline,

            @Setting(
                    key = "pairs",
                    label = "Pairs",
                    help = "`baseline` tests each model against the baseline. `all` tests every pair of models, which"
                            + " widens the corrected intervals.",
                    value = "baseline")
            Pairs pairs,

            @Setting(
                    key = "confidence",
                    label = "Confidence",
                    help = "The simultaneous (family-wise) confidence level of the intervals of the differences.",
                    value = "0.95",
                    min = 0.5,
                    max = 0.9999)
            double confidence,

            @Setting(
                    key = "resamples",
                    label = "Resamples",
                    help = "The number of bootstrap samples. With 400, a standard error is accurate to about 4%.",
                    value = "400",
                    min = 50,
                    max = 10_000,
                    advanced = true)
            int resamples) {}

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "ModelComparison",
                        "Model Comparison",
                        NodeDeclaration.Category.RESULTS,
                        "Compares models' neural predictivity with a baseline's or with each other's, over stimuli and seeds.",
                        """
                        Takes the held-out predictions of any number of models; add a port for each table, or \
                        concatenate them. Rows with one `model` and different `seed`s are replicates of that model. \
                        Each is scored at its last `step`, at the layer that was selected on the training data.

                        Differences from the baseline are paired: all models share the same bootstrap samples of the \
                        stimuli, or of whole stimulus groups if the splits were grouped. Intervals and p-values are \
                        Bonferroni-corrected for the number of pairs and regions compared. With one seed, a \
                        difference applies to that network only; with several, it applies to the training \
                        procedure. Use five or more seeds.""")
                .inputs(PREDICTIONS)
                .outputs(SUMMARY, COMPARISON, CHART, DIFFERENCES, LAYERS, TRAINING)
                .keywords("statistics", "bootstrap", "baseline", "seeds", "significance", "confidence interval")
                .view("Models by region")
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) {
        if (configuration.getSpecs(PREDICTIONS).isEmpty()) {
            throw new InputException("Connect the predictions of Neural Predictivity.");
        }
        for (PortSpec spec : configuration.getSpecs(PREDICTIONS)) {
            if (spec instanceof TableSpec table) {
                ComparisonDataset.ColumnIndices.of(table);
            }
        }
        configuration.declareOutput(SUMMARY, SUMMARY_SPEC);
        configuration.declareOutput(COMPARISON, COMPARISON_SPEC);
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        Blas.preload();
        Chart.preload();
        List<ComparisonDataset> datasets = ComparisonDataset.read(
                execution.getAll(PREDICTIONS), execution.getProgress().createSubrange(0, 0.4));
        String baseline = selectBaseline(datasets, settings, execution);
        boolean allPairs = settings.pairs() == Pairs.ALL;
        List<ModelScore> modelScores = new ArrayList<>();
        List<ModelDifference> differences = new ArrayList<>();
        for (int i = 0; i < datasets.size(); i++) {
            List<ModelScore> datasetScores = ModelScore.estimateAll(
                    datasets.get(i),
                    settings.resamples(),
                    execution
                            .getProgress()
                            .createSubrange(0.4 + 0.6 * i / datasets.size(), 0.4 + 0.6 * (i + 1) / datasets.size()));
            modelScores.addAll(datasetScores);
            differences.addAll(ModelDifference.estimateAll(datasetScores, baseline, allPairs));
        }
        int comparisonCount = differences.size();
        writeSummary(modelScores, settings.confidence(), execution);
        writeComparison(differences, settings.confidence(), execution);
        if (modelScores.stream()
                .anyMatch(modelScore -> modelScore.getSeedCount() == 2 || modelScore.getSeedCount() == 3)) {
            execution.warn(
                    "Two or three seeds give a poor estimate of the variance between seeds, so the intervals are wide."
                            + " Use five or more.");
        }

        String confidenceLevel =
                BigDecimal.valueOf(settings.confidence()).movePointRight(2).toPlainString() + "%";
        String resamplingUnit = describeResamplingUnit(datasets);
        String errorSources = describeErrorSources(resamplingUnit, modelScores);
        ComparisonCharts charts = new ComparisonCharts(
                datasets.stream()
                        .map(dataset -> toRegionResult(dataset, modelScores, differences, settings.confidence()))
                        .toList(),
                errorSources);
        Picture models = Picture.ofEncoded(charts.createModelsChart().toPng());
        execution.set(CHART, models);
        Chart differencesChart = allPairs
                ? charts.createPairsChart(confidenceLevel)
                : charts.createDifferencesChart(baseline, confidenceLevel);
        execution.set(DIFFERENCES, Picture.ofEncoded(differencesChart.toPng()));
        execution.set(LAYERS, Picture.ofEncoded(charts.createLayersChart().toPng()));
        execution.set(TRAINING, Picture.ofEncoded(charts.createTrainingChart().toPng()));
        execution.recordMethod("Each model was compared with " + (allPairs ? "every other" : baseline)
                + " at the layer selected on the"
                + " training data of each split. Standard errors cover " + errorSources + ": the " + resamplingUnit
                + " were resampled " + settings.resamples()
                + " times, identically for all models and without refitting. The "
                + confidenceLevel
                + " intervals scale each source of error by its own quantile of Student's t, and those of the"
                + " differences were Bonferroni-corrected for " + ProseFormat.formatCount(comparisonCount, "comparison")
                + ".");
    }

    /** What the bootstrap draws with replacement, as a plural noun phrase. */
    private static String describeResamplingUnit(List<ComparisonDataset> datasets) {
        if (datasets.stream().noneMatch(dataset -> dataset.grouped)) {
            return "stimuli";
        }
        return datasets.stream().allMatch(dataset -> dataset.grouped)
                ? "stimulus groups"
                : "stimuli or (in regions with grouped splits) stimulus groups";
    }

    private static String describeErrorSources(String resamplingUnit, List<ModelScore> modelScores) {
        if (modelScores.stream().noneMatch(modelScore -> modelScore.getSeedCount() > 1)) {
            return resamplingUnit + " (one seed per model)";
        }
        return modelScores.stream().allMatch(modelScore -> modelScore.getSeedCount() > 1)
                ? resamplingUnit + " and seeds"
                : resamplingUnit + " and (where a model has several) seeds";
    }

    private static ComparisonCharts.RegionResult toRegionResult(
            ComparisonDataset dataset,
            List<ModelScore> modelScores,
            List<ModelDifference> differences,
            double confidence) {
        return new ComparisonCharts.RegionResult(
                dataset.region,
                dataset.method,
                dataset.ceiling,
                dataset.simulated,
                modelScores.stream()
                        .filter(modelScore -> modelScore.dataset().equals(dataset))
                        .map(ModelScore::toChartResult)
                        .toList(),
                differences.stream()
                        .filter(difference -> difference.model().dataset().equals(dataset))
                        .map(difference -> new ComparisonCharts.Difference(
                                difference.model().model(),
                                difference.baseline().model(),
                                difference.estimate().getValue(),
                                difference.estimate().getMargin(confidence, differences.size())))
                        .toList());
    }

    private static String selectBaseline(List<ComparisonDataset> datasets, Settings settings, Execution execution) {
        List<String> models = datasets.stream()
                .flatMap(dataset -> dataset.predictions.getModels().stream())
                .distinct()
                .toList();
        if (models.isEmpty()) {
            throw new InputException("The predictions tables have no rows. Check any filter before this node.");
        }
        String baseline = settings.baseline();
        if (baseline.isEmpty()) {
            baseline = models.contains(NetworkModel.UNTRAINED) ? NetworkModel.UNTRAINED : models.get(0);
        }
        if (settings.pairs() == Pairs.ALL) {
            return baseline;
        }
        if (!models.contains(baseline)) {
            throw new InputException("No model is named '" + baseline + "'. Choose the baseline from among "
                    + ProseFormat.formatList(models, 20) + ".");
        }
        for (ComparisonDataset dataset : datasets) {
            if (!dataset.predictions.getModels().contains(baseline)) {
                execution.warn("No differences are computed for region " + dataset.region + " and method "
                        + dataset.method + ", because the baseline " + baseline + " was not scored there.");
            }
        }
        return baseline;
    }

    private static void writeSummary(List<ModelScore> modelScores, double confidence, Execution execution)
            throws IOException {
        TableWriter summary = execution.createTableWriter(SUMMARY, SUMMARY_SPEC);
        for (ModelScore modelScore : modelScores) {
            ComparisonDataset dataset = modelScore.dataset();
            Estimate score = modelScore.replicates().estimateMean();
            double margin = score.getMargin(confidence, 1);
            summary.addRow(
                    modelScore.model(),
                    dataset.predictions.getModalLayer(modelScore.model()),
                    dataset.region,
                    dataset.method,
                    score.getValue(),
                    score.getStandardError(),
                    score.getValue() - margin,
                    score.getValue() + margin,
                    dataset.ceiling,
                    PredictivityScore.computeCeiled(score.getValue(), dataset.ceiling),
                    modelScore.getSeedCount(),
                    dataset.simulated);
        }
    }

    private static void writeComparison(List<ModelDifference> differences, double confidence, Execution execution)
            throws IOException {
        TableWriter comparison = execution.createTableWriter(COMPARISON, COMPARISON_SPEC);
        for (ModelDifference difference : differences) {
            ComparisonDataset dataset = difference.model().dataset();
            Estimate estimate = difference.estimate();
            double margin = estimate.getMargin(confidence, differences.size());
            comparison.addRow(
                    difference.model().model(),
                    difference.baseline().model(),
                    dataset.region,
                    dataset.method,
                    estimate.getValue(),
                    estimate.getStandardError(),
                    estimate.getValue() - margin,
                    estimate.getValue() + margin,
                    estimate.getPValue(differences.size()),
                    Math.abs(estimate.getValue()) > margin,
                    differences.size(),
                    difference.model().getSeedCount(),
                    dataset.simulated);
        }
    }
}
