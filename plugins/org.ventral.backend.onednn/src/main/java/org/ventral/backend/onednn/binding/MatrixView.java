package org.ventral.backend.onednn.binding;

import org.bytedeco.dnnl.global.dnnl;
import org.bytedeco.javacpp.FloatPointer;

/** A row-major view of {@link NativeFloats}. */
public final class MatrixView {
    private final FloatPointer start;
    private final int rowCount;
    private final int columnCount;
    private final int stride;
    private final boolean isTransposed;

    MatrixView(FloatPointer start, int rowCount, int columnCount, int stride, boolean isTransposed) {
        this.start = start;
        this.rowCount = rowCount;
        this.columnCount = columnCount;
        this.stride = stride;
        this.isTransposed = isTransposed;
    }

    /** The transpose, which may be a factor of a product but not its result. */
    public MatrixView transpose() {
        return new MatrixView(start, columnCount, rowCount, stride, !isTransposed);
    }

    public void setProduct(MatrixView left, MatrixView right) {
        multiply(left, right, 0);
    }

    public void addProduct(MatrixView left, MatrixView right) {
        multiply(left, right, 1);
    }

    /** {@link #addProduct} if {@code accumulates}, and otherwise {@link #setProduct}. */
    public void storeProduct(MatrixView left, MatrixView right, boolean accumulates) {
        multiply(left, right, accumulates ? 1 : 0);
    }

    private void multiply(MatrixView left, MatrixView right, float beta) {
        if (isTransposed
                || left.rowCount != rowCount
                || right.columnCount != columnCount
                || left.columnCount != right.rowCount) {
            throw new IllegalArgumentException(left + " times " + right + " is not " + this);
        }
        OneDnnEngine.checkStatus(dnnl.dnnl_sgemm(
                left.getTransposeFlag(),
                right.getTransposeFlag(),
                rowCount,
                columnCount,
                left.columnCount,
                1,
                left.start,
                left.stride,
                right.start,
                right.stride,
                beta,
                start,
                stride));
    }

    private byte getTransposeFlag() {
        return (byte) (isTransposed ? 'T' : 'N');
    }

    @Override
    public String toString() {
        return rowCount + " x " + columnCount;
    }
}
