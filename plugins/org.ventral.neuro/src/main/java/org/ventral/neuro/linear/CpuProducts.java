package org.ventral.neuro.linear;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRight;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsymm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsymv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyr2k;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyrk;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ssymm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ssyr2k;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ssyrk;

import org.ventral.core.ParallelExecutor;

/** The BLAS calls of {@link CpuMatrix}. Large products are tiled by shape alone, so the thread count changes no result. */
final class CpuProducts {
    /** Narrower bands would repack the other operand too often. */
    private static final int MIN_BAND_SIZE = 384;

    private static final int MAX_BAND_COUNT = 8;
    private static final double MIN_OPERATIONS_PER_BAND = 1e7;

    /** A matrix or its transpose. */
    record Operand(CpuMatrix matrix, boolean isTransposed) {
        int getColumnCount() {
            return isTransposed ? matrix.getRowCount() : matrix.getColumnCount();
        }

        Operand transpose() {
            return new Operand(matrix, !isTransposed);
        }

        Operand sliceRows(int from, int to) {
            return new Operand(
                    (CpuMatrix) (isTransposed ? matrix.sliceColumns(from, to) : matrix.sliceRows(from, to)),
                    isTransposed);
        }

        int getFlag() {
            return isTransposed ? CblasTrans : CblasNoTrans;
        }
    }

    private CpuProducts() {}

    /** Divides the longer side of {@code product} into bands. */
    static void multiply(double alpha, Operand left, Operand right, double beta, CpuMatrix product) {
        boolean isTall = product.getRowCount() > product.getColumnCount();
        int length = Math.max(product.getRowCount(), product.getColumnCount());
        double operationCount = (double) product.getRowCount() * product.getColumnCount() * left.getColumnCount();
        int bandCount = Integer.highestOneBit((int) Math.max(
                1,
                Math.min(Math.min(MAX_BAND_COUNT, length / MIN_BAND_SIZE), operationCount / MIN_OPERATIONS_PER_BAND)));
        ParallelExecutor.forEach(bandCount, band -> {
            int from = length * band / bandCount;
            int to = length * (band + 1) / bandCount;
            if (isTall) {
                callGemm(alpha, left.sliceRows(from, to), right, beta, (CpuMatrix) product.sliceRows(from, to));
            } else {
                Operand columns = right.transpose().sliceRows(from, to).transpose();
                callGemm(alpha, left, columns, beta, (CpuMatrix) product.sliceColumns(from, to));
            }
        });
    }

    static void addGram(double alpha, Operand factor, CpuMatrix gram) {
        TiledProducts.forEachLowerTile(gram.getRowCount(), (top, bottom, left, right) -> {
            CpuMatrix tile = gram.createView(top, left, bottom - top, right - left);
            Operand rows = factor.sliceRows(top, bottom);
            if (top == left) {
                callSyrk(alpha, rows, tile);
            } else {
                callGemm(alpha, rows, factor.sliceRows(left, right).transpose(), 1, tile);
            }
        });
    }

    static void multiplySymmetric(CpuMatrix left, CpuMatrix symmetric, CpuMatrix product) {
        int size = product.getColumnCount();
        Blas.useOneThread();
        if (product.isFloat32()) {
            cblas_ssymm(
                    CblasRowMajor,
                    CblasRight,
                    CblasLower,
                    product.getRowCount(),
                    size,
                    1,
                    symmetric.getFloats(),
                    symmetric.getStride(),
                    left.getFloats(),
                    left.getStride(),
                    0,
                    product.getFloats(),
                    product.getStride());
        } else if (product.getRowCount() == 1) {
            cblas_dsymv(
                    CblasRowMajor,
                    CblasLower,
                    size,
                    1,
                    symmetric.getDoubles(),
                    symmetric.getStride(),
                    left.getDoubles(),
                    1,
                    0,
                    product.getDoubles(),
                    1);
        } else {
            cblas_dsymm(
                    CblasRowMajor,
                    CblasRight,
                    CblasLower,
                    product.getRowCount(),
                    size,
                    1,
                    symmetric.getDoubles(),
                    symmetric.getStride(),
                    left.getDoubles(),
                    left.getStride(),
                    0,
                    product.getDoubles(),
                    product.getStride());
        }
    }

    static void addSymmetricProduct(double alpha, CpuMatrix first, CpuMatrix second, CpuMatrix sum) {
        int size = sum.getRowCount();
        Blas.useOneThread();
        if (sum.isFloat32()) {
            cblas_ssyr2k(
                    CblasRowMajor,
                    CblasLower,
                    CblasTrans,
                    size,
                    first.getRowCount(),
                    (float) alpha,
                    first.getFloats(),
                    first.getStride(),
                    second.getFloats(),
                    second.getStride(),
                    1,
                    sum.getFloats(),
                    sum.getStride());
        } else {
            cblas_dsyr2k(
                    CblasRowMajor,
                    CblasLower,
                    CblasTrans,
                    size,
                    first.getRowCount(),
                    alpha,
                    first.getDoubles(),
                    first.getStride(),
                    second.getDoubles(),
                    second.getStride(),
                    1,
                    sum.getDoubles(),
                    sum.getStride());
        }
    }

    private static void callGemm(double alpha, Operand left, Operand right, double beta, CpuMatrix product) {
        int rowCount = product.getRowCount();
        int columnCount = product.getColumnCount();
        int innerCount = left.getColumnCount();
        CpuMatrix a = left.matrix;
        CpuMatrix b = right.matrix;
        Blas.useOneThread();
        if (product.isFloat32()) {
            cblas_sgemm(
                    CblasRowMajor,
                    left.getFlag(),
                    right.getFlag(),
                    rowCount,
                    columnCount,
                    innerCount,
                    (float) alpha,
                    a.getFloats(),
                    a.getStride(),
                    b.getFloats(),
                    b.getStride(),
                    (float) beta,
                    product.getFloats(),
                    product.getStride());
        } else if (rowCount == 1 && innerCount > 0) {
            cblas_dgemv(
                    CblasRowMajor,
                    right.transpose().getFlag(),
                    b.getRowCount(),
                    b.getColumnCount(),
                    alpha,
                    b.getDoubles(),
                    b.getStride(),
                    a.getDoubles(),
                    left.isTransposed ? a.getStride() : 1,
                    beta,
                    product.getDoubles(),
                    1);
        } else {
            cblas_dgemm(
                    CblasRowMajor,
                    left.getFlag(),
                    right.getFlag(),
                    rowCount,
                    columnCount,
                    innerCount,
                    alpha,
                    a.getDoubles(),
                    a.getStride(),
                    b.getDoubles(),
                    b.getStride(),
                    beta,
                    product.getDoubles(),
                    product.getStride());
        }
    }

    private static void callSyrk(double alpha, Operand factor, CpuMatrix gram) {
        CpuMatrix a = factor.matrix;
        Blas.useOneThread();
        if (gram.isFloat32()) {
            cblas_ssyrk(
                    CblasRowMajor,
                    CblasLower,
                    factor.getFlag(),
                    gram.getRowCount(),
                    factor.getColumnCount(),
                    (float) alpha,
                    a.getFloats(),
                    a.getStride(),
                    1,
                    gram.getFloats(),
                    gram.getStride());
        } else {
            cblas_dsyrk(
                    CblasRowMajor,
                    CblasLower,
                    factor.getFlag(),
                    gram.getRowCount(),
                    factor.getColumnCount(),
                    alpha,
                    a.getDoubles(),
                    a.getStride(),
                    1,
                    gram.getDoubles(),
                    gram.getStride());
        }
    }
}
