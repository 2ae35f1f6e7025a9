package org.ventral.neuro.banded;

import static org.ventral.core.matrix.Precision.FLOAT32;
import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;

/**
 * Kernel ridge regression with an intercept, for one weighted sum K of the kernels, any penalty and any target. With
 * K = U' diag(λ) U and Z = U Y, the dual weights for the penalty α are U' (Z / (λ + α)).
 */
final class CandidateFit implements AutoCloseable {
    /** Added to K, it makes the constant vector the last eigenvector: K's eigenvalues sum to the stimulus count. */
    private static final double CONSTANT_OFFSET = 2;

    /** Stands for the infinite prior variance of the intercept. */
    private static final double INTERCEPT_EIGENVALUE = 1e30;

    private final MatrixScope scope;
    private final double[] penalties;
    private final int testCount;
    private final double[] eigenvalues;

    /** Directions x training stimuli. */
    private final MatrixHandle basis;

    /** Penalties x directions. Its product with Z² is proportional to the generalised cross-validation error. */
    private final MatrixHandle gcvWeights;

    /** Training stimuli x penalties: the factor from a dual weight to its leave-one-out residual. */
    private final MatrixHandle residualScales;

    /** The feature spaces that have a weight. */
    private final int[] spaces;

    /** The test stimuli of each of {@link #spaces}, stacked, x directions. */
    private final MatrixHandle testProjections;

    /** Each target's best penalty, by index, and its sum of squared leave-one-out residuals. */
    record Validation(int[] penaltyIndices, double[] errors) {}

    CandidateFit(SplitKernels kernels, double[] weights, double[] penalties, MatrixEngine engine) {
        this.penalties = penalties;
        scope = new MatrixScope(engine);
        testCount = kernels.getTestCount();
        spaces = IntStream.range(0, weights.length)
                .filter(space -> weights[space] > 0)
                .toArray();
        int size = kernels.getTrainingCount();
        try (MatrixScope temporary = new MatrixScope(engine)) {
            MatrixHandle vectors = kernels.combineTrainingKernels(weights, CONSTANT_OFFSET, temporary);
            eigenvalues = Arrays.stream(vectors.decomposeSymmetric())
                    .map(value -> Math.max(0, value))
                    .toArray();
            eigenvalues[size - 1] = INTERCEPT_EIGENVALUE;
            basis = scope.copy(vectors, FLOAT32);

            // In float64, because a small penalty amplifies the rounding error in the directions of K's null space.
            MatrixHandle projections = temporary.allocate(spaces.length * testCount, size, FLOAT64);
            for (int i = 0; i < spaces.length; i++) {
                kernels.projectTestKernel(
                        spaces[i],
                        weights[spaces[i]],
                        vectors,
                        projections.sliceRows(i * testCount, (i + 1) * testCount));
            }
            testProjections = scope.copy(projections, FLOAT32);

            MatrixHandle inverses = temporary.createConstant(penalties.length, size, FLOAT64, 1);
            inverses.divideByOuterSum(penalties, eigenvalues);
            gcvWeights = scope.upload(penalties.length, size, FLOAT32, computeGcvWeights(inverses.download(), size));
            vectors.multiplyElements(vectors, vectors);
            double[] diagonals =
                    temporary.multiply(vectors, true, inverses, true).download();
            residualScales = scope.upload(
                    size,
                    penalties.length,
                    FLOAT32,
                    Arrays.stream(diagonals).map(value -> 1 / value).toArray());
        }
    }

    /**
     * Generalised cross-validation selects the penalty at almost no cost, and one more product gives that penalty's
     * exact leave-one-out error, by which candidates are compared.
     *
     * @param targets training stimuli x targets, centred
     */
    Validation validate(MatrixHandle targets) {
        try (MatrixScope temporary = new MatrixScope(scope.getEngine())) {
            MatrixHandle projected = temporary.multiply(basis, false, targets, false);
            MatrixHandle buffer = temporary.allocate(targets.getRowCount(), targets.getColumnCount(), FLOAT32);
            buffer.multiplyElements(projected, projected);
            int[] penaltyIndices = findColumnMinima(
                    temporary.multiply(gcvWeights, false, buffer, false).download(), targets.getColumnCount());
            shrink(projected, penaltyIndices);
            buffer.multiply(1, basis, true, projected, false, 0);
            projected.gather(
                    residualScales, IntStream.range(0, targets.getRowCount()).toArray(), penaltyIndices);
            buffer.multiplyElements(buffer, projected);
            return new Validation(penaltyIndices, buffer.sumColumnSquares());
        }
    }

    /** Each space's term of the predictions, test stimuli x targets in row-major order; zeros if it has no weight. */
    double[][] predict(MatrixHandle targets, int[] penaltyIndices, int spaceCount) {
        try (MatrixScope temporary = new MatrixScope(scope.getEngine())) {
            MatrixHandle projected = temporary.multiply(basis, false, targets, false);
            shrink(projected, penaltyIndices);
            MatrixHandle stacked = temporary.multiply(testProjections, false, projected, false);
            double[][] terms = new double[spaceCount][];
            Arrays.fill(terms, new double[testCount * penaltyIndices.length]);
            for (int i = 0; i < spaces.length; i++) {
                terms[spaces[i]] =
                        stacked.sliceRows(i * testCount, (i + 1) * testCount).download();
            }
            return terms;
        }
    }

    @Override
    public void close() {
        scope.close();
    }

    private void shrink(MatrixHandle projected, int[] penaltyIndices) {
        projected.divideByOuterSum(
                eigenvalues,
                IntStream.of(penaltyIndices)
                        .mapToDouble(index -> penalties[index])
                        .toArray());
    }

    private static double[] computeGcvWeights(double[] inverses, int size) {
        for (int from = 0; from < inverses.length; from += size) {
            double sum = Arrays.stream(inverses, from, from + size).sum();
            for (int i = from; i < from + size; i++) {
                inverses[i] = inverses[i] / sum * (inverses[i] / sum);
            }
        }
        return inverses;
    }

    /** The row of each column's minimum; the last if several are equal. */
    private static int[] findColumnMinima(double[] values, int columnCount) {
        int[] rows = new int[columnCount];
        for (int i = columnCount; i < values.length; i++) {
            int column = i % columnCount;
            rows[column] = values[i] <= values[rows[column] * columnCount + column] ? i / columnCount : rows[column];
        }
        return rows;
    }
}
