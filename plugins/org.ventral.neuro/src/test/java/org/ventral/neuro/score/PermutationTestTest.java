package org.ventral.neuro.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.neuro.Fixtures.sampleGaussian;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Progress;
import org.ventral.neuro.Fixtures;
import org.ventral.neuro.Fixtures.KernelForm;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.regression.Ridge;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.SplitDesign;
import org.ventral.neuro.split.Splitter;

class PermutationTestTest {
    private static final int STIMULUS_COUNT = 160;
    private static final int NULL_COUNT = 2000;
    private static final int TUNED_COUNT = 100;

    /** With {@code viewCount} above 1, the views of an object share most of their features and of their noise. */
    @ParameterizedTest
    @CsvSource({
        "1, 0.5, 1, 10, 0.035",
        "10, 0.9, 1, 10, 0.005",
        "10, 0.9, 1, 300, 0.005",
        "50, 0.8, 1, 3, 0.005",
        "10, 0.8, 4, 10, 0.005"
    })
    void falsePositiveRateIsAtMostTheLevelAndTunedNeuroidsAreFound(
            int splitCount, double trainingFraction, int viewCount, int featureCount, double minRate) {
        Random random = new Random(1);
        int neuroidCount = NULL_COUNT + TUNED_COUNT;
        int[] objects =
                IntStream.range(0, STIMULUS_COUNT).map(i -> i / viewCount).toArray();
        Matrix features = sampleGaussian(STIMULUS_COUNT, featureCount, random)
                .selectRows(objects)
                .add(0.2, sampleGaussian(STIMULUS_COUNT, featureCount, random));
        Matrix responses = sampleGaussian(STIMULUS_COUNT, neuroidCount, random)
                .selectRows(objects)
                .add(0.2, sampleGaussian(STIMULUS_COUNT, neuroidCount, random));
        responses
                .sliceColumns(NULL_COUNT, neuroidCount)
                .addProduct(3, features, sampleGaussian(featureCount, TUNED_COUNT, random));
        SplitDesign design = SplitDesign.createGrouped(
                new Splitter(splitCount, trainingFraction, 1),
                IntStream.of(objects).mapToObj(Integer::toString).toList(),
                CopyGroups.none(STIMULUS_COUNT));
        RegionResponses region = Fixtures.createRegion(responses);
        RegionBenchmark.Result result = Fixtures.scoreRegion(new Ridge(10), KernelForm.DUAL, features, region, design);

        double[] p = new PermutationTest(design, 199).computePValues(result, region.means(), Progress.NONE);

        assertThat(Arrays.stream(p, 0, NULL_COUNT)
                                .filter(value -> value <= 0.05)
                                .count()
                        / (double) NULL_COUNT)
                .isBetween(minRate, 0.06);
        assertThat(Arrays.stream(p, NULL_COUNT, neuroidCount)
                        .filter(value -> value <= 0.05)
                        .count())
                .isGreaterThan(90);
        assertThat(Arrays.stream(p).min()).hasValue(1.0 / 200);
    }

    /** The expected values are those of SciPy's {@code false_discovery_control}. */
    @Test
    void adjustedPValuesFollowBenjaminiAndHochberg() {
        double[] adjusted = PermutationTest.adjustPValues(new double[] {0.04, 0.001, Double.NaN, 0.9, 0.03, 0.035});

        assertThat(adjusted[2]).isNaN();
        assertThat(Arrays.stream(adjusted).filter(Double::isFinite).toArray())
                .containsExactly(new double[] {0.05, 0.005, 0.9, 0.05, 0.05}, within(1e-15));
    }
}
