package org.ventral.neuro.graph;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.SymmetricSolver;

/**
 * Measures the dependence within each pair of regions, as the squared norm of a block of associations between their
 * components. Results are in the order of {@link UndirectedGraph#listPairs}.
 */
final class PairAssociations {
    private final RegionDataset regions;

    /** The components of all regions x stimuli, with rows of unit norm. */
    private final Matrix components;

    private final Matrix correlations;

    /** @param stimulusCount the number of leading stimuli to use */
    PairAssociations(RegionDataset regions, int stimulusCount) {
        this(
                regions,
                normalizeRows(regions.concatenateTargets()
                        .sliceRows(0, stimulusCount)
                        .transpose()
                        .copy()));
    }

    private PairAssociations(RegionDataset regions, Matrix components) {
        this.regions = regions;
        this.components = components;
        correlations = components.computeGram();
    }

    /** A sample of the null distribution: each region's stimuli are permuted independently. */
    PairAssociations shuffleRegions(Random random) {
        int size = regions.getComponentCount();
        int[] rows = IntStream.range(0, size).toArray();
        Matrix shuffled = components.copy();
        for (int from = 0; from < shuffled.getRowCount(); from += size) {
            Matrix block = shuffled.sliceRows(from, from + size);
            block.assign(block.select(rows, RandomPermutation.of(block.getColumnCount(), random)));
        }
        return new PairAssociations(regions, shuffled);
    }

    /** The indices of {@code strengths}, the strongest first. */
    static int[] rankPairs(double[] strengths) {
        return IntStream.range(0, strengths.length)
                .boxed()
                .sorted(Comparator.comparingDouble(pair -> -strengths[pair]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    double[] measureCorrelation() {
        return measureBlocks(correlations);
    }

    /**
     * @param regularization the ridge, in units of the component count over the stimulus count. The inverse needs one
     *     where the two counts are similar
     */
    double[] measurePartialCorrelation(double regularization) {
        int dimension = correlations.getRowCount();
        Matrix precision = SymmetricSolver.solve(
                correlations, regularization * dimension / components.getColumnCount(), createIdentity(dimension));
        for (int i = 0; i < dimension; i++) {
            double scale = 1 / Math.sqrt(precision.get(i, i));
            precision.sliceRow(i).scale(scale);
            precision.transpose().sliceRow(i).scale(scale);
        }
        return measureBlocks(precision);
    }

    /** From the correlations of one region's components with the absolute values of the other's. */
    double[] measureNonlinearDependence() {
        Matrix magnitudes = components.copy();
        for (int i = 0; i < magnitudes.getRowCount(); i++) {
            double[] row = Arrays.stream(magnitudes.getRow(i)).map(Math::abs).toArray();
            double mean = Arrays.stream(row).sum() / row.length;
            magnitudes.setRow(i, Arrays.stream(row).map(value -> value - mean).toArray());
        }
        return measureBlocks(normalizeRows(magnitudes).multiply(components.transpose()));
    }

    static Matrix createIdentity(int dimension) {
        Matrix identity = Matrix.zeros(dimension, dimension);
        IntStream.range(0, dimension).forEach(i -> identity.set(i, i, 1));
        return identity;
    }

    private double[] measureBlocks(Matrix association) {
        return UndirectedGraph.listPairs(regions.getRegionCount()).stream()
                .mapToDouble(pair -> sumSquares(association, pair.source(), pair.target())
                        + sumSquares(association, pair.target(), pair.source()))
                .toArray();
    }

    private double sumSquares(Matrix association, int rowRegion, int columnRegion) {
        int size = regions.getComponentCount();
        double sum = 0;
        for (int i = rowRegion * size; i < (rowRegion + 1) * size; i++) {
            for (int j = columnRegion * size; j < (columnRegion + 1) * size; j++) {
                sum += association.get(i, j) * association.get(i, j);
            }
        }
        return sum;
    }

    /** In place. An all-zero row stays zero. */
    private static Matrix normalizeRows(Matrix matrix) {
        for (int i = 0; i < matrix.getRowCount(); i++) {
            Matrix row = matrix.sliceRow(i);
            double norm = Math.sqrt(row.dot(row));
            row.scale(norm > 0 ? 1 / norm : 0);
        }
        return matrix;
    }
}
