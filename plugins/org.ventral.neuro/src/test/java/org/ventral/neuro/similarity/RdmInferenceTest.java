package org.ventral.neuro.similarity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.neuro.ReferenceCase;
import org.ventral.neuro.comparison.Estimate;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.recordings.Trial;
import org.ventral.neuro.similarity.Crossnobis.NoiseCovariance;
import org.ventral.neuro.similarity.RdmBootstrap.Factors;

class RdmInferenceTest {
    private static final int STIMULUS_COUNT = 14;
    private static final JsonObject REFERENCE =
            JsonParser.parseString(ReferenceCase.readText("rsa.json")).getAsJsonObject();

    private static <T> T readExpected(String group, String key, Class<T> type) {
        return new Gson().fromJson(REFERENCE.getAsJsonObject(group).get(key), type);
    }

    private static List<Rdm> readRdms(String key) {
        return Arrays.stream(new Gson().fromJson(REFERENCE.get(key), double[][].class))
                .map(values -> new Rdm(STIMULUS_COUNT, values))
                .toList();
    }

    private static List<List<Trial>> createTrials(double[][][] responses) {
        return Arrays.stream(responses)
                .map(repetitions -> IntStream.range(0, repetitions.length)
                        .mapToObj(repetition -> new Trial(repetition, repetitions[repetition]))
                        .toList())
                .toList();
    }

    /** Evaluates the reference models on the samples that rsatoolbox drew. */
    private static RdmScores evaluateReference(RdmMetric metric, Factors factors) {
        int[][][] samples = readExpected(metric.name(), "samples", int[][][].class);
        return new RdmBootstrap(metric, factors, samples.length, 0)
                .evaluate(
                        readRdms("models"),
                        List.of(readRdms("subjects")),
                        index -> new RdmBootstrap.Sample(samples[index][0], new int[][] {samples[index][1]}),
                        STIMULUS_COUNT,
                        Progress.NONE)
                .getFirst();
    }

    private static double[] getErrors(RdmScores scores) {
        return IntStream.range(0, 3)
                .mapToDouble(model -> scores.estimateScore(model).getStandardError())
                .toArray();
    }

    private static double[][] addNoise(double[][] patterns, double deviation, Random random) {
        return Arrays.stream(patterns)
                .map(pattern -> Arrays.stream(pattern)
                        .map(value -> value + deviation * random.nextGaussian())
                        .toArray())
                .toArray(double[][]::new);
    }

    private static Rdm computeEuclideanRdm(double[][] patterns) {
        return Distance.EUCLIDEAN.computeRdm(RepresentationalGeometry.of(Matrix.of(patterns)));
    }

    @ParameterizedTest
    @EnumSource(names = {"CORRELATION", "EUCLIDEAN"})
    void distanceMatchesRsatoolbox(Distance distance) {
        int[] neuroids = IntStream.range(0, 7).toArray();
        Matrix means = Matrix.of(createTrials(readExpected("distances", "trials", double[][][].class)).stream()
                .map(trials -> Trial.computeMean(trials, neuroids))
                .toArray(double[][]::new));

        assertThat(distance.computeRdm(RepresentationalGeometry.of(means)).values())
                .containsExactly(readExpected("distances", distance.name(), double[].class), within(1e-10));
    }

    @ParameterizedTest
    @EnumSource
    void crossnobisMatchesRsatoolbox(NoiseCovariance noise) {
        Rdm rdm = Crossnobis.computeRdm(createTrials(readExpected("distances", "trials", double[][][].class)), noise);

        assertThat(rdm.values())
                .containsExactly(readExpected("distances", noise.name(), double[].class), within(1e-10));
    }

    @Test
    void crossnobisIsUnbiasedWithUnequalRepetitionCounts() {
        Random random = new Random(1);
        double[][][] noise = IntStream.range(0, 60)
                .mapToObj(stimulus -> addNoise(new double[2 + stimulus % 4][200], 1, random))
                .toArray(double[][][]::new);

        // The Euclidean distance between these means is about 0.6.
        assertThat(Arrays.stream(Crossnobis.computeRdm(createTrials(noise), NoiseCovariance.IDENTITY)
                                .values())
                        .average()
                        .orElseThrow())
                .isCloseTo(0, within(0.02));
    }

    @Test
    void crossnobisRejectsANeuroidWithoutNoise() {
        double[][][] responses = {{{1, 2}, {1, 3}}, {{2, 5}, {2, 4}}};

        assertThatThrownBy(() -> Crossnobis.computeRdm(createTrials(responses), NoiseCovariance.DIAGONAL))
                .hasMessageContaining("noise variance is 0");
    }

