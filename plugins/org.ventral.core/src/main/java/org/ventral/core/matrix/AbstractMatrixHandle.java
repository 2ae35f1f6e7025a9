package org.ventral.core.matrix;

import java.util.Objects;

/**
 * The shape, views and argument checks of a {@link MatrixHandle}. Native code checks no bounds, so an implementation
 * calls the matching {@code check} method before each native call.
 */
public abstract class AbstractMatrixHandle implements MatrixHandle {
    private final int rowCount;
    private final int columnCount;
    private final Precision precision;

    protected AbstractMatrixHandle(int rowCount, int columnCount, Precision precision) {
        this.rowCount = rowCount;
        this.columnCount = columnCount;
        this.precision = precision;
    }

    /** A view whose bounds have been checked. */
    protected abstract MatrixHandle createView(int firstRow, int firstColumn, int viewRowCount, int viewColumnCount);

    @Override
    public final int getRowCount() {
        return rowCount;
    }

    @Override
    public final int getColumnCount() {
        return columnCount;
    }

    @Override
    public final Precision getPrecision() {
        return precision;
    }

    @Override
    public final MatrixHandle sliceRows(int from, int to) {
        Objects.checkFromToIndex(from, to, rowCount);
        return createView(from, 0, to - from, columnCount);
    }

    @Override
    public final MatrixHandle sliceColumns(int from, int to) {
        Objects.checkFromToIndex(from, to, columnCount);
        return createView(0, from, rowCount, to - from);
    }

    protected final boolean isEmpty() {
        return rowCount == 0 || columnCount == 0;
    }

    protected final void checkUpload(int valueCount) {
        Objects.checkFromIndexSize(0, (long) rowCount * columnCount, valueCount);
    }

    protected final void checkAssign(MatrixHandle source) {
        checkShape(source, rowCount, columnCount);
    }

    protected final void checkGather(MatrixHandle source, int[] rowIndices, int[] columnIndices) {
        checkShape(this, rowIndices.length, columnIndices.length);
        checkPrecision(source, precision);
        for (int row : rowIndices) {
            Objects.checkIndex(row, source.getRowCount());
        }
        for (int column : columnIndices) {
            Objects.checkIndex(column, source.getColumnCount());
        }
    }

    /** Returns the inner dimension. */
    protected final int checkMultiply(
            MatrixHandle left, boolean transposeLeft, MatrixHandle right, boolean transposeRight) {
        int innerCount = transposeLeft ? left.getRowCount() : left.getColumnCount();
        checkOperand(left, transposeLeft, rowCount, innerCount);
        checkOperand(right, transposeRight, innerCount, columnCount);
        return innerCount;
    }

    protected final void checkMultiplySymmetric(MatrixHandle left, MatrixHandle symmetric) {
        checkOperand(left, false, rowCount, columnCount);
        checkOperand(symmetric, false, columnCount, columnCount);
    }

    /** Returns the inner dimension. */
    protected final int checkAddGram(MatrixHandle factor, boolean transpose) {
        return checkMultiply(factor, transpose, factor, !transpose);
    }

    /** Returns the inner dimension. */
    protected final int checkAddSymmetricProduct(MatrixHandle first, MatrixHandle second) {
        checkSquare();
        return checkMultiply(first, true, second, false);
    }

    protected final void checkSquare() {
        checkShape(this, rowCount, rowCount);
    }

    protected final void checkDecomposeSymmetric() {
        checkSquare();
        checkPrecision(this, Precision.FLOAT64);
    }

    protected final void checkSolveSymmetric(MatrixHandle symmetric) {
        checkPrecision(this, Precision.FLOAT64);
        checkOperand(symmetric, false, columnCount, columnCount);
    }

    protected final void checkMultiplyElements(MatrixHandle left, MatrixHandle right) {
        checkOperand(left, false, rowCount, columnCount);
        checkOperand(
                right, false, right.getRowCount() == 1 ? 1 : rowCount, right.getColumnCount() == 1 ? 1 : columnCount);
    }

    protected final void checkDivideByOuterSum(double[] rowTerms, double[] columnTerms) {
        checkShape(this, rowTerms.length, columnTerms.length);
    }

    private void checkOperand(MatrixHandle operand, boolean transpose, int expectedRowCount, int expectedColumnCount) {
        checkShape(
                operand,
                transpose ? expectedColumnCount : expectedRowCount,
                transpose ? expectedRowCount : expectedColumnCount);
        checkPrecision(operand, precision);
    }

    private static void checkShape(MatrixHandle matrix, int expectedRowCount, int expectedColumnCount) {
        if (matrix.getRowCount() != expectedRowCount || matrix.getColumnCount() != expectedColumnCount) {
            throw new IllegalArgumentException("Expected a " + expectedRowCount + " x " + expectedColumnCount
                    + " matrix, but got " + matrix.getRowCount() + " x " + matrix.getColumnCount());
        }
    }

    private static void checkPrecision(MatrixHandle matrix, Precision expected) {
        if (matrix.getPrecision() != expected) {
            throw new IllegalArgumentException("Expected " + expected + ", but got " + matrix.getPrecision());
        }
    }
}
