package org.ventral.formats.rdm;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ventral.core.InputException;

/** Validates square and condensed matrices, and converts them to their lower triangle, row by row. */
final class RdmMatrices {
    static final int MIN_STIMULUS_COUNT = 4;

    /** Relative to the largest value. It admits the rounding errors of a matrix that was computed in float32. */
    private static final double SYMMETRY_TOLERANCE = 1e-5;

    /** The cells of a square matrix. */
    interface Square {
        double get(int row, int column);

        default Square transpose() {
            return (i, j) -> get(j, i);
        }
    }

    private RdmMatrices() {}

    static int getPairIndex(int first, int second) {
        int row = Math.max(first, second);
        return (int) ((long) row * (row - 1) / 2) + Math.min(first, second);
    }

    /** The stimulus count of a condensed RDM of {@code length} values; 0 if there is none. */
    static int inferStimulusCount(int length) {
        int count = (int) Math.ceil(Math.sqrt(2.0 * length));
        return count >= MIN_STIMULUS_COUNT && getPairIndex(count, 0) == length ? count : 0;
    }

    /** Whether the matrix is symmetric, or has values in one triangle alone. */
    static boolean isRdm(int size, Square square) {
        double[] lower = readLower(size, square);
        double[] upper = readLower(size, square.transpose());
        double tolerance = SYMMETRY_TOLERANCE
                * Arrays.stream(lower)
                        .filter(Double::isFinite)
                        .map(Math::abs)
                        .max()
                        .orElse(0);
        return isBlank(lower)
                || isBlank(upper)
                || IntStream.range(0, lower.length).noneMatch(pair -> Math.abs(lower[pair] - upper[pair]) > tolerance);
    }

    /** @param subject names the matrix in error messages */
    static double[] convertSquare(int size, Square square, String subject) {
        if (!isRdm(size, square)) {
            throw new InputException(subject + " is not symmetric, so it is not a dissimilarity matrix. Check that"
                    + " its rows and columns have the same order, or average it with its transpose.");
        }
        double[] lower = readLower(size, square);
        double[] values = isBlank(lower) ? readLower(size, square.transpose()) : lower;
        checkValues(size, values, subject);
        double diagonal =
                IntStream.range(0, size).mapToDouble(i -> square.get(i, i)).sum() / size;
        if (diagonal > Math.max(0, Arrays.stream(values).sum() / values.length)) {
            throw new InputException(subject + " has larger values on its diagonal than off it, so it holds"
                    + " similarities. Save dissimilarities, such as 1 - r.");
        }
        return values;
    }

    /** {@code condensed} is the upper triangle row by row, as SciPy's and MATLAB's {@code pdist} return it. */
    static double[] convertCondensed(double[] condensed, String subject) {
        int size = inferStimulusCount(condensed.length);
        double[] values = new double[condensed.length];
        for (int row = 0, index = 0; row < size; row++) {
            for (int column = row + 1; column < size; column++) {
                values[getPairIndex(row, column)] = condensed[index++];
            }
        }
        checkValues(size, values, subject);
        return values;
    }

    static void checkValues(int size, double[] values, String subject) {
        for (int row = 1; row < size; row++) {
            for (int column = 0; column < row; column++) {
                if (!Double.isFinite(values[getPairIndex(row, column)])) {
                    throw new InputException(subject + " has a missing or infinite dissimilarity between stimuli "
                            + (column + 1) + " and " + (row + 1) + ". Remove that subject or one of those stimuli.");
                }
            }
        }
        if (Arrays.stream(values).allMatch(value -> value == values[0])) {
            throw new InputException(
                    subject + " has the dissimilarity " + values[0] + " for every pair of stimuli. Remove it.");
        }
    }

    private static double[] readLower(int size, Square square) {
        double[] values = new double[getPairIndex(size, 0)];
        for (int row = 1, pair = 0; row < size; row++) {
            for (int column = 0; column < row; column++) {
                values[pair++] = square.get(row, column);
            }
        }
        return values;
    }

    private static boolean isBlank(double[] triangle) {
        return Arrays.stream(triangle).allMatch(value -> value == 0 || Double.isNaN(value));
    }
}