    @ParameterizedTest
    @EnumSource
    void similaritiesAndCeilingsMatchRsatoolbox(RdmMetric metric) {
        RdmScores scores = evaluateReference(metric, Factors.BOTH);
        double[][] expected = readExpected(metric.name(), "similarities", double[][].class);
        RdmCeiling ceiling = RdmCeiling.ofSubjects(readRdms("subjects"), metric);

        for (int model = 0; model < expected.length; model++) {
            for (int subject = 0; subject < expected[model].length; subject++) {
                assertThat(scores.getSubjectScore(model, subject)).isCloseTo(expected[model][subject], within(1e-10));
            }
        }
        assertThat(new double[] {ceiling.low(), ceiling.high()})
                .containsExactly(readExpected(metric.name(), "ceiling", double[].class), within(1e-10));
    }

    @ParameterizedTest
    @EnumSource
    void bootstrapMatchesRsatoolboxOnTheSameSamples(RdmMetric metric) {
        RdmScores scores = evaluateReference(metric, Factors.BOTH);
        double[][] expectedP = readExpected(metric.name(), "p", double[][].class);

        assertThat(getErrors(scores))
                .containsExactly(readExpected(metric.name(), "errors", double[].class), within(1e-10));
        assertThat(getErrors(evaluateReference(metric, Factors.SUBJECTS)))
                .containsExactly(readExpected(metric.name(), "subject_errors", double[].class), within(1e-10));
        assertThat(getErrors(evaluateReference(metric, Factors.STIMULI)))
                .containsExactly(readExpected(metric.name(), "stimulus_errors", double[].class), within(1e-10));
        for (int model = 0; model < 3; model++) {
            Estimate score = scores.estimateScore(model);
            assertThat(score.getValue() + score.getMargin(0.95, 1))
                    .isCloseTo(readExpected(metric.name(), "high", double[].class)[model], within(1e-8));
            assertThat(scores.estimateDifference(model, (model + 1) % 3).getPValue(1))
                    .isCloseTo(expectedP[model][(model + 1) % 3], within(1e-8));
        }
    }

    @Test
    void threadCountChangesNoResultAndCopiesWidenTheInterval() {
        RdmBootstrap bootstrap = new RdmBootstrap(RdmMetric.SPEARMAN, Factors.STIMULI, 300, 1);
        int[] doubled = IntStream.range(0, 2 * STIMULUS_COUNT).map(i -> i / 2).toArray();
        List<Rdm> models =
                readRdms("models").stream().map(rdm -> rdm.select(doubled)).toList();
        List<List<Rdm>> regions =
                List.of(List.of(readRdms("subjects").getFirst().select(doubled)));
        double[] grouped = getErrors(
                bootstrap.evaluate(models, regions, doubled, Progress.NONE).getFirst());

        try (var _ = ParallelExecutor.limitThreads(1)) {
            assertThat(getErrors(bootstrap
                            .evaluate(models, regions, doubled, Progress.NONE)
                            .getFirst()))
                    .containsExactly(grouped);
        }
        int[] ungrouped = IntStream.range(0, doubled.length).toArray();
        assertThat(getErrors(bootstrap
                        .evaluate(models, regions, ungrouped, Progress.NONE)
                        .getFirst())[1])
                .isLessThan(grouped[1]);
    }

    @ParameterizedTest
    @EnumSource
    void splitHalfCeilingPredictsAReplicationAndTheTrueRdm(RdmMetric metric) {
        Random random = new Random(2);
        double[][] signal = Matrix.of(addNoise(new double[80][4], 0.5, random))
                .multiply(Matrix.of(addNoise(new double[4][60], 1, random)))
                .toArray();
        double halfDeviation = 2;
        Rdm measured = computeEuclideanRdm(addNoise(signal, halfDeviation / Math.sqrt(2), random));
        Rdm replication = computeEuclideanRdm(addNoise(signal, halfDeviation / Math.sqrt(2), random));

        RdmCeiling ceiling = RdmCeiling.ofSplitHalves(
                metric.compare(
                        computeEuclideanRdm(addNoise(signal, halfDeviation, random)),
                        computeEuclideanRdm(addNoise(signal, halfDeviation, random))),
                metric);

        assertThat(ceiling.low()).isCloseTo(metric.compare(measured, replication), within(0.1));
        assertThat(ceiling.high()).isCloseTo(metric.compare(measured, computeEuclideanRdm(signal)), within(0.1));
    }
}
