package org.ventral.neuro.score;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.neuro.Fixtures;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.regression.Ridge;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.SplitDesign;
import org.ventral.neuro.split.Splitter;

class IntervalTest {
    private static final int STIMULUS_COUNT = 135;
    private static final int OBJECT_COUNT = 64;
    private static final int VIEW_COUNT = 8;
    private static final int FEATURE_COUNT = 10;
    private static final int NEUROID_COUNT = 9;
    private static final int EXPERIMENT_COUNT = 300;

    private final Random random = new Random(1);

    private Matrix sampleGaussian(int rowCount, int columnCount) {
        return Fixtures.sampleGaussian(rowCount, columnCount, random);
    }

    /** The same neuroids, recorded on new stimuli. */
    private PredictivityScore simulateExperiment(Matrix tuning, double signal) {
        Matrix features = sampleGaussian(STIMULUS_COUNT, FEATURE_COUNT);
        Matrix responses = sampleGaussian(STIMULUS_COUNT, NEUROID_COUNT).addProduct(signal, features, tuning);
        return computeScore(
                features,
                responses,
                SplitDesign.createRandom(new Splitter(10, 0.9, 1), CopyGroups.none(STIMULUS_COUNT)));
    }

    /** New objects, whose views share most of their features and of their responses. */
    private PredictivityScore simulateGroupedExperiment(Matrix tuning) {
        int[] objects = IntStream.range(0, OBJECT_COUNT * VIEW_COUNT)
                .map(i -> i / VIEW_COUNT)
                .toArray();
        Matrix features = sampleGaussian(OBJECT_COUNT, FEATURE_COUNT)
                .selectRows(objects)
                .add(0.3, sampleGaussian(objects.length, FEATURE_COUNT));
        Matrix responses = sampleGaussian(OBJECT_COUNT, NEUROID_COUNT)
                .selectRows(objects)
                .add(0.3, sampleGaussian(objects.length, NEUROID_COUNT))
                .addProduct(0.2, features, tuning);
        List<String> labels = IntStream.of(objects).mapToObj(Integer::toString).toList();
        return computeScore(
                features,
                responses,
                SplitDesign.createGrouped(new Splitter(10, 0.9, 1), labels, CopyGroups.none(labels.size())));
    }

    private static PredictivityScore computeScore(Matrix features, Matrix responses, SplitDesign design) {
        return Fixtures.scoreRegion(
                        new Ridge(1), Fixtures.KernelForm.PRIMAL, features, Fixtures.createRegion(responses), design)
                .score();
    }

    private static double computeCoverage(Supplier<PredictivityScore> experiment) {
        List<PredictivityScore> scores =
                Stream.generate(experiment).limit(EXPERIMENT_COUNT).toList();
        double truth =
                scores.stream().mapToDouble(PredictivityScore::getRaw).average().orElseThrow();
        return scores.stream()
                        .filter(score -> score.getLowerBound() < truth && truth < score.getUpperBound())
                        .count()
                / (double) EXPERIMENT_COUNT;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.2})
    void intervalsHaveNominalCoverage(double signal) {
        Matrix tuning = sampleGaussian(FEATURE_COUNT, NEUROID_COUNT);

        assertThat(computeCoverage(() -> simulateExperiment(tuning, signal))).isBetween(0.92, 0.98);
    }

    @Test
    void intervalsHaveNominalCoverageUnderGroupedSplits() {
        Matrix tuning = sampleGaussian(FEATURE_COUNT, NEUROID_COUNT);

        assertThat(computeCoverage(() -> simulateGroupedExperiment(tuning))).isBetween(0.92, 0.98);
    }
}
