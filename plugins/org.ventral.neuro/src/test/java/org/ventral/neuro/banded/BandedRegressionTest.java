package org.ventral.neuro.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.neuro.ReferenceCase;
import org.ventral.neuro.linear.CpuEngine;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.SplitDesign;

class BandedRegressionTest {
    private static final int[] THREE_GROUPS = {0, 1, 2};
    private static final ReferenceCase WIDE = ReferenceCase.of("wide");

    private static <T> T readExpected(String key, Class<T> type) {
        return new Gson()
                .fromJson(
                        JsonParser.parseString(ReferenceCase.readText("banded.json"))
                                .getAsJsonObject()
                                .get(key),
                        type);
    }

    /** Trains on the first {@code trainingCount} stimuli, and tests on the others. */
    private static ExplainedVariance evaluate(
            BandSearch search, List<Matrix> spaces, Matrix responses, int trainingCount, CopyGroups copies) {
        int[] stimuli = IntStream.range(0, responses.getRowCount()).toArray();
        SplitDesign design = SplitDesign.createFixed(
                IntStream.of(stimuli)
                        .mapToObj(i -> i < trainingCount ? "train" : "test")
                        .toList(),
                copies,
                1);
        try (CpuEngine engine = new CpuEngine()) {
            ExplainedVariance result;
            try (BandedRegression regression = new BandedRegression(engine)) {
                spaces.forEach(space -> regression.addFeatureSpace(FeatureSource.of(space), Progress.NONE));
                result = regression
                        .evaluate(search, stimuli, List.of(FeatureSource.of(responses)), design, Progress.NONE)
                        .getFirst();
            }
            assertThat(engine.getOpenMatrixCount()).isZero();
            return result;
        }
    }

    private static ExplainedVariance evaluateWide(BandSearch search, double firstSpaceScale) {
        Matrix features = WIDE.features();
        List<Matrix> spaces = List.of(
                features.sliceColumns(0, 10).copy().scale(firstSpaceScale),
                features.sliceColumns(10, 70),
                features.sliceColumns(70, 400));
        return evaluate(search, spaces, WIDE.region().responses(), 105, CopyGroups.none(135));
    }

    private static double computeMean(ExplainedVariance result, ExplainedVariance.Component component) {
        return Arrays.stream(result.computeNeuroidValues(component)).average().orElseThrow();
    }

    private static Matrix sampleNormal(int rowCount, int columnCount, Random random) {
        return Matrix.of(IntStream.range(0, rowCount)
                .mapToObj(_ -> IntStream.range(0, columnCount)
                        .mapToDouble(_ -> random.nextGaussian())
                        .toArray())
                .toArray(double[][]::new));
    }

    @Test
    void leaveOneOutChoiceAndSharesMatchHimalaya() {
        ExplainedVariance result = evaluateWide(
                new BandSearch(THREE_GROUPS, List.of(readExpected("candidates", double[][].class)), new double[] {0.5}),
                1);

        double[][] shares = readExpected("shares", double[][].class);
        for (int space = 0; space < 3; space++) {
            assertThat(result.computeNeuroidValues(result.selectShare(space)))
                    .containsExactly(shares[space], within(1e-5));
        }
        assertThat(result.computeNeuroidValues(result.selectFit(0b011)))
                .containsExactly(readExpected("first_two", double[].class), within(1e-5));
    }

    @Test
    void defaultSearchIsNoWorseThanHimalayasInAnyUnitAndOnAnyThreadCount() {
        BandSearch search = BandSearch.create(THREE_GROUPS, 20, 1);
        ExplainedVariance result = evaluateWide(search, 1);
        double total = computeMean(result, result.selectFit(0b111));

        assertThat(total)
                .isGreaterThan(Arrays.stream(readExpected("searched", double[].class))
                                .average()
                                .orElseThrow()
                        - 0.01);
        assertThat(computeMean(evaluateWide(search, 1e6), result.selectFit(0b111)))
                .isCloseTo(total, within(1e-5));
        try (var _ = ParallelExecutor.limitThreads(1)) {
            assertThat(computeMean(evaluateWide(search, 1), result.selectFit(0b111)))
                    .isEqualTo(total);
        }
    }

    @Test
    void partitionRecoversThePlantedParts() {
        Random random = new Random(1);
        Matrix signals = sampleNormal(1000, 5, random);
        // Signal 0 is unique to the first space, 1 is in the first two, 2 in all three, 3 unique to the third, and 4 in
        // none.
        int[] stimuli = IntStream.range(0, 1000).toArray();
        List<Matrix> spaces = List.of(
                signals.select(stimuli, new int[] {0, 1, 2}),
                signals.select(stimuli, new int[] {1, 2}),
                signals.select(stimuli, new int[] {2, 3}));
        double[] variances = {0.3, 0.2, 0.1, 0.15, 0.25};
        Matrix responses = signals.multiply(
                Matrix.of(Arrays.stream(variances).map(Math::sqrt).toArray()).transpose());

        ExplainedVariance result =
                evaluate(BandSearch.create(THREE_GROUPS, 1, 1), spaces, responses, 200, CopyGroups.none(1000));

        double[] parts = IntStream.rangeClosed(1, 7)
                .mapToDouble(mask -> computeMean(result, result.selectPartition(mask)))
                .toArray();
        double total = computeMean(result, result.selectFit(0b111));
        assertThat(parts).containsExactly(new double[] {0.3, 0, 0.2, 0.15, 0, 0, 0.1}, within(0.05));
        assertThat(Arrays.stream(parts).sum()).isCloseTo(total, within(1e-12));
        assertThat(IntStream.range(0, 3)
                        .mapToDouble(space -> computeMean(result, result.selectShare(space)))
                        .sum())
                .isCloseTo(total, within(1e-9));
        // The standard error of R² is about 2 R (1 - R²) / sqrt(n).
        assertThat(result.estimateMean(result.selectFit(0b111), stimuli, 1).getStandardError())
                .isCloseTo(2 * Math.sqrt(total) * (1 - total) / Math.sqrt(800), within(0.003));
    }

    @Test
    void copiesInTheTrainingSetAndAConstantSpaceChangeNothing() {
        Random random = new Random(2);
        Matrix features = sampleNormal(80, 100, random);
        Matrix responses = features.sliceColumns(0, 6).copy().add(1, sampleNormal(80, 6, random));
        int[] repeated =
                IntStream.range(0, 140).map(i -> i < 120 ? i / 2 : i - 60).toArray();
        ExplainedVariance single =
                evaluate(BandSearch.create(new int[] {0}, 1, 1), List.of(features), responses, 60, CopyGroups.none(80));

        ExplainedVariance copied = evaluate(
                BandSearch.create(new int[] {0, 1}, 1, 1),
                List.of(features.selectRows(repeated), Matrix.filled(140, 3).transpose()),
                responses.selectRows(repeated),
                120,
                CopyGroups.of(IntStream.of(repeated).boxed().toList()));

        assertThat(copied.computeNeuroidValues(copied.selectFit(0b01)))
                .containsExactly(single.computeNeuroidValues(single.selectFit(1)), within(1e-5));
        assertThat(copied.computeNeuroidValues(copied.selectFit(0b10))).containsOnly(0);
        assertThat(copied.computeNeuroidValues(copied.selectShare(1))).containsOnly(0);
    }
}
