package org.ventral.formats.array;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Progress;
import org.ventral.formats.ReadLimits;

/** One pass of {@link NumericArray#gather}, with all axes in storage order. */
final class GatherOperation {
    private final TileSource source;
    private final int[][] targetOffsets;

    /** Summed over the axes like {@code targetOffsets}, these give a value's index into {@code positions}. */
    private final int[][] flatIndices;

    /** A further offset of the target index, or {@link NumericArray#SKIP}. */
    private final int[] positions;

    private final int[] tileShape;
    private final int[] origin;
    private final double[] values;
    private final double[] result;
    private final int @Nullable [] counts;

    GatherOperation(
            TileSource source, int[][] targetOffsets, int[][] flatIndices, int[] positions, int size, boolean average) {
        this.source = source;
        this.targetOffsets = targetOffsets;
        this.flatIndices = flatIndices;
        this.positions = positions;
        tileShape = source.getTileShape();
        origin = new int[tileShape.length];
        double tileSize = Arrays.stream(tileShape).asDoubleStream().reduce(1, (product, length) -> product * length);
        ReadLimits.checkMemory("one chunk of the array", 16 * tileSize);
        values = new double[(int) tileSize];
        result = new double[size];
        counts = average ? new int[size] : null;
    }

    double[] run(Progress progress) throws IOException {
        visitTiles(0, 0, 1, progress);
        if (counts != null) {
            for (int i = 0; i < result.length; i++) {
                result[i] /= counts[i];
            }
        }
        return result;
    }

    private void visitTiles(int axis, double progressStart, double progressSpan, Progress progress) throws IOException {
        if (axis == tileShape.length) {
            progress.report(progressStart, "reading the array");
            source.read(origin, values);
            scatterValues(0, 0, values.length, 0, 0);
            return;
        }
        int length = targetOffsets[axis].length;
        for (int start = 0; start < length; start += tileShape[axis]) {
            int end = Math.min(length, start + tileShape[axis]);
            if (Arrays.stream(targetOffsets[axis], start, end)
                    .anyMatch(targetOffset -> targetOffset != NumericArray.SKIP)) {
                origin[axis] = start;
                visitTiles(
                        axis + 1,
                        progressStart + progressSpan * start / length,
                        progressSpan * (end - start) / length,
                        progress);
            }
        }
    }

    /** Stores the {@code span} tile values from {@code sourceIndex}, whose indices vary from {@code axis} on. */
    private void scatterValues(int axis, int sourceIndex, int span, int base, int flatBase) {
        int[] axisOffsets = targetOffsets[axis];
        int[] axisFlatIndices = flatIndices[axis];
        int start = origin[axis];
        int count = Math.min(tileShape[axis], axisOffsets.length - start);
        int stride = span / tileShape[axis];
        int targetBase = base + (stride == 1 ? sumAtOrigin(targetOffsets, axis + 1) : 0);
        int flatIndexBase = flatBase + (stride == 1 ? sumAtOrigin(flatIndices, axis + 1) : 0);
        for (int i = 0; i < count; i++) {
            int targetOffset = axisOffsets[start + i];
            if (targetOffset == NumericArray.SKIP) {
                continue;
            }
            int flatIndex = flatIndexBase + axisFlatIndices[start + i];
            if (stride > 1) {
                scatterValues(axis + 1, sourceIndex + i * stride, stride, targetBase + targetOffset, flatIndex);
            } else if (positions[flatIndex] != NumericArray.SKIP) {
                storeValue(targetBase + targetOffset + positions[flatIndex], values[sourceIndex + i]);
            }
        }
    }

    private void storeValue(int target, double value) {
        if (counts == null) {
            result[target] = value;
        } else if (!Double.isNaN(value)) {
            result[target] += value;
            counts[target]++;
        }
    }

    /** The axes from {@code firstAxis} on have length 1 in this tile, and are not skipped, as the tile was read. */
    private int sumAtOrigin(int[][] offsets, int firstAxis) {
        int sum = 0;
        for (int axis = firstAxis; axis < tileShape.length; axis++) {
            sum += offsets[axis][origin[axis]];
        }
        return sum;
    }
}
