package org.ventral.neuro.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.Matrix;

/**
 * The learned graph and the baseline graphs, evaluated on the test stimuli.
 *
 * @param results with the learned graph's first
 * @param majorityAccuracy of predicting the majority class
 * @param rawAccuracy of the same classifier on the measured components
 */
public record GraphComparison(List<Result> results, double majorityAccuracy, double rawAccuracy) {
    /**
     * One method's metrics under the common refit. Correlations and errors are means over regions.
     *
     * @param reward on the reward stimuli
     * @param correlation pooled over a region's neuroids and the test stimuli
     * @param error the mean squared error of the standardised neuroids
     * @param gap {@code error} minus that of the learned graph
     * @param gapError the standard error of {@code gap} over the test stimuli
     * @param accuracy of classifying the test stimuli from their predicted responses
     */
    public record Result(
            GraphMethod method,
            UndirectedGraph graph,
            double reward,
            double correlation,
            double error,
            double gap,
            double gapError,
            double accuracy) {}

    /** @param errors for each test stimulus */
    private record TestMetrics(double correlation, double[] errors, double accuracy) {}

    public static GraphComparison of(
            RegionDataset regions,
            LearnedGraph learned,
            GraphTrainingConfig config,
            LdaClassifier classifier,
            Progress progress) {
        progress.report(0, "running the baseline methods");
        RidgeRefit refit = new RidgeRefit(
                regions,
                learned.computeFeatures(),
                learned.getCandidates().adjustEdgeCost(config.edgeCost()),
                progress);
        Map<GraphMethod, UndirectedGraph> graphs = estimateGraphs(regions, learned.getGraph(), refit, config.seed());
        Map<UndirectedGraph, TestMetrics> metricsByGraph = new HashMap<>();
        List<Result> results = new ArrayList<>();
        graphs.forEach((method, graph) -> {
            progress.report((1 + (double) results.size() / graphs.size()) / 2, "testing each method's graph");
            TestMetrics metrics =
                    metricsByGraph.computeIfAbsent(graph, key -> evaluateGraph(regions, key, refit, classifier));
            double[] learnedErrors =
                    metricsByGraph.getOrDefault(learned.getGraph(), metrics).errors();
            double[] gaps = new double[learnedErrors.length];
            Arrays.setAll(gaps, s -> metrics.errors()[s] - learnedErrors[s]);
            double gap = computeMean(gaps);
            double variance = computeMean(Arrays.stream(gaps)
                    .map(value -> (value - gap) * (value - gap))
                    .toArray());
            results.add(new Result(
                    method,
                    graph,
                    refit.computeReward(graph),
                    metrics.correlation(),
                    computeMean(metrics.errors()),
                    gap,
                    Math.sqrt(variance / (gaps.length - 1)),
                    metrics.accuracy()));
        });
        return new GraphComparison(
                results, classifier.computeMajorityAccuracy(), classifier.computeAccuracy(refit.getTargets()));
    }

    private static Map<GraphMethod, UndirectedGraph> estimateGraphs(
            RegionDataset regions, UndirectedGraph learned, RidgeRefit refit, int seed) {
        int regionCount = regions.getRegionCount();
        GraphBaselines baselines = new GraphBaselines(regions, refit);
        Map<GraphMethod, UndirectedGraph> graphs = new EnumMap<>(GraphMethod.class);
        if (regionCount <= GraphBaselines.MAX_EXHAUSTIVE_REGION_COUNT) {
            graphs.put(GraphMethod.EXHAUSTIVE, baselines.searchExhaustively());
        }
        graphs.put(GraphMethod.LEARNED, learned);
        graphs.put(GraphMethod.EMPTY, UndirectedGraph.of(regionCount, pair -> false));
        graphs.put(GraphMethod.FULL, UndirectedGraph.of(regionCount, pair -> true));
        graphs.put(
                GraphMethod.RANDOM,
                UndirectedGraph.sampleUniform(regionCount, learned.getEdgeCount(), new Random(seed)));
        graphs.put(GraphMethod.CORRELATION, baselines.thresholdCorrelation());
        graphs.put(GraphMethod.PARTIAL_CORRELATION, baselines.thresholdPartialCorrelation());
        return graphs;
    }

    private static TestMetrics evaluateGraph(
            RegionDataset regions, UndirectedGraph graph, RidgeRefit refit, LdaClassifier classifier) {
        int regionCount = regions.getRegionCount();
        int componentCount = regions.getComponentCount();
        int[] stimuli = IntStream.range(
                        regions.getTrainingCount(), regions.getStimuli().size())
                .toArray();
        List<Matrix> predictions =
                ParallelExecutor.map(regionCount, target -> refit.predict(target, graph.getNeighbors(target)));
        Matrix allPredictions = Matrix.zeros(regions.getStimuli().size(), regionCount * componentCount);
        double correlation = 0;
        double[] errors = new double[stimuli.length];
        for (int target = 0; target < regionCount; target++) {
            PrincipalComponents region = regions.getComponents(target);
            Matrix predicted = predictions.get(target);
            Matrix measured = refit.getTargets().sliceColumns(target * componentCount, (target + 1) * componentCount);
            allPredictions
                    .sliceColumns(target * componentCount, (target + 1) * componentCount)
                    .transpose()
                    .assign(predicted.transpose());
            double products = 0;
            double squares = 0;
            for (int i = 0; i < stimuli.length; i++) {
                Matrix row = predicted.sliceRow(stimuli[i]);
                double product = row.dot(measured.sliceRow(stimuli[i]));
                double square = row.dot(row);
                errors[i] += region.getErrorScale()
                        * (region.getSumOfSquares(stimuli[i]) - 2 * product + square)
                        / regionCount;
                products += product;
                squares += square;
            }
            correlation +=
                    GraphObjective.computeCorrelation(products, squares, region.getSumOfSquares(stimuli)) / regionCount;
        }
        return new TestMetrics(correlation, errors, classifier.computeAccuracy(allPredictions));
    }

    private static double computeMean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }
}
