package org.ventral.neuro.linear;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_daxpy;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dcopy;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ddot;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dscal;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsymv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyr2;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyrk;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.ventral.core.HeapLimit;
import org.ventral.core.InputException;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.core.matrix.Precision;

/**
 * A mutable float64 matrix in direct memory, which OpenBLAS reads without a copy and the garbage collector frees. A
 * vector is a matrix of one row. Views share their parent's storage. Each call runs on the calling thread, and several
 * threads may read one matrix or write disjoint parts of it.
 */
public final class Matrix {
    /** The capacity limit of a direct buffer. */
    private static final int MAX_VALUE_COUNT = Integer.MAX_VALUE / Double.BYTES;

    private final DoubleBuffer values;
    private final int rowCount;
    private final int columnCount;
    private final int stride;
    private final boolean isColumnMajor;

    private Matrix(DoubleBuffer values, int rowCount, int columnCount, int stride, boolean isColumnMajor) {
        this.values = values;
        this.rowCount = rowCount;
        this.columnCount = columnCount;
        this.stride = stride;
        this.isColumnMajor = isColumnMajor;
    }

    public static Matrix zeros(int rowCount, int columnCount) {
        // BLAS rejects a stride of 0, even with no columns.
        int stride = Math.max(1, columnCount);
        ByteBuffer bytes = ByteBuffer.allocateDirect(Math.toIntExact((long) Double.BYTES * rowCount * stride));
        return new Matrix(bytes.order(ByteOrder.nativeOrder()).asDoubleBuffer(), rowCount, columnCount, stride, false);
    }

    /** A copy of {@code rowValues}, which must have at least one row. */
    public static Matrix of(double[]... rowValues) {
        Matrix matrix = zeros(rowValues.length, rowValues[0].length);
        for (int i = 0; i < rowValues.length; i++) {
            matrix.setRow(i, rowValues[i]);
        }
        return matrix;
    }

    /** A constant vector. */
    public static Matrix filled(int length, double value) {
        double[] row = new double[length];
        Arrays.fill(row, value);
        return of(row);
    }

    /**
     * Throws {@link InputException} if the matrices exceed the direct memory limit, which by default equals the heap's.
     *
     * @param subject of the message, in the plural
     */
    public static void checkMemoryLimit(long valuesPerMatrix, int matrixCount, String subject) {
        long requiredBytes = Double.BYTES * valuesPerMatrix * matrixCount;
        if (valuesPerMatrix > MAX_VALUE_COUNT) {
            throw new InputException(
                    subject + " exceed the limit of " + MAX_VALUE_COUNT + " values per matrix. Use fewer stimuli.");
        }
        HeapLimit.checkAllocation(subject + " need", (double) requiredBytes, 1, "use fewer stimuli");
    }

    public int getRowCount() {
        return rowCount;
    }

    public int getColumnCount() {
        return columnCount;
    }

    public double get(int row, int column) {
        return values.get(getOffset(row, column));
    }

    public void set(int row, int column, double value) {
        values.put(getOffset(row, column), value);
    }

    /** A copy of one row. */
    public double[] getRow(int row) {
        double[] copy = new double[columnCount];
        if (isColumnMajor) {
            for (int j = 0; j < columnCount; j++) {
                copy[j] = get(row, j);
            }
        } else {
            values.get(getOffset(row, 0), copy);
        }
        return copy;
    }

    /** Fills a row from the start of an array. */
    public void setRow(int row, double[] source) {
        checkArgument(!isColumnMajor);
        values.put(getOffset(row, 0), source, 0, columnCount);
    }

    public double[][] toArray() {
        double[][] copy = new double[rowCount][];
        for (int i = 0; i < rowCount; i++) {
            copy[i] = getRow(i);
        }
        return copy;
    }

    /** A float64 copy on the engine of {@code scope}. */
    public MatrixHandle upload(MatrixScope scope) {
        double[] packed = new double[rowCount * columnCount];
        for (int i = 0; i < rowCount && columnCount > 0; i++) {
            System.arraycopy(getRow(i), 0, packed, i * columnCount, columnCount);
        }
        return scope.upload(rowCount, columnCount, Precision.FLOAT64, packed);
    }

    /** A transposed view. */
    public Matrix transpose() {
        return new Matrix(values, columnCount, rowCount, stride, !isColumnMajor);
    }

    /** A view of one row. */
    public Matrix sliceRow(int row) {
        return sliceRows(row, row + 1);
    }

    /** A view of the rows from {@code from}, inclusive, to {@code to}, exclusive. */
    public Matrix sliceRows(int from, int to) {
        checkArgument(from >= 0 && from <= to && to <= rowCount);
        int start = Math.min(getOffset(from, 0), values.capacity());
        return new Matrix(
                values.slice(start, values.capacity() - start), to - from, columnCount, stride, isColumnMajor);
    }

