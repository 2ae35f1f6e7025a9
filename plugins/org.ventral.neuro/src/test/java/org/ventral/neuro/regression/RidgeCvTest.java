package org.ventral.neuro.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.neuro.Fixtures.fitSplit;
import static org.ventral.neuro.Fixtures.sampleGaussian;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.neuro.Fixtures.FitResult;
import org.ventral.neuro.Fixtures.KernelForm;
import org.ventral.neuro.ReferenceCase;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.score.Correlations;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.Split;

class RidgeCvTest {
    /** Makes any region count as large. */
    private static final long MANY_TARGETS = 1L << 40;

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({
        "wide, false, false",
        "wide, true, false",
        "tall, false, false",
        "tall, true, false",
        "wide, true, true",
        "tall, false, true"
    })
    void theFitDoesNotDependOnTheFeaturesUnit(String name, boolean perNeuroid, boolean isLarge) {
        ReferenceCase reference = ReferenceCase.of(name);
        Matrix responses = reference.region().responses();
        Split split = reference.splits().getFirst();
        Matrix measured = responses.selectRows(split.test());
        FitResult expected = fitRidgeCv(perNeuroid, isLarge, reference.features(), responses, split);

        for (double scale : new double[] {1e-12, 1e-4, 1e4, 1e12}) {
            FitResult actual =
                    fitRidgeCv(perNeuroid, isLarge, reference.features().copy().scale(scale), responses, split);

            assertThat(Correlations.correlateColumns(actual.predicted(), measured))
                    .containsExactly(Correlations.correlateColumns(expected.predicted(), measured), within(0.02));
            assertThat(Correlations.computeMedian(actual.fit().alphas())
                            / (scale * scale)
                            / Correlations.computeMedian(expected.fit().alphas()))
                    .isBetween(0.75, 1.33);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 60})
    void thePenaltyIsThatOfRefittingWithoutEachGroupOfCopies(int featureCount) {
        int groupCount = 20;
        int[] groups = IntStream.range(0, groupCount)
                .flatMap(group -> IntStream.generate(() -> group).limit(1 + group % 4))
                .toArray();
        Matrix distinct = sampleGaussian(groupCount, featureCount, random);
        Matrix features = distinct.selectRows(groups);
        Matrix responses = distinct.multiply(sampleGaussian(featureCount, 5, random))
                .add(Math.sqrt(featureCount), sampleGaussian(groupCount, 5, random))
                .selectRows(groups)
                .add(0.1, sampleGaussian(groups.length, 5, random));
        CopyGroups copies = CopyGroups.of(IntStream.of(groups).boxed().toList());
        int[] all = IntStream.range(0, groups.length).toArray();
        List<Split> folds = IntStream.range(0, groupCount)
                .mapToObj(group -> new Split(
                        IntStream.of(all).filter(i -> groups[i] != group).toArray(),
                        IntStream.of(all).filter(i -> groups[i] == group).toArray()))
                .toList();
        KernelForm form = chooseForm(features);
        double expected = Arrays.stream(PenaltySearch.ALPHAS)
                .boxed()
                .min(Comparator.comparingDouble(alpha -> folds.stream()
                        .map(fold -> fitSplit(new Ridge(alpha), form, features, responses, fold)
                                .predicted()
                                .add(-1, responses.selectRows(fold.test())))
                        .mapToDouble(errors -> errors.dot(errors))
                        .sum()))
                .orElseThrow();
        Split split = new Split(all, new int[] {0});

        FitResult exact = fitSplit(new RidgeCv(false), form, features, responses, split, copies, 5);
        FitResult estimated = fitSplit(new RidgeCv(false), form, features, responses, split, copies, MANY_TARGETS);

        assertThat(expected).isBetween(1.0, 1e4);
        assertThat(exact.fit().alphas()).containsOnly(expected);
        assertThat(estimated.fit().alphas()[0] / expected).isBetween(0.3, 3.3);
    }

    /** Leverages, signal strengths and the features' variances all differ, and the baseline is that of raw fMRI. */
    @ParameterizedTest
    @CsvSource({"40, true", "400, true", "40, false", "400, false"})
    void largeRegionsScoreNoLowerThanWithTheExactError(int featureCount, boolean perNeuroid) {
        int stimulusCount = 350;
        int neuroidCount = 600;
        Matrix features = sampleGaussian(stimulusCount, featureCount, random);
        IntStream.range(0, stimulusCount).forEach(i -> features.sliceRow(i).scale(Math.exp(random.nextGaussian() / 2)));
        IntStream.range(0, featureCount)
                .forEach(j -> features.sliceColumns(j, j + 1).scale(10 / Math.sqrt(j + 1.0)));
        Matrix responses = features.multiply(sampleGaussian(featureCount, neuroidCount, random));
        IntStream.range(0, neuroidCount)
                .forEach(j -> responses.sliceColumns(j, j + 1).scale(0.04 * j / neuroidCount));
        responses
                .add(1, sampleGaussian(stimulusCount, neuroidCount, random))
                .addToRows(1, Matrix.filled(neuroidCount, 1000));
        Split split = new Split(
                IntStream.range(0, 150).toArray(),
                IntStream.range(150, stimulusCount).toArray());
        Matrix measured = responses.selectRows(split.test());

        FitResult exact = fitRidgeCv(perNeuroid, false, features, responses, split);
        FitResult estimated = fitRidgeCv(perNeuroid, true, features, responses, split);

        double exactR = Correlations.computeMean(Correlations.correlateColumns(exact.predicted(), measured));
        assertThat(exact.fit().isPenaltyEstimated()).isFalse();
        assertThat(estimated.fit().isPenaltyEstimated()).isTrue();
        assertThat(exactR).isGreaterThan(0.2);
        assertThat(Correlations.computeMean(Correlations.correlateColumns(estimated.predicted(), measured)))
                .isBetween(exactR - 0.002, exactR + 0.01);
        int last = neuroidCount - 1;
        Matrix refitted = fitSplit(
                        new Ridge(estimated.fit().alphas()[last]), chooseForm(features), features, responses, split)
                .predicted();
        assertThat(estimated.predicted().transpose().getRow(last))
                .containsExactly(refitted.transpose().getRow(last), within(2e-3));
    }

    private static FitResult fitRidgeCv(
            boolean perNeuroid, boolean isLarge, Matrix features, Matrix responses, Split split) {
        return fitSplit(
                new RidgeCv(perNeuroid),
                chooseForm(features),
                features,
                responses,
                split,
                CopyGroups.none(responses.getRowCount()),
                isLarge ? MANY_TARGETS : responses.getColumnCount());
    }

    private static KernelForm chooseForm(Matrix features) {
        return features.getColumnCount() < features.getRowCount() ? KernelForm.PRIMAL : KernelForm.DUAL;
    }
}
