package org.ventral.formats.array;

import java.util.Arrays;
import org.ventral.core.Progress;
import org.ventral.formats.ReadLimits;

/** Reads the flattened slices of an array along one axis. It buffers many at once, so sequential access is fastest. */
public final class SliceReader {
    private static final int MAX_BUFFER_SIZE = 16 << 20;

    private final NumericArray array;
    private final int axis;
    private final int[][] targetOffsets;
    private final int sliceSize;
    private double[] buffer = new double[0];
    private int firstBufferedIndex;

    /** {@code innerAxes} lists the other axes, from the slowest-varying in a slice to the fastest. */
    public SliceReader(NumericArray array, int axis, int... innerAxes) {
        long valueCount = array.getSize() / array.shape()[axis];
        ReadLimits.checkMemory("one slice of " + array.describe(), 32.0 * valueCount);
        this.array = array;
        this.axis = axis;
        this.targetOffsets = array.createFlatOffsets(innerAxes);
        this.sliceSize = (int) valueCount;
    }

    public int getSliceCount() {
        return targetOffsets[axis].length;
    }

    public synchronized double[] readSlice(int index) {
        if (index < firstBufferedIndex || index >= firstBufferedIndex + buffer.length / sliceSize) {
            int batchSize = Math.max(1, MAX_BUFFER_SIZE / sliceSize);
            int start = index - index % batchSize;
            int end = Math.min(getSliceCount(), start + batchSize);
            Arrays.setAll(
                    targetOffsets[axis], i -> i >= start && i < end ? (i - start) * sliceSize : NumericArray.SKIP);
            buffer = new double[0]; // Frees the last batch before the next is made.
            buffer = array.gather(targetOffsets, (long) (end - start) * sliceSize, false, Progress.NONE);
            firstBufferedIndex = start;
        }
        return Arrays.copyOfRange(
                buffer, (index - firstBufferedIndex) * sliceSize, (index - firstBufferedIndex + 1) * sliceSize);
    }
}
