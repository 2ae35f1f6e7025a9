package org.ventral.neuro.linear;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dposv;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dsyevd;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

/**
 * LAPACK's routines for symmetric matrices, of which they read the lower triangle. They are separate from {@link
 * Matrix} because LAPACK's bindings are slow to load. Row-major data is passed as column-major, which avoids LAPACKE's
 * copies.
 */
public final class SymmetricSolver {
    /**
     * An eigendecomposition.
     *
     * @param values ascending
     * @param vectors one in each row, of unit length
     */
    public record Eigendecomposition(double[] values, Matrix vectors) {}

    private SymmetricSolver() {}

    public static Eigendecomposition decompose(Matrix symmetric) {
        int size = checkSquare(symmetric, symmetric.getColumnCount());
        Matrix vectors = symmetric.copy();
        Matrix values = Matrix.zeros(1, size);
        Blas.useOneThread();
        CpuFactorizations.checkStatus(LAPACKE_dsyevd(
                LAPACK_COL_MAJOR, (byte) 'V', (byte) 'U', size, vectors.getBuffer(), size, values.getBuffer()));
        return new Eigendecomposition(values.getRow(0), vectors);
    }

    /**
     * The X for which {@code (symmetric + ridge I) X = right}, by Cholesky's method.
     *
     * @throws ArithmeticException if that sum is not positive definite
     */
    public static Matrix solve(Matrix symmetric, double ridge, Matrix right) {
        int size = checkSquare(symmetric, right.getRowCount());
        Matrix factor = symmetric.copy();
        for (int i = 0; i < size; i++) {
            factor.set(i, i, factor.get(i, i) + ridge);
        }
        Matrix solution = right.transpose().copy();
        Blas.useOneThread();
        CpuFactorizations.checkStatus(LAPACKE_dposv(
                LAPACK_COL_MAJOR,
                (byte) 'U',
                size,
                right.getColumnCount(),
                factor.getBuffer(),
                size,
                solution.getBuffer(),
                size));
        return solution.transpose().copy();
    }

    private static int checkSquare(Matrix symmetric, int expectedSize) {
        if (symmetric.getRowCount() != expectedSize || symmetric.getColumnCount() != expectedSize) {
            throw new IllegalArgumentException("Expected a square matrix of size " + expectedSize + ", but got "
                    + symmetric.getRowCount() + " x " + symmetric.getColumnCount());
        }
        return expectedSize;
    }
}
