package org.ventral.neuro.similarity;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.linear.Matrix;

/**
 * The sufficient statistics of a layer or a region for RSA and CKA.
 *
 * @param gram the dot products of the stimuli's patterns
 * @param sums the sum of each pattern
 * @param featureCount the length of a pattern
 */
public record RepresentationalGeometry(Matrix gram, double[] sums, int featureCount) {
    public static RepresentationalGeometry of(FeatureSource features, Progress progress) {
        double[] sums = new double[features.getStimulusCount()];
        ParallelExecutor.forEach(sums.length, stimulus -> {
            for (float value : features.readVector(stimulus)) {
                sums[stimulus] += value;
            }
        });
        return new RepresentationalGeometry(
                features.computeGram(new float[features.getFeatureCount()], progress),
                sums,
                features.getFeatureCount());
    }

    /** Takes a pattern in each row. */
    public static RepresentationalGeometry of(Matrix patterns) {
        int featureCount = patterns.getColumnCount();
        return new RepresentationalGeometry(
                patterns.computeGram(),
                Matrix.filled(featureCount, 1).multiply(patterns.transpose()).getRow(0),
                featureCount);
    }

    public RepresentationalGeometry select(int[] stimuli) {
        return new RepresentationalGeometry(
                gram.select(stimuli, stimuli),
                IntStream.of(stimuli).mapToDouble(i -> sums[i]).toArray(),
                featureCount);
    }

    /** The number of stimuli whose pattern is constant, and so has no defined correlation. */
    public long countConstantPatterns() {
        return Arrays.stream(computeInverseNorms())
                .filter(inverse -> inverse == 0)
                .count();
    }

    /** One minus Pearson's r between each pair of patterns. A constant pattern is at distance 1 from all others. */
    public double[][] computeDissimilarities() {
        return IntStream.range(0, sums.length).mapToObj(getDissimilarityRows()).toArray(double[][]::new);
    }

    /** The rows of {@link #computeDissimilarities}, computed on demand. */
    IntFunction<double[]> getDissimilarityRows() {
        double[] inverse = computeInverseNorms();
        return i -> {
            double[] row = gram.getRow(i);
            for (int j = 0; j < row.length; j++) {
                row[j] = 1 - (row[j] - sums[i] * sums[j] / featureCount) * inverse[i] * inverse[j];
            }
            row[i] = 0;
            return row;
        };
    }

    private double[] computeInverseNorms() {
        return IntStream.range(0, sums.length)
                .mapToDouble(i -> {
                    double centeredSquaredNorm = gram.get(i, i) - sums[i] * sums[i] / featureCount;
                    return centeredSquaredNorm > 1e-12 * gram.get(i, i) ? 1 / Math.sqrt(centeredSquaredNorm) : 0;
                })
                .toArray();
    }
}
