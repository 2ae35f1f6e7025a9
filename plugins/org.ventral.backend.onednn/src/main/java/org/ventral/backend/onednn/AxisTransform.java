package org.ventral.backend.onednn;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.ventral.backend.onednn.binding.MatrixView;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;

/**
 * Applies a {@link ToomCook} matrix to each tile along a tensor's outermost axis, as products over whole rows. Rows
 * beyond either end count as zeros, so padding and overhanging tiles need no copy.
 */
final class AxisTransform {
    private final List<Tile> tiles = new ArrayList<>();

    /** Where the transformed rows are, in floats. */
    record Layout(NativeFloats values, int offset, int tileStride, int pointStride) {}

    /**
     * The rows from {@code firstRow} up to {@code endRow} are those of its window that exist.
     *
     * @param matrix by point and position in the window
     */
    private record Tile(NativeFloats matrix, int pointCount, int windowStart, int firstRow, int endRow) {
        MatrixView getColumns(int row, int count) {
            return matrix.asMatrix(row - windowStart, pointCount, count, matrix.getLength() / pointCount);
        }
    }

    private AxisTransform(
            List<Integer> tileLengths, IntFunction<float[]> matrices, int padding, int length, NativeArena arena) {
        int start = -padding;
        for (int tileLength : tileLengths) {
            NativeFloats matrix = arena.allocateCopy(matrices.apply(tileLength));
            int pointCount = ToomCook.countPoints(tileLength);
            tiles.add(new Tile(
                    matrix,
                    pointCount,
                    start,
                    Math.max(0, start),
                    Math.min(length, start + matrix.getLength() / pointCount)));
            start += tileLength;
        }
    }

    /** Bᵀ, for an input of {@code length} rows. {@code tileLengths} count output rows, and do not increase. */
    static AxisTransform ofInput(List<Integer> tileLengths, int length, int padding, NativeArena arena) {
        return new AxisTransform(
                tileLengths,
                tileLength -> ToomCook.createInterpolationMatrix(ToomCook.countPoints(tileLength)),
                padding,
                length,
                arena);
    }

    /** A, for an output of {@code length} rows. */
    static AxisTransform ofOutput(List<Integer> tileLengths, int length, NativeArena arena) {
        return new AxisTransform(
                tileLengths,
                tileLength -> ToomCook.createVandermondeMatrix(ToomCook.countPoints(tileLength), tileLength),
                0,
                length,
                arena);
    }

    int getPointCount() {
        return tiles.get(0).pointCount;
    }

    int getTileCount() {
        return tiles.size();
    }

    /** The number of tiles that have {@code point}, which are the first ones. */
    int countTilesWith(int point) {
        int count = tiles.size();
        while (tiles.get(count - 1).pointCount <= point) {
            count--;
        }
        return count;
    }

    /** Reads rows of {@code rowSize} floats from {@code offset} on. */
    void apply(NativeFloats rows, int offset, int rowSize, Layout destination) {
        for (int index = 0; index < tiles.size(); index++) {
            Tile tile = tiles.get(index);
            int count = tile.endRow - tile.firstRow;
            getPoints(destination, index, rowSize)
                    .setProduct(
                            tile.getColumns(tile.firstRow, count),
                            rows.asMatrix(offset + tile.firstRow * rowSize, count, rowSize));
        }
    }

    /** The adjoint of {@link #apply}: the rows that two windows share get a sum. */
    void applyTransposed(Layout source, NativeFloats rows, int offset, int rowSize, boolean accumulates) {
        for (int index = 0; index < tiles.size(); index++) {
            Tile tile = tiles.get(index);
            MatrixView points = getPoints(source, index, rowSize);
            int[] bounds = {tile.firstRow, index == 0 ? 0 : tiles.get(index - 1).endRow, tile.endRow};
            for (int part = 0; part < 2; part++) {
                int count = bounds[part + 1] - bounds[part];
                if (count > 0) {
                    rows.asMatrix(offset + bounds[part] * rowSize, count, rowSize)
                            .storeProduct(
                                    tile.getColumns(bounds[part], count).transpose(), points, accumulates || part == 0);
                }
            }
        }
    }

    private MatrixView getPoints(Layout layout, int index, int rowSize) {
        return layout.values.asMatrix(
                layout.offset + index * layout.tileStride, tiles.get(index).pointCount, rowSize, layout.pointStride);
    }
}
