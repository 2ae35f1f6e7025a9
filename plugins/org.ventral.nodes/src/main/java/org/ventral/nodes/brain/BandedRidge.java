package org.ventral.nodes.brain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.table.VarianceSchemas;
import org.ventral.neuro.banded.BandSearch;
import org.ventral.neuro.banded.BandedRegression;
import org.ventral.neuro.banded.ExplainedVariance;
import org.ventral.neuro.comparison.Estimate;
import org.ventral.neuro.linear.Blas;
import org.ventral.neuro.linear.CpuEngine;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;
import org.ventral.node.api.SettingField;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.nodes.brain.BandedRidgeRun.RegionResult;
import org.ventral.nodes.brain.FeatureSpaces.LabelledComponent;
import org.ventral.report.chart.Chart;
import org.ventral.report.figure.VarianceChart;

/** Fits all layers jointly, and attributes the explained variance to layers and models. */
public final class BandedRidge implements Node<BandedRidgeSettings> {
    public static final Port<Table> ACTIVATIONS = NeuralPredictivity.ACTIVATIONS;
    public static final Port<Table> RECORDINGS =
            Port.ofTable("recordings", "As for Neural Predictivity. Any time bins are averaged.");
    public static final Port<Table> VARIANCE = Port.ofTable(
            VarianceSchemas.VARIANCE.getName(),
            "For each region: the total R², each layer's share, and the partition between models.");
    public static final Port<Table> NEUROID_VARIANCE =
            Port.ofTable(VarianceSchemas.NEUROID_VARIANCE.getName(), "The same components for each neuroid.");
    public static final Port<Picture> CHART = Port.ofPicture("chart", "The shares and the partition in each region.");

