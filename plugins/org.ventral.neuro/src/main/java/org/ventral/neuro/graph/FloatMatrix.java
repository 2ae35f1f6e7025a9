package org.ventral.neuro.graph;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;

import java.util.random.RandomGenerator;

/**
 * A small row-major float32 matrix on the heap. The networks alternate between products and element-wise loops, which
 * are fast only on arrays.
 *
 * @param isTransposed whether this is a transposed view, which is valid only as an operand of a product
 */
record FloatMatrix(float[] values, int rowCount, int columnCount, boolean isTransposed) {
    static FloatMatrix zeros(int rowCount, int columnCount) {
        return new FloatMatrix(new float[rowCount * columnCount], rowCount, columnCount, false);
    }

    static FloatMatrix sampleNormal(int rowCount, int columnCount, double standardDeviation, RandomGenerator random) {
        FloatMatrix matrix = zeros(rowCount, columnCount);
        for (int i = 0; i < matrix.values.length; i++) {
            matrix.values[i] = (float) (standardDeviation * random.nextGaussian());
        }
        return matrix;
    }

    FloatMatrix transpose() {
        return new FloatMatrix(values, columnCount, rowCount, !isTransposed);
    }

    /** A view of the first rows. */
    FloatMatrix sliceFirstRows(int count) {
        return new FloatMatrix(values, count, columnCount, false);
    }

    void setProduct(FloatMatrix left, FloatMatrix right) {
        accumulateProduct(0, 1, left, right);
    }

    /** Computes {@code this = beta * this + alpha * left * right}. */
    void accumulateProduct(double beta, double alpha, FloatMatrix left, FloatMatrix right) {
        // Native code checks no bounds.
        if (isTransposed
                || left.rowCount != rowCount
                || right.columnCount != columnCount
                || left.columnCount != right.rowCount) {
            throw new IllegalArgumentException("Cannot store the product of " + left.rowCount + " x " + left.columnCount
                    + " and " + right.rowCount + " x " + right.columnCount + " in a "
                    + (isTransposed ? "transposed " : "") + rowCount + " x " + columnCount + " matrix");
        }
        if (rowCount > 0) {
            cblas_sgemm(
                    CblasRowMajor,
                    left.getTransposeFlag(),
                    right.getTransposeFlag(),
                    rowCount,
                    columnCount,
                    left.columnCount,
                    (float) alpha,
                    left.values,
                    left.getStride(),
                    right.values,
                    right.getStride(),
                    (float) beta,
                    values,
                    columnCount);
        }
    }

    private int getTransposeFlag() {
        return isTransposed ? CblasTrans : CblasNoTrans;
    }

    private int getStride() {
        return isTransposed ? rowCount : columnCount;
    }
}
