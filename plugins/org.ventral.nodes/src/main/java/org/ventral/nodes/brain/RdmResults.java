package org.ventral.nodes.brain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.neuro.comparison.Estimate;
import org.ventral.neuro.similarity.Distance;
import org.ventral.neuro.similarity.Rdm;
import org.ventral.neuro.similarity.RdmCeiling;
import org.ventral.node.api.TableWriter;
import org.ventral.nodes.brain.RdmScorer.LayerRdm;
import org.ventral.nodes.brain.RdmScorer.RegionScores;
import org.ventral.report.chart.Chart;
import org.ventral.report.figure.DissimilarityChart;
import org.ventral.report.figure.DissimilarityChart.TitledMatrix;
import org.ventral.report.figure.SimilarityChart;

/** The tables and figures of {@link RdmComparison}. */
record RdmResults(
        RdmSettings settings, List<LayerRdm> layers, List<RegionScores> regions, boolean simulatedRecordings) {
    private static final double CONFIDENCE = 0.95;

    private record PairedTest(int layer, int otherLayer, Estimate difference, double p) {}

    void writeSimilarity(TableWriter rows) {
        for (int index = 0; index < layers.size(); index++) {
            LayerRdm layer = layers.get(index);
            for (RegionScores region : regions) {
                Estimate score = region.scores().estimateScore(index);
                RdmCeiling ceiling = region.region().ceiling();
                double margin = score.getMargin(CONFIDENCE, 1);
                double oneTail = score.getPValue(1) / 2;
                addRow(
                        rows,
                        layer,
                        region,
                        score.getValue(),
                        score.getStandardError(),
                        score.getValue() - margin,
                        score.getValue() + margin,
                        ceiling.low(),
                        ceiling.high(),
                        score.getValue() > 0 ? oneTail : 1 - oneTail,
                        region.scores().estimateExcess(index, ceiling.low()).getPValue(1),
                        settings.metric().name().toLowerCase(Locale.ROOT),
                        settings.distance().name().toLowerCase(Locale.ROOT),
                        formatFlags(layer),
                        region.region().stimuli().length,
                        region.region().subjects().size(),
                        layer.featureCount(),
                        isSimulated(layer),
                        layer.layer().model().hash());
            }
        }
    }

    void writeSubjects(TableWriter rows) {
        for (int index = 0; index < layers.size(); index++) {
            for (RegionScores region : regions) {
                List<String> subjects = region.region().subjects();
                for (int subject = 0; subject < subjects.size(); subject++) {
                    double score = region.scores().getSubjectScore(index, subject);
                    addRow(
                            rows,
                            layers.get(index),
                            region,
                            subjects.get(subject),
                            score,
                            isSimulated(layers.get(index)));
                }
            }
        }
    }

    /** The pairs of a region are one family for Holm's correction, and are written in ascending order of p. */
    void writeTests(TableWriter rows) {
        for (RegionScores region : regions) {
            List<PairedTest> tests = testPairs(region);
            double adjusted = 0;
            for (int rank = 0; rank < tests.size(); rank++) {
                PairedTest test = tests.get(rank);
                LayerRdm other = layers.get(test.otherLayer);
                double margin = test.difference.getMargin(CONFIDENCE, 1);
                adjusted = Math.min(1, Math.max(adjusted, (tests.size() - rank) * test.p));
                addRow(
                        rows,
                        layers.get(test.layer),
                        region,
                        other.layer().model().name(),
                        other.layer().model().seed(),
                        other.layer().model().step(),
                        other.layer().name(),
                        region.scores().estimateScore(test.layer).getValue(),
                        test.difference.getValue(),
                        test.difference.getStandardError(),
                        test.difference.getValue() - margin,
                        test.difference.getValue() + margin,
                        test.p,
                        adjusted,
                        adjusted < 1 - CONFIDENCE,
                        isSimulated(layers.get(test.layer)) || isSimulated(other));
            }
        }
    }

    Chart createSimilarityChart() {
        List<SimilarityChart.LayerSimilarity> bars = new ArrayList<>();
        for (RegionScores region : regions) {
            for (int index = 0; index < layers.size(); index++) {
                Estimate score = region.scores().estimateScore(index);
                bars.add(new SimilarityChart.LayerSimilarity(
                        formatModel(index),
                        layers.get(index).layer().name(),
                        region.region().name(),
                        score.getValue(),
                        score.getMargin(CONFIDENCE, 1),
                        region.region().ceiling().low(),
                        region.region().ceiling().high()));
            }
        }
        return SimilarityChart.of(bars, settings.metric().getAxisLabel(), isSimulated());
    }

    /** @param labels of the stimuli that have activations, by which to sort them */
    Chart createDissimilarityChart(List<String> labels, String sortKey) {
        List<TitledMatrix> regionMatrices = new ArrayList<>();
        for (RegionScores scores : regions) {
            RegionRdms region = scores.region();
            int[] plotted = selectPlotted(region, labels);
            List<Rdm> rdms =
                    region.rdms().stream().map(rdm -> rdm.select(plotted)).toList();
            double[] means = new double[rdms.get(0).values().length];
            rdms.forEach(rdm -> Arrays.setAll(means, pair -> means[pair] + rdm.values()[pair] / rdms.size()));
            regionMatrices.add(new TitledMatrix(region.name(), new Rdm(plotted.length, means).toArray()));
        }
        RegionRdms first = regions.get(0).region();
        int[] plotted = IntStream.of(selectPlotted(first, labels))
                .map(i -> first.stimuli()[i])
                .toArray();
        List<TitledMatrix> layerMatrices = IntStream.range(
                        0, Math.min(layers.size(), SimilarityScorer.MAX_PLOTTED_LAYER_COUNT))
                .mapToObj(index -> new TitledMatrix(
                        formatModel(index) + ": " + layers.get(index).layer().name(),
                        layers.get(index).rdm().select(plotted).toArray()))
                .toList();
        Distance layerDistance = settings.distance() == Distance.CROSSNOBIS ? Distance.EUCLIDEAN : settings.distance();
        return DissimilarityChart.of(
                new DissimilarityChart.Quantity(
                        "Dissimilarity",
                        "The RDM (averaged over subjects; " + layerDistance.getDescription() + " for layers)"),
                regionMatrices,
                layerMatrices,
                layers.size(),
                sortKey,
                regions.stream()
                        .mapToInt(region -> region.region().stimuli().length)
                        .max()
                        .orElse(0),
                isSimulated());
    }

    private static int[] selectPlotted(RegionRdms region, List<String> labels) {
        return SimilarityScorer.sampleEvenly(
                IntStream.of(region.stimuli()).mapToObj(labels::get).toList());
    }

    private List<PairedTest> testPairs(RegionScores region) {
        List<PairedTest> tests = new ArrayList<>();
        for (int first = 0; first < layers.size(); first++) {
            for (int second = first + 1; second < layers.size(); second++) {
                boolean isFirstBetter =
                        region.scores().estimateDifference(first, second).getValue() >= 0;
                int better = isFirstBetter ? first : second;
                int worse = isFirstBetter ? second : first;
                Estimate difference = region.scores().estimateDifference(better, worse);
                tests.add(new PairedTest(better, worse, difference, difference.getPValue(1)));
            }
        }
        tests.removeIf(test -> Double.isNaN(test.p));
        tests.sort(Comparator.comparingDouble(PairedTest::p));
        return tests;
    }

    private String formatModel(int layerIndex) {
        return layers.get(layerIndex)
                .layer()
                .model()
                .formatLabel(layers.stream().map(layer -> layer.layer().model()).toList());
    }

    private boolean isSimulated() {
        return layers.stream().anyMatch(this::isSimulated);
    }

    private boolean isSimulated(LayerRdm layer) {
        return simulatedRecordings || layer.simulated();
    }

    private static String formatFlags(LayerRdm layer) {
        if (!layer.rdm().hasVariance()) {
            return "dead layer";
        }
        return layer.constantPatternCount() > 0 ? "flat activation patterns: " + layer.constantPatternCount() : "";
    }

    private static void addRow(TableWriter rows, LayerRdm layer, RegionScores region, @Nullable Object... values) {
        LayerId.ModelId model = layer.layer().model();
        List<@Nullable Object> cells = new ArrayList<>(Arrays.<@Nullable Object>asList(
                model.name(),
                model.seed(),
                model.step(),
                layer.layer().name(),
                region.region().name()));
        cells.addAll(Arrays.<@Nullable Object>asList(values));
        rows.addRow(cells.toArray());
    }
}