    private static final TableSpec VARIANCE_SPEC = TableSpec.of(VarianceSchemas.VARIANCE);
    private static final TableSpec NEUROID_SPEC = TableSpec.of(VarianceSchemas.NEUROID_VARIANCE);

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "BandedRidge",
                        "Banded Ridge",
                        NodeDeclaration.Category.ANALYSIS,
                        "Fits several feature spaces jointly, and partitions the variance that they explain.",
                        """
                        Every layer of the activations is a feature space. One ridge regression uses all of them, \
                        with a penalty for each space and neuroid that is chosen on the training stimuli. `r2` is \
                        the variance explained on held-out stimuli: the `total`, and each layer's `share` of it.

                        Two or three models, or two or three layers of one model, are also fitted in every \
                        combination. That gives what each explains `alone`, what is `unique` to it, and what is \
                        `shared`. Splits and copies are treated as in Neural Predictivity.""")
                .inputs(ACTIVATIONS, RECORDINGS)
                .outputs(VARIANCE, NEUROID_VARIANCE, CHART)
                .keywords("variance partitioning", "himalaya", "voxelwise", "encoding model", "feature spaces")
                .citations(
                        "Nunez-Elizalde AO, Huth AG, Gallant JL (2019). Voxelwise encoding models with non-spherical"
                                + " multivariate normal priors. NeuroImage 197:482-492.",
                        "Dupré la Tour T, Eickenberg M, Nunez-Elizalde AO, Gallant JL (2022). Feature-space selection"
                                + " with banded ridge regression. NeuroImage 264:119728.")
                .view("Variance")
                .cpuIntensive()
                .build();
    }

    @Override
    public Class<BandedRidgeSettings> getSettingsType() {
        return BandedRidgeSettings.class;
    }

    @Override
    public void configure(BandedRidgeSettings settings, Configuration configuration) {
        configuration.findTableSpec(ACTIVATIONS).ifPresent(ActivationTable::checkSpec);
        configuration
                .findTableSpec(RECORDINGS)
                .ifPresent(spec -> LoadedRecordings.checkSpec(
                        spec,
                        settings.regions(),
                        settings.neuroids(),
                        Stream.concat(
                                        SplitStrategy.of(settings, spec).getColumns().stream(),
                                        Stream.of(settings.subject()).filter(SplitStrategy::namesColumn))
                                .toList()));
        configuration.declareOutput(VARIANCE, VARIANCE_SPEC);
        configuration.declareOutput(NEUROID_VARIANCE, NEUROID_SPEC);
    }

    @Override
    public void execute(BandedRidgeSettings settings, Execution execution) throws IOException {
        Blas.preload();
        Chart.preload();
        SplitStrategy splits =
                SplitStrategy.of(settings, execution.get(RECORDINGS).spec());
        LoadedRecordings table = LoadedRecordings.read(
                execution.get(RECORDINGS),
                settings.regions(),
                settings.neuroids(),
                splits.getColumns(),
                settings.subject(),
                execution);
        table.reportNeuroidColumns(execution);
        try (MatrixEngine engine = new CpuEngine();
                BandedRegression regression = new BandedRegression(engine)) {
            ActivationTable activations = new ActivationTable(execution.get(ACTIVATIONS), table, execution);
            BandedRidgeRun run = activations.consumeLayers(first -> new BandedRidgeRun(
                    new MatchedRecordings(
                            table, first.stimuli(), settings.reliability(), splits.getScoredStimuli(table), execution),
                    splits,
                    settings.detectCopies()
                            ? activations.findCopies(first.stimuli())
                            : CopyGroups.none(first.stimuli().length),
                    regression));
            BandSearch search =
                    BandSearch.create(run.getSpaces().getGroups(), settings.candidateCount(), settings.splitSeed());
            List<RegionResult> results = run.evaluate(search, execution.getProgress());
            writeResults(run.getSpaces(), results, table.isSimulated() || run.hasSimulatedActivations(), execution);
            describeRun(run, search, splits, results, execution);
        }
    }

    private static void writeResults(
            FeatureSpaces spaces, List<RegionResult> results, boolean simulated, Execution execution)
            throws IOException {
        TableWriter regionRows = execution.createTableWriter(VARIANCE, VARIANCE_SPEC);
        TableWriter neuroidRows = execution.createTableWriter(NEUROID_VARIANCE, NEUROID_SPEC);
        List<VarianceChart.ComponentBar> bars = new ArrayList<>();
        for (RegionResult result : results) {
            RegionResponses region = result.region();
            String name = region.key().region();
            String subject =
                    region.key().subject().isEmpty() ? null : region.key().subject();
            double ceiling = IntStream.range(0, region.neuroids().size())
                    .mapToDouble(region.ceiling()::getReliability)
                    .filter(Double::isFinite)
                    .average()
                    .orElse(Double.NaN);
            for (LabelledComponent labels : spaces.listComponents()) {
                String kind = SettingField.toKey(labels.kind());
                ExplainedVariance.Component component = labels.selector().apply(result.variance());
                Estimate mean = result.variance()
                        .estimateMean(
                                component,
                                result.design().groups(),
                                result.design().seed());
                double margin = mean.getMargin(0.95, 1);
                regionRows.addRow(
                        name,
                        subject,
                        kind,
                        labels.model(),
                        labels.layer(),
                        mean.getValue(),
                        mean.getStandardError(),
                        mean.getValue() - margin,
                        mean.getValue() + margin,
                        ceiling,
                        region.stimuli().length,
                        region.neuroids().size(),
                        simulated);
                double[] values = result.variance().computeNeuroidValues(component);
                for (int neuroid = 0; neuroid < values.length; neuroid++) {
                    neuroidRows.addRow(
                            name,
                            subject,
                            kind,
                            labels.model(),
                            labels.layer(),
                            region.neuroids().get(neuroid),
                            values[neuroid],
                            simulated);
                }
                bars.add(new VarianceChart.ComponentBar(
                        region.name(), labels.kind(), labels.model(), labels.layer(), mean.getValue(), margin));
            }
        }
        Picture chart = Picture.ofEncoded(VarianceChart.of(bars, simulated).toPng());
        execution.set(CHART, chart);
    }

    private static void describeRun(
            BandedRidgeRun run,
            BandSearch search,
            SplitStrategy splits,
            List<RegionResult> results,
            Execution execution) {
        MatchedRecordings recordings = run.getRecordings();
        execution.recordMethod("Trial-averaged responses were predicted from " + search.getSpaceCount()
                + " feature spaces by banded ridge regression, on "
                + results.stream()
                        .map(result -> splits.describeSplits(recordings, result.region()))
                        .distinct()
                        .collect(Collectors.joining(" or "))
                + ". Each neuroid chose among " + search.candidates().size() + " weightings of the spaces by"
                + " leave-one-out error on the training stimuli, with the overall penalty from generalised"
                + " cross-validation. Held-out R² was pooled over splits, divided among the spaces by the product"
                + " measure and averaged over neuroids, with 95% intervals from resampling the stimuli.");
        if (run.getSpaces().getGroupCount() > 1) {
            execution.recordMethod("The variance was partitioned by fitting every combination separately.");
        } else if (search.getSpaceCount() == 1) {
            execution.warn("The activations have one layer, so there is nothing to partition. Add layers or models.");
        } else {
            execution.printResult("Only shares were computed. A partition needs two or three models, or two or three"
                    + " layers of one model.");
        }
        CopyReport copies = new CopyReport();
        results.forEach(result -> copies.addDesign(result.design(), recordings.getIds(result.region())));
        copies.recordCopies(splits, execution);
    }
}
