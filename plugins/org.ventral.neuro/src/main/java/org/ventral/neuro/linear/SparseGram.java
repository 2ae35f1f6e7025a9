package org.ventral.neuro.linear;

import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Adds the Gram matrix of a factor's sparse columns at a cost that falls with the square of their density. Rectified
 * units, and any unit that mostly sees a blank background, give such columns.
 */
final class SparseGram {
    /** At this density a column's scalar updates take as long as its share of a BLAS call. */
    private static final double MAX_DENSITY = 0.22;

    private static final int MIN_ROW_COUNT = 256;
    private static final int SAMPLED_ROW_COUNT = 96;
    private static final int ROWS_PER_TASK = 64;

    private final int[] sparseColumns;

    /** For each row, its non-zero values in the sparse columns, and their indices in {@link #sparseColumns}. */
    private final double[][] rowValues;

    private final int[][] rowColumns;

    private SparseGram(int rowCount, int[] sparseColumns) {
        this.sparseColumns = sparseColumns;
        rowValues = new double[rowCount][];
        rowColumns = new int[rowCount][];
    }

    /**
     * Adds {@code alpha factor factor'} to the lower triangle of {@code gram}, if enough columns are sparse.
     *
     * @return whether it did
     */
    static boolean tryAddGram(double alpha, CpuMatrix factor, CpuMatrix gram, CpuEngine engine) {
        int rowCount = factor.getRowCount();
        if (rowCount < MIN_ROW_COUNT || factor.isFloat32()) {
            return false;
        }
        int[] counts = countSampledNonZeros(factor);
        IntPredicate isSparse = column -> counts[column] <= MAX_DENSITY * SAMPLED_ROW_COUNT;
        int[] denseColumns =
                IntStream.range(0, counts.length).filter(isSparse.negate()).toArray();
        if (denseColumns.length > 0.7 * counts.length) {
            return false;
        }
        SparseGram sparse = new SparseGram(
                rowCount, IntStream.range(0, counts.length).filter(isSparse).toArray());
        try (CpuMatrix dense = (CpuMatrix) engine.allocate(rowCount, denseColumns.length, FLOAT64)) {
            Blocks.forEach(
                    rowCount, ROWS_PER_TASK, (from, to) -> sparse.splitRows(factor, from, to, denseColumns, dense));
            if (denseColumns.length > 0) {
                CpuProducts.addGram(alpha, new CpuProducts.Operand(dense, false), gram);
            }
        }
        sparse.addProducts(alpha, gram);
        return true;
    }

    private static int[] countSampledNonZeros(CpuMatrix factor) {
        int[] counts = new int[factor.getColumnCount()];
        double[] row = new double[counts.length];
        for (int sample = 0; sample < SAMPLED_ROW_COUNT; sample++) {
            int index = (int) ((long) sample * factor.getRowCount() / SAMPLED_ROW_COUNT);
            factor.readRows(index, index + 1, row);
            for (int j = 0; j < row.length; j++) {
                counts[j] += row[j] != 0 ? 1 : 0;
            }
        }
        return counts;
    }

    /** Compresses the sparse columns of some rows, and copies the other columns to {@code dense}. */
    private void splitRows(CpuMatrix factor, int from, int to, int[] denseColumns, CpuMatrix dense) {
        double[] row = new double[factor.getColumnCount()];
        double[] values = new double[row.length];
        int[] columns = new int[row.length];
        for (int i = from; i < to; i++) {
            factor.readRows(i, i + 1, row);
            int count = 0;
            for (int j = 0; j < sparseColumns.length; j++) {
                double value = row[sparseColumns[j]];
                values[count] = value;
                columns[count] = j;
                count += value != 0 ? 1 : 0;
            }
            rowValues[i] = Arrays.copyOf(values, count);
            rowColumns[i] = Arrays.copyOf(columns, count);
            for (int j = 0; j < denseColumns.length; j++) {
                values[j] = row[denseColumns[j]];
            }
            dense.writeRows(i, i + 1, values);
        }
    }

    private void addProducts(double alpha, CpuMatrix gram) {
        int rowCount = rowValues.length;
        int[] starts = new int[sparseColumns.length + 1];
        for (int[] columns : rowColumns) {
            for (int column : columns) {
                starts[column + 1]++;
            }
        }
        for (int column = 0; column < sparseColumns.length; column++) {
            starts[column + 1] += starts[column];
        }
        int[] columnRows = new int[starts[sparseColumns.length]];
        double[] columnValues = new double[columnRows.length];
        // For each non-zero value, the end of the entries of its column that are in its own row or above.
        int[][] ends = new int[rowCount][];
        int[] next = starts.clone();
        for (int i = 0; i < rowCount; i++) {
            ends[i] = new int[rowColumns[i].length];
            for (int k = 0; k < ends[i].length; k++) {
                int index = next[rowColumns[i][k]]++;
                columnRows[index] = i;
                columnValues[index] = rowValues[i][k];
                ends[i][k] = index + 1;
            }
        }
        // The longest rows go first, which balances the load.
        Blocks.forEach(rowCount, ROWS_PER_TASK, (from, to) -> {
            double[] sums = new double[rowCount];
            for (int i = rowCount - to; i < rowCount - from; i++) {
                CpuMatrix gramRow = gram.createView(i, 0, 1, i + 1);
                gramRow.readRows(0, 1, sums);
                for (int k = 0; k < ends[i].length; k++) {
                    scatter(
                            alpha * rowValues[i][k],
                            columnRows,
                            columnValues,
                            starts[rowColumns[i][k]],
                            ends[i][k],
                            sums);
                }
                gramRow.writeRows(0, 1, sums);
            }
        });
    }

    private static void scatter(double factor, int[] indices, double[] values, int from, int to, double[] sums) {
        for (int i = from; i < to; i++) {
            sums[indices[i]] += factor * values[i];
        }
    }
}
