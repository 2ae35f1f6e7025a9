package org.ventral.nodes.brain;

import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.table.BrainSchemas;
import org.ventral.neuro.linear.Blas;
import org.ventral.neuro.linear.CpuEngine;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.neuro.recordings.TimeSpan;
import org.ventral.neuro.score.EvaluationPlan;
import org.ventral.neuro.score.Predictivity;
import org.ventral.neuro.score.PredictivityScore;
import org.ventral.neuro.score.RegionBenchmark;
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
import org.ventral.node.api.TableWriter;
import org.ventral.report.chart.Chart;

/** Scores every layer against every region. */
public final class NeuralPredictivity implements Node<PredictivitySettings> {
    public static final Port<Table> ACTIVATIONS =
            Port.ofTable("activations", "The layers of one or more models, with their rows in any order.");
    public static final Port<Table> RECORDINGS = Port.ofTable(
            "recordings",
            "`stimulus_id`, optionally `repetition`, and a number column for each neuroid, named like `V4:12`, or"
                    + " the reader's vector column for each region. With `time_start` and `time_end`, each time bin is scored.");
    public static final Port<Table> SCORES =
            Port.ofTable(BrainSchemas.SCORES.getName(), "A row for each model, layer and region.");
    public static final Port<Table> NEUROID_SCORES = Port.ofTable(
            BrainSchemas.NEUROID_SCORES.getName(), "Each neuroid's mean r over the splits, and its own ceiling.");
    public static final Port<Table> PREDICTIONS = Port.ofTable(
            BrainSchemas.PREDICTIONS.getName(),
            "The predicted and measured responses to each held-out stimulus, for Model Comparison.");
    public static final Port<Table> BEST_LAYERS = Port.ofTable(
            BrainSchemas.BEST_LAYERS.getName(),
            "Each model's score in each region, with the layer chosen inside the training data.");
    public static final Port<Picture> CHART =
            Port.ofPicture("chart", "The scores by layer, or over time, for each region.");

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "NeuralPredictivity",
                        "Neural Predictivity",
                        NodeDeclaration.Category.ANALYSIS,
                        "Measures how well each layer of a model predicts recorded neurons.",
                        """
                        Fits a linear regression from each layer to each region's neuroids, and correlates its predictions \
                        with the responses to held-out stimuli. `raw` is the median r over neuroids, averaged over \
                        splits. With the defaults it is Brain-Score's number, split for split, unless an image has \
                        several ids: such copies are kept on one side of every split.

                        `ceiling` is the reliability of the scored responses, and needs repeated trials. `ceiled` \
                        is raw² / ceiling, as Brain-Score has it since 2026; `ceiled_before_2026` is (raw / ceiling)², \
                        as in most papers. `low` and `high` bound a 95% interval from resampling stimuli, and \
                        `shuffled` is the score with the responses permuted over the stimuli.

                        To report one score for a model, take it from `best_layers`. The highest row of `scores` has \
                        a selection bias, because it is selected on the test stimuli.

                        Recordings with time bins are scored in every bin or sliding window, with each layer's \
                        peak latency. Recordings with subjects get a row for each subject, and one for the group. \
                        `permutations` adds a significance test of each neuroid.

                        Rows are matched by `stimulus_id`. Stimuli that only one table has, and neuroids that are \
                        constant or lack responses, are excluded and named in a warning.""")
                .inputs(ACTIVATIONS, RECORDINGS)
                .outputs(SCORES, NEUROID_SCORES, PREDICTIONS, BEST_LAYERS, CHART)
                .keywords("Brain-Score", "encoding model", "PLS", "ridge", "noise ceiling")
                .citations("Schrimpf M, Kubilius J, et al. (2018). Brain-Score: Which artificial neural network for"
                        + " object recognition is most brain-like? bioRxiv 407007.")
                .view("Scores")
                .cpuIntensive()
                .build();
    }

    @Override
    public Class<PredictivitySettings> getSettingsType() {
        return PredictivitySettings.class;
    }

    @Override
    public void configure(PredictivitySettings settings, Configuration configuration) {
        configuration.findTableSpec(ACTIVATIONS).ifPresent(ActivationTable::checkSpec);
        configuration
                .findTableSpec(RECORDINGS)
                .ifPresent(spec -> LoadedRecordings.checkSpec(
                        spec,
                        settings.regions(),
                        settings.neuroids(),
                        Stream.concat(
                                        SplitStrategy.of(settings, spec).getColumns().stream(),
                                        Stream.of(settings.getSubjectColumn()).filter(SplitStrategy::namesColumn))
                                .toList()));
        configuration.declareOutput(SCORES, ScoreTables.SCORES);
        configuration.declareOutput(NEUROID_SCORES, ScoreTables.NEUROID_SCORES);
        configuration.declareOutput(PREDICTIONS, ScoreTables.PREDICTIONS);
        configuration.declareOutput(BEST_LAYERS, ScoreTables.BEST_LAYERS);
    }

    @Override
    public void execute(PredictivitySettings settings, Execution execution) throws IOException {
        Blas.preload();
        Chart.preload();
        SplitStrategy splitStrategy =
                SplitStrategy.of(settings, execution.get(RECORDINGS).spec());
        try (MatrixEngine engine = new CpuEngine();
                VectorStore store = new VectorStore(execution.createTemporaryDirectory())) {
            LoadedRecordings table = LoadedRecordings.read(
                    execution.get(RECORDINGS),
                    settings.regions(),
                    settings.neuroids(),
                    splitStrategy.getColumns(),
                    settings.getSubjectColumn(),
                    execution);
            table.reportNeuroidColumns(execution);
            List<TimeSpan> windows = settings.createWindows(table.getBins());
            ActivationTable activations = new ActivationTable(execution.get(ACTIVATIONS), table, execution);
            PredictivityScorer scorer = activations.consumeLayers(first -> {
                var recordings = new MatchedRecordings(
                        table,
                        first.stimuli(),
                        settings.reliability(),
                        splitStrategy.getScoredStimuli(table),
                        windows,
                        execution);
                CopyGroups copies = settings.detectCopies()
                        ? activations.findCopies(first.stimuli())
                        : CopyGroups.none(first.stimuli().length);
                Map<IntBuffer, EvaluationPlan> plans = new HashMap<>();
                List<RegionBenchmark> benchmarks = new ArrayList<>();
                for (RegionResponses region : recordings.getRegions()) {
                    EvaluationPlan plan = plans.computeIfAbsent(
                            IntBuffer.wrap(region.stimuli()),
                            key -> EvaluationPlan.of(
                                    splitStrategy.createDesign(recordings, region, copies.select(region.stimuli())),
                                    !first.isOnlyLayer()));
                    benchmarks.add(new RegionBenchmark(region, plan, Math.max(1, windows.size()), store));
                }
                return new PredictivityScorer(
                        recordings,
                        new Predictivity(benchmarks, settings.createRegression()),
                        engine,
                        settings.permutationCount(),
                        table.isSimulated());
            });
            List<ScoreRow.WithPeak> scores = ScoreRow.summarize(
                    scorer.getEntries().stream()
                            .map(entry ->
                                    ScoreRow.of(entry, List.of(entry.layer().name()), entry.score()))
                            .toList(),
                    true,
                    settings.splitSeed());
            writeTables(scorer, scores, splitStrategy, settings, execution);
            reportWarnings(scorer, execution);
            PredictivityMethods.describeRun(settings, splitStrategy, scorer, execution);
            Picture chart = Picture.ofEncoded(ScoreChart.of(scores).toPng());
            execution.set(CHART, chart);
        }
    }

    private static void writeTables(
            PredictivityScorer scorer,
            List<ScoreRow.WithPeak> scoreRows,
            SplitStrategy splitStrategy,
            PredictivitySettings settings,
            Execution execution)
            throws IOException {
        ScoreTables tables = new ScoreTables(SettingField.toKey(settings.method()));
        TableWriter scores = execution.createTableWriter(SCORES, ScoreTables.SCORES);
        TableWriter neuroids = execution.createTableWriter(NEUROID_SCORES, ScoreTables.NEUROID_SCORES);
        TableWriter predictions = execution.createTableWriter(PREDICTIONS, ScoreTables.PREDICTIONS);
        TableWriter best = execution.createTableWriter(BEST_LAYERS, ScoreTables.BEST_LAYERS);
        scoreRows.forEach(row -> tables.addScore(scores, row));
        scorer.getEntries().forEach(entry -> tables.addNeuroids(neuroids, entry, settings.falseDiscoveryRate()));
        List<ScoreRow> bestRows = new ArrayList<>();
        MatchedRecordings recordings = scorer.getRecordings();
        for (PredictivityScorer.LayerSelection selection : scorer.selectLayers()) {
            PredictivityScorer.Entry first = selection.entries().get(0);
            bestRows.add(ScoreRow.of(
                    first, selection.best().layers(), selection.best().score()));
            tables.addPredictions(
                    predictions,
                    selection,
                    recordings.getIds(first.getRegion()),
                    splitStrategy.getGroups(
                            recordings,
                            first.getRegion(),
                            first.benchmark().getPlan().design().copies()));
        }
        ScoreRow.summarize(bestRows, false, settings.splitSeed()).forEach(row -> tables.addBestLayer(best, row));
    }

    /** A region with several time windows is judged by its best: responses before the stimulus have no signal. */
    private static void reportWarnings(PredictivityScorer scorer, Execution execution) {
        Map<String, Double> ceilings = new LinkedHashMap<>();
        for (RegionResponses region : scorer.getRecordings().getRegions()) {
            ceilings.merge(
                    region.key().withTime(null).formatLabel(),
                    region.ceiling().getValue(),
                    (best, next) -> best.isNaN() || next > best ? next : best);
        }
        List<String> regionsWithoutCeiling = ceilings.entrySet().stream()
                .filter(entry -> entry.getValue().isNaN())
                .map(Map.Entry::getKey)
                .toList();
        if (!regionsWithoutCeiling.isEmpty()) {
            execution.warn("No ceiling and no ceiled score for " + ExclusionWarnings.formatNames(regionsWithoutCeiling)
                    + ": the recordings have too few repetitions.");
        }
        ceilings.forEach((region, ceiling) -> {
            if (ceiling < PredictivityScore.LOW_CEILING) {
                execution.warn(String.format(
                        Locale.ROOT,
                        "The ceiling of %s is only %.2f, so its ceiled scores are mostly noise.",
                        region,
                        ceiling));
            }
        });
        List<String> constantLayers = scorer.getEntries().stream()
                .filter(entry -> Double.isNaN(entry.score().getRaw()))
                .map(entry -> entry.layer()
                        + (entry.getRegion().key().time() == null
                                ? ""
                                : " in " + entry.getRegion().name()))
                .distinct()
                .toList();
        if (!constantLayers.isEmpty()) {
            execution.warn("No score for " + ExclusionWarnings.formatNames(constantLayers)
                    + ", whose predictions are the same for all stimuli.");
        }
        long aboveCeilingCount = scorer.getEntries().stream()
                .filter(entry -> entry.getRegion().key().time() == null
                        || entry.score().ceiling() >= PredictivityScore.LOW_CEILING)
                .filter(entry -> PredictivityScore.computeCeiled(
                                entry.score().getRaw(), entry.score().ceiling())
                        > 1)
                .count();
        if (aboveCeilingCount > 0) {
            execution.warn(
                    aboveCeilingCount + " of the ceiled scores are above 1, so the ceiling is an underestimate.");
        }
    }
}