    /** A view of the columns from {@code from}, inclusive, to {@code to}, exclusive. */
    public Matrix sliceColumns(int from, int to) {
        return transpose().sliceRows(from, to).transpose();
    }

    public Matrix copy() {
        return zeros(rowCount, columnCount).assign(this);
    }

    /** A copy of the given rows, in that order. */
    public Matrix selectRows(int[] indices) {
        Matrix selection = zeros(indices.length, columnCount);
        for (int i = 0; i < indices.length; i++) {
            checkArgument(indices[i] >= 0 && indices[i] < rowCount);
            cblas_dcopy(columnCount, getRowBuffer(indices[i]), getColumnStride(), selection.getRowBuffer(i), 1);
        }
        return selection;
    }

    /** A copy of the submatrix at {@code rowIndices} and {@code columnIndices}. */
    public Matrix select(int[] rowIndices, int[] columnIndices) {
        Matrix selection = zeros(rowIndices.length, columnIndices.length);
        double[] selectedRow = new double[columnIndices.length];
        for (int i = 0; i < rowIndices.length; i++) {
            for (int j = 0; j < selectedRow.length; j++) {
                selectedRow[j] = get(rowIndices[i], columnIndices[j]);
            }
            selection.setRow(i, selectedRow);
        }
        return selection;
    }

    /** Overwrites this matrix with the values of another. */
    public Matrix assign(Matrix other) {
        checkShape(other.rowCount, other.columnCount);
        int rowsPerCall = getRowsPerCall(other);
        for (int i = 0; i < rowCount; i += rowsPerCall) {
            cblas_dcopy(
                    rowsPerCall * columnCount,
                    other.getRowBuffer(i),
                    other.getColumnStride(),
                    getRowBuffer(i),
                    getColumnStride());
        }
        return this;
    }

    /** Overwrites this matrix with the values of one on an engine. */
    public Matrix assign(MatrixHandle other) {
        checkShape(other.getRowCount(), other.getColumnCount());
        checkArgument(!isColumnMajor);
        double[] packed = other.download();
        for (int i = 0; i < rowCount && columnCount > 0; i++) {
            values.put(getOffset(i, 0), packed, i * columnCount, columnCount);
        }
        return this;
    }

    /** Adds {@code factor} times another matrix, in place. */
    public Matrix add(double factor, Matrix other) {
        checkShape(other.rowCount, other.columnCount);
        int rowsPerCall = getRowsPerCall(other);
        for (int i = 0; i < rowCount; i += rowsPerCall) {
            cblas_daxpy(
                    rowsPerCall * columnCount,
                    factor,
                    other.getRowBuffer(i),
                    other.getColumnStride(),
                    getRowBuffer(i),
                    getColumnStride());
        }
        return this;
    }

    /** Adds {@code factor} times a vector to every row, in place. */
    public Matrix addToRows(double factor, Matrix vector) {
        return addProduct(factor, filled(rowCount, 1).transpose(), vector);
    }

    /** Multiplies every value, in place. */
    public Matrix scale(double factor) {
        for (int i = 0; i < rowCount; i++) {
            cblas_dscal(columnCount, factor, getRowBuffer(i), getColumnStride());
        }
        return this;
    }

    /** The sum of the products of corresponding values. */
    public double dot(Matrix other) {
        checkShape(other.rowCount, other.columnCount);
        double sum = 0;
        int rowsPerCall = getRowsPerCall(other);
        for (int i = 0; i < rowCount; i += rowsPerCall) {
            sum += cblas_ddot(
                    rowsPerCall * columnCount,
                    getRowBuffer(i),
                    getColumnStride(),
                    other.getRowBuffer(i),
                    other.getColumnStride());
        }
        return sum;
    }

    /** The mean of the rows, as a vector. */
    public Matrix computeMeanRow() {
        return filled(rowCount, 1).multiply(this).scale(1.0 / rowCount);
    }

    public Matrix multiply(Matrix right) {
        return zeros(rowCount, right.columnCount).setProduct(this, right);
    }

    /** Overwrites this matrix with a product of two others. */
    public Matrix setProduct(Matrix left, Matrix right) {
        return accumulateProduct(1, left, right, 0);
    }

    /** Adds {@code factor} times a product of two other matrices, in place. */
    public Matrix addProduct(double factor, Matrix left, Matrix right) {
        return accumulateProduct(factor, left, right, 1);
    }

