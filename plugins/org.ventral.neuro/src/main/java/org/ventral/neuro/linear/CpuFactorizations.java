package org.ventral.neuro.linear;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dormtr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dposv;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dstedc;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dsytrd;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import org.bytedeco.javacpp.DoublePointer;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.core.matrix.Precision;

/**
 * The LAPACK calls of {@link CpuMatrix}, in a class of their own because LAPACK's bindings are slow to load. Row-major
 * data is passed as column-major, which avoids LAPACKE's copies, so the lower triangle is LAPACK's upper one.
 */
final class CpuFactorizations {
    private static final byte UPPER = 'U';
    private static final int BAND_SIZE = 384;

    /** DORMTR's workspace for its largest block size, 64. */
    private static final int WORKSPACE_SIZE = 64 * (BAND_SIZE + 65);

    private CpuFactorizations() {}

    /** The three stages of DSYEVD, so that the last, which has most of the arithmetic, runs on all threads. */
    static double[] decompose(CpuMatrix symmetric, CpuEngine engine) {
        int size = symmetric.getRowCount();
        try (MatrixScope scope = new MatrixScope(engine)) {
            CpuMatrix diagonal = allocate(scope, 1, size);
            CpuMatrix offDiagonal = allocate(scope, 1, size);
            CpuMatrix scalars = allocate(scope, 1, size);
            CpuMatrix vectors = allocate(scope, size, size);
            checkStatus(LAPACKE_dsytrd(
                    LAPACK_COL_MAJOR,
                    UPPER,
                    size,
                    symmetric.getDoubles(),
                    symmetric.getStride(),
                    diagonal.getDoubles(),
                    offDiagonal.getDoubles(),
                    scalars.getDoubles()));
            checkStatus(LAPACKE_dstedc(
                    LAPACK_COL_MAJOR,
                    (byte) 'I',
                    size,
                    diagonal.getDoubles(),
                    offDiagonal.getDoubles(),
                    vectors.getDoubles(),
                    size));
            // DORMTR's unblocked code, which it uses for small matrices only, writes to the reflectors temporarily.
            // Such a matrix has one band.
            ParallelExecutor.forEach((size + BAND_SIZE - 1) / BAND_SIZE, band -> {
                int rowCount = Math.min(BAND_SIZE, size - band * BAND_SIZE);
                CpuMatrix rows = vectors.createView(band * BAND_SIZE, 0, rowCount, size);
                checkStatus(LAPACKE_dormtr_work(
                        LAPACK_COL_MAJOR,
                        (byte) 'L',
                        UPPER,
                        (byte) 'N',
                        size,
                        rowCount,
                        symmetric.getDoubles(),
                        symmetric.getStride(),
                        scalars.getDoubles(),
                        rows.getDoubles(),
                        size,
                        allocate(scope, 1, WORKSPACE_SIZE).getDoubles(),
                        WORKSPACE_SIZE));
            });
            symmetric.assign(vectors);
            return diagonal.download();
        }
    }

    static void solve(CpuMatrix symmetric, double shift, CpuMatrix rows) {
        int size = symmetric.getRowCount();
        DoublePointer values = symmetric.getDoubles();
        for (long i = 0; i < size; i++) {
            long index = i * symmetric.getStride() + i;
            values.put(index, values.get(index) + shift);
        }
        Blas.useOneThread();
        checkStatus(LAPACKE_dposv(
                LAPACK_COL_MAJOR,
                UPPER,
                size,
                rows.getRowCount(),
                values,
                symmetric.getStride(),
                rows.getDoubles(),
                rows.getStride()));
    }

    private static CpuMatrix allocate(MatrixScope scope, int rowCount, int columnCount) {
        return (CpuMatrix) scope.allocate(rowCount, columnCount, Precision.FLOAT64);
    }

    static void checkStatus(int status) {
        if (status != 0) {
            throw new ArithmeticException("LAPACK could not factor the matrix (status " + status + ")");
        }
    }
}
