package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.Blocks;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.split.CopyGroups;

/**
 * The terms of ridge's leave-one-out error on one training set. A stimulus's error is its residual times its inflation,
 * which is one over one minus its leverage. Both are summed from the residual factor alpha / (variance + alpha) of each
 * axis, because subtracting a nearly perfect fit from the data would cancel catastrophically.
 *
 * <p>A group of m copies is left out as a unit. The error of its mean is the mean residual over one minus m times the
 * leverage, and the scatter around that mean does not depend on the penalty. Axes and responses are therefore averaged
 * over copies.
 */
final class TrainingSpectrum {
    /** A stimulus's squared norm outside the axes is rounding error below this fraction. */
    private static final double MIN_UNSPANNED_FRACTION = 1e-10;

    private static final int STIMULUS_BLOCK_SIZE = 1024;

    /** Owns the matrices of this split. */
    final MatrixScope scope;

    /** In rows over the training stimuli, at the precision of the responses. */
    final MatrixHandle axes;

    /** Along each axis, ascending. */
    final double[] variances;

    /** Each stimulus's squared norm outside the axes and the intercept. */
    final double[] unspanned;

    /** Whether {@link #unspanned} is all zero. */
    final boolean spansAll;

    private final MatrixHandle exactAxes;
    private final double[] copyCounts;

    /** The stimuli of each group that has several. */
    private final List<int[]> copyGroups;

    /**
     * One block's responses, averaged over copies.
     *
     * @param responses stimuli by neuroids
     * @param projections axes by neuroids
     */
    record Projection(MatrixScope scope, MatrixHandle responses, MatrixHandle projections) {}

    /** Takes the stimuli from {@code from} on. */
    interface InflationConsumer {
        /**
         * @param inflation stimuli by penalties, in row-major order
         * @param squaredAxes axes by stimuli
         */
        void accept(int from, double[] inflation, MatrixHandle squaredAxes, MatrixScope blockScope);
    }

    /**
     * @param exactAxes in float64
     * @param axes the same at the precision of the responses
     * @param copies among the training stimuli
     */
    TrainingSpectrum(
            MatrixScope scope, MatrixHandle exactAxes, MatrixHandle axes, double[] variances, CopyGroups copies) {
        this.scope = scope;
        this.variances = variances;
        int stimulusCount = axes.getColumnCount();
        int[] groups = copies.getGroups();
        int[] sizes = copies.getGroupSizes();
        copyCounts = Arrays.stream(groups).mapToDouble(group -> sizes[group]).toArray();
        copyGroups = IntStream.range(0, stimulusCount)
                .filter(i -> copyCounts[i] > 1)
                .boxed()
                .collect(Collectors.groupingBy(i -> groups[i]))
                .values()
                .stream()
                .map(members -> members.stream().mapToInt(i -> i).toArray())
                .toList();
        this.exactAxes = copies.isEmpty() ? exactAxes : averageColumns(exactAxes);
        this.axes = copies.isEmpty() ? axes : scope.convert(this.exactAxes, axes.getPrecision());
        double[] leverages = this.exactAxes.sumColumnSquares();
        unspanned = new double[stimulusCount];
        Arrays.setAll(unspanned, i -> 1 - copyCounts[i] * (leverages[i] + 1.0 / stimulusCount));
        spansAll = variances.length >= stimulusCount - 1
                || Arrays.stream(unspanned).allMatch(fraction -> fraction < MIN_UNSPANNED_FRACTION);
        if (spansAll) {
            Arrays.fill(unspanned, 0);
        }
    }

    /** Penalties by axes. */
    Matrix computeResidualFactors(double[] alphas) {
        Matrix factors = Matrix.zeros(alphas.length, variances.length);
        double[] row = new double[variances.length];
        for (int i = 0; i < alphas.length; i++) {
            for (int axis = 0; axis < row.length; axis++) {
                row[axis] = alphas[i] / (variances[axis] + alphas[i]);
            }
            factors.setRow(i, row);
        }
        return factors;
    }

    /** Passes the inflation of each block of stimuli to {@code consumer}, in order. */
    void computeInflation(Matrix residualFactors, InflationConsumer consumer) {
        int penaltyCount = residualFactors.getRowCount();
        MatrixHandle factors = residualFactors.upload(scope);
        Blocks.forEach(unspanned.length, STIMULUS_BLOCK_SIZE, 1, (from, to) -> {
            try (MatrixScope blockScope = new MatrixScope(scope.getEngine())) {
                MatrixHandle squares = blockScope.allocate(variances.length, to - from, FLOAT64);
                MatrixHandle block = exactAxes.sliceColumns(from, to);
                squares.multiplyElements(block, block);
                double[] inflation =
                        blockScope.multiply(squares, true, factors, true).download();
                for (int stimulus = from, index = 0; stimulus < to; stimulus++) {
                    for (int penalty = 0; penalty < penaltyCount; penalty++, index++) {
                        inflation[index] = 1 / (copyCounts[stimulus] * inflation[index] + unspanned[stimulus]);
                    }
                }
                consumer.accept(from, inflation, squares, blockScope);
            }
        });
    }

    /** @param projections of the block's own responses on the original axes, which serve if there are no copies */
    Projection project(TargetBlock block, MatrixHandle projections) {
        MatrixScope blockScope = block.scope();
        if (copyGroups.isEmpty()) {
            return new Projection(blockScope, block.centered(), projections);
        }
        MatrixHandle responses = blockScope.copy(block.centered(), axes.getPrecision());
        for (int[] group : copyGroups) {
            MatrixHandle mean = blockScope.computeMeanRow(blockScope.gatherRows(responses, group));
            for (int stimulus : group) {
                responses.sliceRows(stimulus, stimulus + 1).assign(mean);
            }
        }
        return new Projection(blockScope, responses, blockScope.multiply(axes, false, responses, false));
    }

    private MatrixHandle averageColumns(MatrixHandle rows) {
        MatrixHandle averaged = scope.allocate(rows.getRowCount(), rows.getColumnCount(), FLOAT64);
        for (int i = 0; i < rows.getRowCount(); i++) {
            double[] row = rows.sliceRows(i, i + 1).download();
            for (int[] group : copyGroups) {
                double mean = 0;
                for (int stimulus : group) {
                    mean += row[stimulus] / group.length;
                }
                for (int stimulus : group) {
                    row[stimulus] = mean;
                }
            }
            averaged.sliceRows(i, i + 1).upload(row);
        }
        return averaged;
    }
}
