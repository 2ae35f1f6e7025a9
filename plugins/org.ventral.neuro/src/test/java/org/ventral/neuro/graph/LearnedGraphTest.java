package org.ventral.neuro.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Progress;
import org.ventral.neuro.graph.PlantedGraphData.CouplingModel;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.SymmetricSolver;
import org.ventral.neuro.split.CopyGroups;

class LearnedGraphTest {
    private static final GraphTrainingConfig SINGLE_RESTART =
            new GraphTrainingConfig(100, 32, 0.01, 0.1, 0.014, 16, 5, 1, 0);

    private static RegionDataset createDataset(PlantedGraphData data) {
        return new RegionDataset(
                data.recordings(), CopyGroups.none(data.recordings().stimuli().size()), 10, 0, Progress.NONE);
    }

    private static Map<GraphMethod, GraphComparison.Result> compareMethods(PlantedGraphData data) {
        RegionDataset regions = createDataset(data);
        LdaClassifier unlabeled = new LdaClassifier(
                regions, Collections.nCopies(regions.getStimuli().size(), ""));
        return GraphComparison.of(
                        regions,
                        new LearnedGraph(regions, SINGLE_RESTART, Progress.NONE),
                        SINGLE_RESTART,
                        unlabeled,
                        Progress.NONE)
                .results()
                .stream()
                .collect(Collectors.toMap(GraphComparison.Result::method, result -> result));
    }

    @ParameterizedTest
    @CsvSource({"MARKOV, 7, 8", "NOISY, 7, 8", "DRIVEN, 7, 8", "SHARED, 12, 14", "MARKOV, 7, 0"})
    void recoversAPlantedGraph(CouplingModel kind, int regions, int edgeCount) {
        PlantedGraphData data = PlantedGraphData.of(kind, regions, edgeCount, 1750, 50);

        assertThat(new LearnedGraph(createDataset(data), SINGLE_RESTART, Progress.NONE)
                        .getGraph()
                        .computeF1(data.graph()))
                .isGreaterThan(0.85);
    }

    @Test
    void recoversTheGraphOfAnAtlasAfterScreening() {
        PlantedGraphData data = PlantedGraphData.of(CouplingModel.MARKOV, 100, 120, 1750, 50);

        LearnedGraph learned = new LearnedGraph(createDataset(data), SINGLE_RESTART, Progress.NONE);

        assertThat(learned.getGraph().computeF1(data.graph())).isGreaterThan(0.9);
        assertThat(learned.getCandidateCount()).isLessThan(200);
        assertThat(learned.isCandidateLimitReached()).isFalse();
    }

    @Test
    void screeningKeepsQuadraticEdgesAndObeysItsLimit() {
        PlantedGraphData data = PlantedGraphData.of(CouplingModel.SQUARED, 30, 30, 1750, 50);
        CandidatePairs sparse = CandidatePairs.screen(createDataset(data), 5, 0);
        CandidatePairs dense = CandidatePairs.screen(
                createDataset(PlantedGraphData.of(CouplingModel.SHARED, 80, 400, 1750, 50)), 4, 0);

        assertThat(IntStream.range(0, sparse.getCount())
                        .map(sparse::getPair)
                        .filter(data.graph()::hasEdge)
                        .count())
                .isEqualTo(30);
        assertThat(dense.getCount()).isEqualTo(4 * 80);
        assertThat(dense.isTruncated()).isTrue();
    }

    @Test
    void sharedInverseEqualsASeparateFitOfEachRegion() {
        Matrix values = Matrix.of(
                PlantedGraphData.of(CouplingModel.MARKOV, new int[] {5, 5, 5}, 2, 50, 50).recordings().trials().stream()
                        .map(trials -> trials.getFirst().responses())
                        .toArray(double[][]::new));
        Matrix features = values.sliceColumns(0, 9);
        Matrix gram = features.transpose().computeGram();
        Matrix cross = features.transpose().multiply(values.sliceColumns(9, 15));
        // Three regions of three features and two targets, with the first feature of each excluded.
        double[] penalties = {1e9, 2, 2, 1e9, 2, 2, 1e9, 2, 2};
        int[] others = {1, 2, 7, 8};

        Matrix weights = FullGraphRidge.solve(gram, cross, penalties, 1e9, 3);

        double[] expected = SymmetricSolver.solve(gram.select(others, others), 2, cross.select(others, new int[] {3}))
                .transpose()
                .getRow(0);
        assertThat(weights.getRow(3))
                .containsExactly(
                        new double[] {0, expected[0], expected[1], 0, 0, 0, 0, expected[2], expected[3]},
                        within(1e-10));
    }

    @Test
    void recoversQuadraticEdgesThatCorrelationMisses() {
        PlantedGraphData data = PlantedGraphData.of(CouplingModel.SQUARED, 7, 8, 1750, 50);

        Map<GraphMethod, GraphComparison.Result> results = compareMethods(data);

        assertThat(results.get(GraphMethod.LEARNED).graph().computeF1(data.graph()))
                .isGreaterThan(0.85);
        assertThat(results.get(GraphMethod.EMPTY).gap())
                .isGreaterThan(5 * results.get(GraphMethod.EMPTY).gapError());
        assertThat(results.get(GraphMethod.CORRELATION).graph().computeF1(data.graph()))
                .isLessThan(0.8);
    }

    @Test
    void baselinesRecoverLinearEdgesAndExhaustiveSearchMaximizesTheReward() {
        PlantedGraphData data = PlantedGraphData.of(CouplingModel.SHARED, 5, 4, 1000, 50);

        Map<GraphMethod, GraphComparison.Result> results = compareMethods(data);

        for (GraphMethod method :
                List.of(GraphMethod.CORRELATION, GraphMethod.PARTIAL_CORRELATION, GraphMethod.EXHAUSTIVE)) {
            assertThat(results.get(method).graph()).isEqualTo(data.graph());
        }
        assertThat(results.values())
                .allMatch(result ->
                        result.reward() <= results.get(GraphMethod.EXHAUSTIVE).reward());
        assertThat(results.get(GraphMethod.EMPTY).error()).isCloseTo(1, within(0.1));
    }

    @Test
    void trainingIsIndependentOfTestStimuli() {
        PlantedGraphData data = PlantedGraphData.of(CouplingModel.SHARED, 3, 1, 200, 50);
        RegionDataset regions = createDataset(data);
        List<List<GraphEpisodeMetrics>> before = new LearnedGraph(regions, SINGLE_RESTART, Progress.NONE).getHistory();

        for (String id : regions.getStimuli().subList(regions.getTrainingCount(), 200)) {
            Arrays.fill(getResponses(data, data.recordings().stimuli().indexOf(id)), 9);
        }

        assertThat(new LearnedGraph(createDataset(data), SINGLE_RESTART, Progress.NONE).getHistory())
                .isEqualTo(before);
    }

    @Test
    void metricsAreFiniteWithOutliersAndSingleVoxelRegions() {
        PlantedGraphData data = PlantedGraphData.of(CouplingModel.DRIVEN, new int[] {1, 1, 2, 30, 30}, 4, 300, 50);
        IntStream.range(0, 3).forEach(stimulus -> Arrays.fill(getResponses(data, stimulus), 300));

        assertThat(compareMethods(data).values())
                .allMatch(result -> Double.isFinite(result.error() + result.correlation() + result.gapError()));
    }

    private static double[] getResponses(PlantedGraphData data, int stimulus) {
        return data.recordings().trials().get(stimulus).get(0).responses();
    }
}
