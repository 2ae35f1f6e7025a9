package org.ventral.neuro.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.neuro.ReferenceCase.computeMaxDifference;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ventral.neuro.Fixtures;
import org.ventral.neuro.Fixtures.KernelForm;
import org.ventral.neuro.ReferenceCase;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.regression.Pls;
import org.ventral.neuro.regression.Regression;
import org.ventral.neuro.regression.Ridge;
import org.ventral.neuro.regression.RidgeCv;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.SplitDesign;

/** Both forms of the kernel against Brain-Score and scikit-learn, on both reference cases. */
class PredictivityTest {
    private static final List<ReferenceCase> CASES = List.of(ReferenceCase.of("wide"), ReferenceCase.of("tall"));

    static Stream<Arguments> cases() {
        return CASES.stream()
                .flatMap(reference -> Stream.of(KernelForm.values())
                        .map(form -> Arguments.of(Named.of(reference.name(), reference), form)));
    }

    private static RegionBenchmark.Result computeScore(
            ReferenceCase reference, KernelForm form, Regression regression) {
        CopyGroups copies = CopyGroups.none(reference.features().getRowCount());
        SplitDesign design = new SplitDesign(reference.splits(), copies.getGroups(), copies, 1);
        return Fixtures.scoreRegion(regression, form, reference.features(), reference.region(), design);
    }

    private static double[][] collectBySplit(PredictivityScore score, Function<SplitScore, double[]> values) {
        return score.splits().stream().map(values).toArray(double[][]::new);
    }

    private static Stream<double[]> sortByStimulus(Matrix predicted, int[] test) {
        return IntStream.range(0, test.length)
                .boxed()
                .sorted(Comparator.comparing(i -> test[i]))
                .map(predicted::getRow);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void plsMatchesBrainScore(ReferenceCase reference, KernelForm form) {
        RegionBenchmark.Result result = computeScore(reference, form, new Pls(25));

        PredictivityScore score = result.score();
        Matrix responses = reference.region().responses();
        double[][] predicted = reference.splits().stream()
                .flatMap(split -> sortByStimulus(
                        Fixtures.fitSplit(new Pls(25), form, reference.features(), responses, split)
                                .predicted(),
                        split.test()))
                .toArray(double[][]::new);
        assertThat(computeMaxDifference(predicted, reference.readTable("pls_predictions", 2)))
                .isLessThan(1e-8);
        assertThat(computeMaxDifference(collectBySplit(score, SplitScore::r), reference.readTable("pls_r", 1)))
                .isLessThan(1e-9);
        assertThat(new double[] {
                    score.getRaw(),
                    score.getStandardError(),
                    score.ceiling(),
                    PredictivityScore.computeCeiled(score.getRaw(), score.ceiling()),
                    PredictivityScore.computeCeiledBefore2026(score.getRaw(), score.ceiling())
                })
                .containsExactly(
                        Stream.of("pls_raw", "pls_error", "ceiling", "ceiled_current", "ceiled_before_2026")
                                .mapToDouble(reference::getExpectedValue)
                                .toArray(),
                        within(1e-9));
        assertThat(computeMaxDifference(
                        reference.region().ceiling().reliabilities().toArray(double[][]::new),
                        reference.readTable("ceiling", 1)))
                .isLessThan(1e-9);
        assertThat(score.getShuffled()).isCloseTo(0, within(0.12));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void ridgeMatchesBrainScore(ReferenceCase reference, KernelForm form) {
        PredictivityScore score = computeScore(reference, form, new Ridge(1)).score();

        assertThat(computeMaxDifference(collectBySplit(score, SplitScore::r), reference.readTable("ridge_alpha1_r", 1)))
                .isLessThan(1e-9);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void ridgeCvChoosesScikitLearnsPenalties(ReferenceCase reference, KernelForm form) {
        PredictivityScore shared =
                computeScore(reference, form, new RidgeCv(false)).score();
        PredictivityScore perNeuroid =
                computeScore(reference, form, new RidgeCv(true)).score();

        assertThat(computeMaxDifference(
                        collectBySplit(shared, SplitScore::r), reference.readTable("ridgecv_shared_r", 1)))
                .isLessThan(1e-9);
        assertThat(collectBySplit(perNeuroid, split -> split.fit().alphas()))
                .isDeepEqualTo(reference.readTable("ridgecv_per_target_alpha", 1));
        assertThat(computeMaxDifference(
                        collectBySplit(perNeuroid, SplitScore::r), reference.readTable("ridgecv_per_target_r", 1)))
                .isLessThan(1e-9);
    }
}
