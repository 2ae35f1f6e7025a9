package org.ventral.nodes.brain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.neuro.regression.LinearKernel;
import org.ventral.neuro.score.BestLayer;
import org.ventral.neuro.score.Predictivity;
import org.ventral.neuro.score.PredictivityScore;
import org.ventral.neuro.score.RegionBenchmark;
import org.ventral.neuro.score.RegionResponses;

/** Accumulates the scores of each layer against all regions. */
final class PredictivityScorer implements Consumer<ActivationTable.LayerActivations> {
    /**
     * One layer against one region, subject and time window.
     *
     * @param predicted for each split, its test stimuli by neuroids
     */
    record Entry(
            LayerId layer,
            RegionBenchmark benchmark,
            PredictivityScore score,
            NeuroidSignificance significance,
            int featureCount,
            boolean simulated,
            List<FeatureSource> predicted) {
        RegionResponses getRegion() {
            return benchmark.getRegion();
        }
    }

    /** All the layers of one model against one region, and the choice among them. */
    record LayerSelection(List<Entry> entries, BestLayer best) {}

    private final MatchedRecordings recordings;
    private final Predictivity predictivity;
    private final MatrixEngine engine;
    private final int permutationCount;
    private final boolean simulated;
    private final List<Entry> entries = new ArrayList<>();

    PredictivityScorer(
            MatchedRecordings recordings,
            Predictivity predictivity,
            MatrixEngine engine,
            int permutationCount,
            boolean simulated) {
        this.recordings = recordings;
        this.predictivity = predictivity;
        this.engine = engine;
        this.permutationCount = permutationCount;
        this.simulated = simulated;
    }

    @Override
    public void accept(ActivationTable.LayerActivations activations) {
        int featureCount = activations.features().getFeatureCount();
        // For the progress bar: the fits take about as long as the Gram matrix of 5,000 features and two for each
        // target.
        double targetCount = getBenchmarks().stream()
                .mapToInt(benchmark -> benchmark.getRegion().neuroids().size())
                .sum();
        double gramFraction = featureCount / (featureCount + 5000 + 2 * targetCount);
        Progress progress = activations.progress();
        List<RegionBenchmark.Result> results;
        try (LinearKernel kernel =
                LinearKernel.of(activations.features(), engine, progress.createSubrange(0, gramFraction))) {
            results = predictivity.scoreLayer(kernel, progress.createSubrange(gramFraction, 1));
        }
        List<NeuroidSignificance> tests =
                NeuroidSignificance.test(getBenchmarks(), results, permutationCount, progress.createSubrange(1, 1));
        for (int i = 0; i < results.size(); i++) {
            entries.add(new Entry(
                    activations.layer(),
                    getBenchmarks().get(i),
                    results.get(i).score(),
                    tests.get(i),
                    featureCount,
                    simulated || activations.simulated(),
                    results.get(i).predicted()));
        }
    }

    MatchedRecordings getRecordings() {
        return recordings;
    }

    List<RegionBenchmark> getBenchmarks() {
        return predictivity.benchmarks();
    }

    List<Entry> getEntries() {
        return entries;
    }

    List<LayerSelection> selectLayers() {
        record Key(LayerId.ModelId model, RegionKey region) {}
        Map<Key, List<Entry>> groups = new LinkedHashMap<>();
        for (Entry entry : entries) {
            groups.computeIfAbsent(
                            new Key(entry.layer.model(), entry.getRegion().key()), key -> new ArrayList<>())
                    .add(entry);
        }
        return groups.values().stream().map(PredictivityScorer::selectLayer).toList();
    }

    private static LayerSelection selectLayer(List<Entry> layers) {
        if (layers.size() > 1 && !layers.get(0).benchmark.getPlan().canChooseLayer()) {
            throw new InputException("Region " + layers.get(0).getRegion().name() + " has too few training stimuli or"
                    + " groups to choose a layer on. Add stimuli, or score one layer at a time.");
        }
        Map<String, PredictivityScore> scores = new LinkedHashMap<>();
        layers.forEach(entry -> scores.put(entry.layer.name(), entry.score));
        return new LayerSelection(layers, BestLayer.select(scores));
    }
}
