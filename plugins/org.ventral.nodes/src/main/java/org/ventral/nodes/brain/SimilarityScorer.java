package org.ventral.nodes.brain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.table.BrainSchemas;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.neuro.similarity.RepresentationalGeometry;
import org.ventral.neuro.similarity.SimilarityEvaluator;
import org.ventral.neuro.similarity.SimilarityMetric;
import org.ventral.neuro.similarity.SimilarityMetrics;
import org.ventral.neuro.split.LabelOrder;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.report.chart.Chart;
import org.ventral.report.figure.DissimilarityChart;

/**
 * Compares each layer with all regions, and retains subsampled dissimilarity matrices of the first layers for the
 * figure.
 */
final class SimilarityScorer implements Consumer<ActivationTable.LayerActivations> {
    static final TableSpec SPEC = new TableSpec(BrainSchemas.SIMILARITY.getColumnsForMetrics(
            SimilarityMetrics.ALL.stream().map(SimilarityMetric::getColumnName).toList()));

    private static final int MAX_PLOTTED_STIMULUS_COUNT = 200;
    static final int MAX_PLOTTED_LAYER_COUNT = 12;

    /** A region, with the indices of its plotted stimuli. */
    private record Target(RegionResponses region, RepresentationalGeometry geometry, int[] plotted) {}

    private final List<Target> targets = new ArrayList<>();
    private final Map<LayerId, double[][]> plotted = new LinkedHashMap<>();
    private final SimilarityEvaluator evaluator;
    private final TableWriter writer;
    private final boolean simulatedRecordings;
    private final String sortColumn;
    private boolean simulated;
    private int layerCount;

    /** @param sortColumn the column by which to sort the stimuli in the figure; empty to sort by id */
    SimilarityScorer(MatchedRecordings recordings, String sortColumn, boolean simulated, TableWriter writer) {
        this.writer = writer;
        this.sortColumn = sortColumn;
        this.simulatedRecordings = simulated;
        for (RegionResponses region : recordings.getRegions()) {
            int stimulusCount = region.stimuli().length;
            if (stimulusCount < SimilarityMetrics.getMinStimulusCount()) {
                throw new InputException("Region " + region.name() + " has only " + stimulusCount
                        + " stimuli with activations. Similarity needs " + SimilarityMetrics.getMinStimulusCount()
                        + ".");
            }
            SimilarityEvaluator.checkMemoryLimit(
                    stimulusCount, recordings.getRegions().size());
            RepresentationalGeometry geometry = RepresentationalGeometry.of(region.responses());
            List<String> labels =
                    sortColumn.isEmpty() ? recordings.getIds(region) : recordings.getLabels(region, sortColumn);
            targets.add(new Target(region, geometry, sampleEvenly(labels)));
        }
        evaluator = new SimilarityEvaluator(
                SimilarityMetrics.ALL, targets.stream().map(Target::geometry).toList());
    }

    @Override
    public void accept(ActivationTable.LayerActivations activations) {
        FeatureSource features = activations.features();
        RepresentationalGeometry fullGeometry = RepresentationalGeometry.of(features, activations.progress());
        simulated |= simulatedRecordings || activations.simulated();
        int[] stimuli = new int[0];
        RepresentationalGeometry geometry = fullGeometry;
        IntFunction<double[]> similarities = null;
        for (int regionIndex = 0; regionIndex < targets.size(); regionIndex++) {
            Target target = targets.get(regionIndex);
            activations.progress().checkCancelled();
            if (similarities == null || !Arrays.equals(stimuli, target.region.stimuli())) {
                stimuli = target.region.stimuli();
                geometry = stimuli.length == features.getStimulusCount() ? fullGeometry : fullGeometry.select(stimuli);
                similarities = evaluator.prepareLayer(geometry);
            }
            LayerId.ModelId model = activations.layer().model();
            List<@Nullable Object> cells = new ArrayList<>(Arrays.<@Nullable Object>asList(
                    model.name(),
                    model.seed(),
                    model.step(),
                    activations.layer().name(),
                    target.region.name()));
            Arrays.stream(similarities.apply(regionIndex)).forEach(cells::add);
            cells.addAll(Arrays.<@Nullable Object>asList(
                    formatFlags(geometry, target.geometry),
                    stimuli.length,
                    target.geometry.featureCount(),
                    features.getFeatureCount(),
                    simulatedRecordings || activations.simulated(),
                    model.hash()));
            writer.addRow(cells.toArray());
        }
        if (layerCount++ < MAX_PLOTTED_LAYER_COUNT) {
            Target first = targets.get(0);
            int[] plottedStimuli = IntStream.of(first.plotted)
                    .map(i -> first.region.stimuli()[i])
                    .toArray();
            plotted.put(activations.layer(), fullGeometry.select(plottedStimuli).computeDissimilarities());
        }
    }

    Chart createChart() {
        List<DissimilarityChart.TitledMatrix> regions = targets.stream()
                .map(target -> new DissimilarityChart.TitledMatrix(
                        target.region.name(),
                        target.geometry.select(target.plotted).computeDissimilarities()))
                .toList();
        List<LayerId.ModelId> models =
                plotted.keySet().stream().map(LayerId::model).toList();
        List<DissimilarityChart.TitledMatrix> layers = new ArrayList<>();
        plotted.forEach((layer, values) -> layers.add(
                new DissimilarityChart.TitledMatrix(layer.model().formatLabel(models) + ": " + layer.name(), values)));
        int stimulusCount = targets.stream()
                .mapToInt(target -> target.region.stimuli().length)
                .max()
                .orElse(0);
        return DissimilarityChart.of(
                DissimilarityChart.Quantity.CORRELATION,
                regions,
                layers,
                layerCount,
                sortColumn.isEmpty() ? "id" : sortColumn,
                stimulusCount,
                simulated);
    }

    /** The indices of the stimuli to plot, sorted by their {@code labels}. */
    static int[] sampleEvenly(List<String> labels) {
        List<Integer> sorted = IntStream.range(0, labels.size())
                .boxed()
                .sorted(Comparator.comparing(labels::get, LabelOrder.createComparator(labels)))
                .toList();
        int count = Math.min(MAX_PLOTTED_STIMULUS_COUNT, sorted.size());
        return IntStream.range(0, count)
                .map(i -> sorted.get(i * sorted.size() / count))
                .toArray();
    }

    private static String formatFlags(RepresentationalGeometry layer, RepresentationalGeometry region) {
        List<String> flags = new ArrayList<>();
        if (layer.countConstantPatterns() > 0) {
            flags.add("flat activation patterns: " + layer.countConstantPatterns());
        }
        if (region.countConstantPatterns() > 0) {
            flags.add("flat response patterns: " + region.countConstantPatterns());
        }
        return String.join("; ", flags);
    }
}
