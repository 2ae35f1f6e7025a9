package org.ventral.core.matrix;

/** The element type of a {@link MatrixHandle}. Products use full IEEE precision, never TF32. */
public enum Precision {
    FLOAT32(Float.BYTES),
    FLOAT64(Double.BYTES);

    private final int byteCount;

    Precision(int byteCount) {
        this.byteCount = byteCount;
    }

    public int getByteCount() {
        return byteCount;
    }
}
