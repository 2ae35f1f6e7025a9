package org.ventral.neuro.similarity;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A representational dissimilarity matrix.
 *
 * @param values the lower triangle without the diagonal, row by row
 */
public record Rdm(int stimulusCount, double[] values) {
    /** @param rows row {@code i} of the square matrix, of which the first {@code i} values are read */
    public static Rdm of(int stimulusCount, IntFunction<double[]> rows) {
        double[] values = new double[getPairCount(stimulusCount)];
        for (int i = 1; i < stimulusCount; i++) {
            System.arraycopy(rows.apply(i), 0, values, getPairCount(i), i);
        }
        return new Rdm(stimulusCount, values);
    }

    /** The squared distances between vectors with the inner products {@code kernel}, over {@code featureCount}. */
    static Rdm ofKernel(double[] diagonal, IntFunction<double[]> kernel, int featureCount) {
        return of(diagonal.length, i -> {
            double[] row = kernel.apply(i);
            for (int j = 0; j < i; j++) {
                double distance = diagonal[i] + diagonal[j] - 2 * row[j];
                // Equal patterns are at distance 0, whatever the rounding error of their products.
                row[j] = Math.abs(distance) > 1e-13 * Math.abs(diagonal[i]) ? distance / featureCount : 0;
            }
            return row;
        });
    }

    static int getPairCount(int stimulusCount) {
        return Math.toIntExact((long) stimulusCount * (stimulusCount - 1) / 2);
    }

    public double get(int first, int second) {
        return first == second ? 0 : values[getPairCount(Math.max(first, second)) + Math.min(first, second)];
    }

    public double[] getRow(int stimulus) {
        double[] row = new double[stimulusCount];
        Arrays.setAll(row, other -> get(stimulus, other));
        return row;
    }

    /** The dissimilarities between the stimuli at {@code indices}, in that order. */
    public Rdm select(int[] indices) {
        return of(
                indices.length,
                i -> IntStream.range(0, i)
                        .mapToDouble(j -> get(indices[i], indices[j]))
                        .toArray());
    }

    public double[][] toArray() {
        return IntStream.range(0, stimulusCount).mapToObj(this::getRow).toArray(double[][]::new);
    }

    /** Whether the dissimilarities differ by more than rounding error. No metric is defined otherwise. */
    public boolean hasVariance() {
        return Arrays.stream(values).anyMatch(value -> Math.abs(value - values[0]) > 1e-10 * Math.abs(values[0]));
    }
}