    /** Overwrites this vector with the product of another and a symmetric matrix, from its lower triangle. */
    public Matrix setSymmetricProduct(Matrix vector, Matrix symmetric) {
        vector.checkShape(1, columnCount);
        symmetric.checkShape(columnCount, columnCount);
        checkArgument(rowCount == 1 && !symmetric.isColumnMajor);
        cblas_dsymv(
                CblasRowMajor,
                CblasLower,
                columnCount,
                1,
                symmetric.values,
                symmetric.stride,
                vector.values,
                vector.getColumnStride(),
                0,
                values,
                getColumnStride());
        return this;
    }

    public double computeTrace() {
        double sum = 0;
        for (int i = 0; i < rowCount; i++) {
            sum += get(i, i);
        }
        return sum;
    }

    /** The dot products of all pairs of rows, at half the cost of a general product. */
    public Matrix computeGram() {
        return zeros(rowCount, rowCount).addLowerGram(1, this).mirrorLower();
    }

    /** Adds {@code factor} times the dot products of another matrix's rows to the lower triangle alone. */
    public Matrix addLowerGram(double factor, Matrix other) {
        checkShape(other.rowCount, other.rowCount);
        checkArgument(!isColumnMajor);
        Blas.useOneThread();
        cblas_dsyrk(
                CblasRowMajor,
                CblasLower,
                other.getTransposeFlag(),
                rowCount,
                other.columnCount,
                factor,
                other.values,
                other.stride,
                1,
                values,
                stride);
        return this;
    }

    /** Adds {@code factor} times x'y + y'x, for two vectors, to the lower triangle alone. */
    public Matrix addLowerRankTwo(double factor, Matrix x, Matrix y) {
        x.checkShape(1, rowCount);
        y.checkShape(1, columnCount);
        checkArgument(rowCount == columnCount && !isColumnMajor);
        cblas_dsyr2(
                CblasRowMajor,
                CblasLower,
                rowCount,
                factor,
                x.values,
                x.getColumnStride(),
                y.values,
                y.getColumnStride(),
                values,
                stride);
        return this;
    }

    /** Makes the matrix symmetric by copying its lower triangle to the upper. */
    public Matrix mirrorLower() {
        checkShape(columnCount, rowCount);
        for (int i = 1; i < rowCount; i++) {
            transpose().sliceRow(i).sliceColumns(0, i).assign(sliceRow(i).sliceColumns(0, i));
        }
        return this;
    }

    /** The row-major values of a matrix made by {@link #copy}. */
    DoubleBuffer getBuffer() {
        return values;
    }

    private Matrix accumulateProduct(double factor, Matrix left, Matrix right, double beta) {
        checkShape(left.rowCount, right.columnCount);
        checkArgument(left.columnCount == right.rowCount);
        if (isColumnMajor) {
            transpose().accumulateProduct(factor, right.transpose(), left.transpose(), beta);
            return this;
        }
        Blas.useOneThread();
        if (rowCount == 1 && left.columnCount > 0) {
            cblas_dgemv(
                    CblasRowMajor,
                    right.isColumnMajor ? CblasNoTrans : CblasTrans,
                    right.isColumnMajor ? right.columnCount : right.rowCount,
                    right.isColumnMajor ? right.rowCount : right.columnCount,
                    factor,
                    right.values,
                    right.stride,
                    left.values,
                    left.getColumnStride(),
                    beta,
                    values,
                    1);
        } else {
            cblas_dgemm(
                    CblasRowMajor,
                    left.getTransposeFlag(),
                    right.getTransposeFlag(),
                    rowCount,
                    columnCount,
                    left.columnCount,
                    factor,
                    left.values,
                    left.stride,
                    right.values,
                    right.stride,
                    beta,
                    values,
                    stride);
        }
        return this;
    }

    private int getOffset(int row, int column) {
        return isColumnMajor ? column * stride + row : row * stride + column;
    }

    private DoubleBuffer getRowBuffer(int row) {
        return row == 0 || columnCount == 0
                ? values
                : values.slice(getOffset(row, 0), values.capacity() - getOffset(row, 0));
    }

    /** The number of rows that one BLAS call can cover: all, if both matrices are contiguous and row-major. */
    private int getRowsPerCall(Matrix other) {
        return !isColumnMajor && !other.isColumnMajor && stride == columnCount && other.stride == columnCount
                ? rowCount
                : 1;
    }

    private int getColumnStride() {
        return isColumnMajor ? stride : 1;
    }

    private int getTransposeFlag() {
        return isColumnMajor ? CblasTrans : CblasNoTrans;
    }

    private void checkShape(int expectedRowCount, int expectedColumnCount) {
        checkArgument(rowCount == expectedRowCount && columnCount == expectedColumnCount);
    }

    /** Native code checks no bounds, so a wrong shape must never reach it. */
    private void checkArgument(boolean isValid) {
        if (!isValid) {
            throw new IllegalArgumentException(
                    "Invalid operand shape, index or layout for a " + rowCount + " x " + columnCount + " matrix");
        }
    }
}
