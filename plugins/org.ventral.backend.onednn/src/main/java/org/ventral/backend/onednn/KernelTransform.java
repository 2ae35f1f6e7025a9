package org.ventral.backend.onednn;

import org.ventral.backend.onednn.binding.MatrixView;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;

/** Converts a kernel to the Winograd domain, where it has one filter per point, and converts its gradient back. */
final class KernelTransform {
    /** The floats per tap of one product, whose operands then fit the cache. */
    private static final int CHUNK_SIZE = 1024;

    private final MatrixView matrix;
    private final int pointCount;
    private final int tapCount;
    private final int filterSize;

    /** {@code values} is by point and tap, and a tap has {@code filterSize} floats. */
    KernelTransform(float[] values, int tapCount, int filterSize, NativeArena arena) {
        this.tapCount = tapCount;
        this.filterSize = filterSize;
        pointCount = values.length / tapCount;
        matrix = arena.allocateCopy(values).asMatrix(0, pointCount, tapCount);
    }

    int getPointCount() {
        return pointCount;
    }

    /** The size of all filters. */
    long getSize() {
        return (long) pointCount * getFilterStride();
    }

    int getFilterStride() {
        return NativeFloats.padStride(filterSize);
    }

    void apply(NativeFloats kernel, NativeFloats filters) {
        for (int offset = 0; offset < filterSize; offset += CHUNK_SIZE) {
            int count = Math.min(CHUNK_SIZE, filterSize - offset);
            filters.asMatrix(offset, pointCount, count, getFilterStride())
                    .setProduct(matrix, kernel.asMatrix(offset, tapCount, count, filterSize));
        }
    }

    /**
     * The adjoint of {@link #apply}, for the {@code size} floats of each tap from {@code kernelOffset} on.
     *
     * @param block those floats of each filter, {@link NativeFloats#padStride} apart
     */
    void applyTransposed(NativeFloats block, int size, NativeFloats kernel, int kernelOffset, boolean accumulates) {
        for (int offset = 0; offset < size; offset += CHUNK_SIZE) {
            int count = Math.min(CHUNK_SIZE, size - offset);
            kernel.asMatrix(kernelOffset + offset, tapCount, count, filterSize)
                    .storeProduct(
                            matrix.transpose(),
                            block.asMatrix(offset, pointCount, count, NativeFloats.padStride(size)),
                            accumulates);
        }
    }
}
