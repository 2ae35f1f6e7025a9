package org.ventral.core.matrix;

/**
 * A row-major matrix in the memory of a {@link MatrixEngine}. An operation writes to {@code this}, and its result is
 * visible to every later call on any thread. Several threads may read one matrix, or write disjoint parts of it.
 *
 * <p>Operands are from the same engine, have the precision of {@code this} and do not overlap it, unless stated
 * otherwise. Any dimension may be 0. {@link AbstractMatrixHandle} has the argument checks and the views.
 */
public interface MatrixHandle extends AutoCloseable {
    int getRowCount();

    int getColumnCount();

    Precision getPrecision();

    /** A view of the rows from {@code from}, inclusive, to {@code to}, exclusive. */
    MatrixHandle sliceRows(int from, int to);

    /** A view of the columns from {@code from}, inclusive, to {@code to}, exclusive. */
    MatrixHandle sliceColumns(int from, int to);

    /** Overwrites this matrix with the start of {@code values}, in row-major order, converting the precision. */
    void upload(double[] values);

    void upload(float[] values);

    /** The values in row-major order. */
    double[] download();

    /** {@code this = source}. The precisions may differ. */
    void assign(MatrixHandle source);

    /** {@code this[i][j] = source[rowIndices[i]][columnIndices[j]]}. */
    void gather(MatrixHandle source, int[] rowIndices, int[] columnIndices);

    /** GEMM: {@code this = alpha op(left) op(right) + beta this}, where op transposes if its flag is set. */
    void multiply(
            double alpha,
            MatrixHandle left,
            boolean transposeLeft,
            MatrixHandle right,
            boolean transposeRight,
            double beta);

    /** SYMM: {@code this = left symmetric}, from the lower triangle of {@code symmetric}. */
    void multiplySymmetric(MatrixHandle left, MatrixHandle symmetric);

    /** SYRK: adds {@code alpha op(factor) op(factor)'} to the lower triangle, and leaves the upper one undefined. */
    void addGram(double alpha, MatrixHandle factor, boolean transpose);

    /** SYR2K: adds {@code alpha (first' second + second' first)} to the lower triangle, and leaves the upper undefined. */
    void addSymmetricProduct(double alpha, MatrixHandle first, MatrixHandle second);

    /** Copies the lower triangle to the upper one. */
    void mirrorLower();

    /**
     * SYEVD, in float64 only: reads the lower triangle, and overwrites this matrix with a unit eigenvector in each row.
     *
     * @return the eigenvalues, ascending
     */
    double[] decomposeSymmetric();

    /**
     * POSV, in float64 only: {@code this = this (symmetric + shift I)^-1}, from the lower triangle of {@code symmetric},
     * which is overwritten.
     *
     * @throws ArithmeticException if that sum is not positive definite
     */
    void solveSymmetric(MatrixHandle symmetric, double shift);

    /**
     * {@code this[i][j] = left[i][j] * right[i][j]}. If {@code right} has one row or one column, it is broadcast. Either
     * operand may be {@code this}.
     */
    void multiplyElements(MatrixHandle left, MatrixHandle right);

    /** {@code this[i][j] /= rowTerms[i] + columnTerms[j]}. */
    void divideByOuterSum(double[] rowTerms, double[] columnTerms);

    /** Each column's sum of squares, accumulated in float64. */
    double[] sumColumnSquares();

    /** Frees the memory, which invalidates its views. It does nothing on a view, or if called again. */
    @Override
    void close();
}
