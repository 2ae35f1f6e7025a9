package org.ventral.neuro.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.neuro.Fixtures.fitSplit;
import static org.ventral.neuro.ReferenceCase.computeMaxDifference;

import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ventral.neuro.Fixtures;
import org.ventral.neuro.Fixtures.FitResult;
import org.ventral.neuro.Fixtures.KernelForm;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.split.Split;

class PlsTest {
    private static final int STIMULUS_COUNT = 40;
    private static final Split SPLIT = new Split(
            IntStream.range(5, STIMULUS_COUNT).toArray(), IntStream.range(0, 5).toArray());

    private final Random random = new Random(1);

    private Matrix sampleUniform(int rowCount, int columnCount) {
        return Matrix.of(Stream.generate(() -> random.doubles(columnCount).toArray())
                .limit(rowCount)
                .toArray(double[][]::new));
    }

    private static double computeDistance(Matrix first, Matrix second) {
        return computeMaxDifference(first.toArray(), second.toArray());
    }

    @ParameterizedTest
    @EnumSource
    void lowRankLayerEqualsLeastSquares(KernelForm form) {
        Matrix latent = sampleUniform(STIMULUS_COUNT, 4);
        Matrix responses = sampleUniform(STIMULUS_COUNT, 6);
        Matrix leastSquares = fitSplit(new Ridge(1e-10), KernelForm.PRIMAL, latent, responses, SPLIT)
                .predicted();

        FitResult result = fitSplit(new Pls(25), form, latent.multiply(sampleUniform(4, 30)), responses, SPLIT);

        assertThat(result.fit().componentCount()).isEqualTo(4);
        assertThat(computeDistance(result.predicted(), leastSquares)).isLessThan(1e-8);
    }

    @ParameterizedTest
    @EnumSource
    void componentCountIsLimitedByFeatureCount(KernelForm form) {
        for (int width = 1; width < 20; width++) {
            Matrix features = sampleUniform(STIMULUS_COUNT, width);

            FitResult result = fitSplit(new Pls(25), form, features, sampleUniform(STIMULUS_COUNT, 12), SPLIT);

            assertThat(result.fit().componentCount()).isEqualTo(width);
        }
    }

    /** With 1,100 constant neuroids, the targets are rotated and predicted in several blocks. */
    @ParameterizedTest
    @EnumSource
    void constantTrainingNeuroidsDoNotAffectPredictions(KernelForm form) {
        Matrix responses = sampleUniform(STIMULUS_COUNT, 6);
        Matrix features = sampleUniform(STIMULUS_COUNT, 30);
        Matrix expected =
                fitSplit(new Pls(10), form, features, responses, SPLIT).predicted();
        for (int constantCount : new int[] {1, 100, 1100}) {
            Matrix padded = Matrix.zeros(STIMULUS_COUNT, constantCount + 6);
            padded.sliceColumns(constantCount, constantCount + 6).assign(responses);
            padded.set(0, 0, 1);

            Matrix predicted =
                    fitSplit(new Pls(10), form, features, padded, SPLIT).predicted();

            assertThat(computeDistance(predicted.sliceColumns(constantCount, constantCount + 6), expected))
                    .isLessThan(1e-8);
        }
    }

    @ParameterizedTest
    @EnumSource
    void componentCountIsLimitedByTrainingCount(KernelForm form) {
        Matrix features = sampleUniform(STIMULUS_COUNT, 80);
        Matrix responses = sampleUniform(STIMULUS_COUNT, 50);
        Matrix leastSquares = fitSplit(new Ridge(1e-10), KernelForm.DUAL, features, responses, SPLIT)
                .predicted();

        FitResult result = fitSplit(new Pls(1000), form, features, responses, SPLIT);

        assertThat(result.fit().componentCount()).isEqualTo(SPLIT.train().length - 1);
        assertThat(computeDistance(result.predicted(), leastSquares)).isLessThan(1e-7);
    }

    @ParameterizedTest
    @EnumSource
    void constantResponsesArePredictedAsConstants(KernelForm form) {
        for (int neuroidCount : new int[] {3, 60}) {
            Matrix responses = Matrix.zeros(STIMULUS_COUNT, neuroidCount);

            FitResult result = fitSplit(new Pls(5), form, sampleUniform(STIMULUS_COUNT, 8), responses, SPLIT);

            assertThat(result.fit().componentCount()).isZero();
            assertThat(result.predicted().dot(result.predicted())).isZero();
        }
    }

    /** The eigenvalues are close, so the plain iteration takes about a hundred steps. */
    @Test
    void lanczosReproducesThePowerIterateInFewerProducts() {
        Matrix matrix = Fixtures.sampleGaussian(200, 600, random).computeGram();
        int[] productCount = {0};
        UnaryOperator<double[]> multiply = vector -> {
            productCount[0]++;
            return Matrix.of(vector).multiply(matrix).getRow(0);
        };
        double[] start = new double[200];
        start[0] = 1;
        double[] expected = start;
        double[] product = multiply.apply(start);
        for (double distance = 1; distance >= 1e-6; ) {
            expected = Matrix.of(product)
                    .scale(1 / Math.sqrt(PowerIteration.dot(expected, product)))
                    .getRow(0);
            product = multiply.apply(expected);
            distance =
                    2 - 2 * PowerIteration.dot(expected, expected) / Math.sqrt(PowerIteration.dot(expected, product));
        }
        int plainCount = productCount[0];

        double[] actual = PowerIteration.iterate(multiply, start, multiply.apply(start));

        double norm = Math.sqrt(PowerIteration.dot(expected, expected));
        assertThat(actual).containsExactly(Matrix.of(expected).scale(1 / norm).getRow(0), within(1e-9));
        assertThat(productCount[0] - plainCount).isLessThan(plainCount / 2);
    }
}
