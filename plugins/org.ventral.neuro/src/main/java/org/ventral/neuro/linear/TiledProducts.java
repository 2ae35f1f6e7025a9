package org.ventral.neuro.linear;

import java.util.ArrayList;
import java.util.List;
import org.ventral.core.ParallelExecutor;

/** Multithreaded matrix products. The tiles depend on the shapes alone, so the thread count changes no result. */
public final class TiledProducts {
    private static final int TILE_SIZE = 800;
    private static final int MAX_BAND_COUNT = 8;
    private static final int MIN_VALUES_PER_BAND = 50_000;

    /** Takes a tile's bounds, of which {@code bottom} and {@code right} are exclusive. */
    interface TileOperation {
        void apply(int top, int bottom, int left, int right);
    }

    private TiledProducts() {}

    /** Computes {@code product = left * right}, with a task for each band of columns. */
    public static void multiply(Matrix left, Matrix right, Matrix product) {
        int width = right.getColumnCount();
        int bandCount =
                (int) Math.max(1, Math.min(MAX_BAND_COUNT, (long) right.getRowCount() * width / MIN_VALUES_PER_BAND));
        ParallelExecutor.forEach(bandCount, band -> {
            int from = width * band / bandCount;
            int to = width * (band + 1) / bandCount;
            product.sliceColumns(from, to).setProduct(left, right.sliceColumns(from, to));
        });
    }

    /** Adds {@code rows * rows'} to the lower triangle of {@code gram}, with a task for each tile. */
    public static void addLowerGram(Matrix rows, Matrix gram) {
        forEachLowerTile(rows.getRowCount(), (top, bottom, left, right) -> {
            Matrix tile = gram.sliceRows(top, bottom).sliceColumns(left, right);
            if (top == left) {
                tile.addLowerGram(1, rows.sliceRows(top, bottom));
            } else {
                tile.addProduct(
                        1,
                        rows.sliceRows(top, bottom),
                        rows.sliceRows(left, right).transpose());
            }
        });
    }

    /** Runs a task for each tile of the lower triangle of a square matrix. A diagonal tile has {@code top == left}. */
    static void forEachLowerTile(int size, TileOperation operation) {
        int bandCount = Math.min(size, Math.max(2, (size + TILE_SIZE - 1) / TILE_SIZE));
        List<Runnable> tiles = new ArrayList<>();
        // The cheaper diagonal tiles are scheduled last, which balances the load.
        for (int offset = bandCount - 1; offset >= 0; offset--) {
            for (int band = offset; band < bandCount; band++) {
                int top = size * band / bandCount;
                int bottom = size * (band + 1) / bandCount;
                int left = size * (band - offset) / bandCount;
                int right = size * (band - offset + 1) / bandCount;
                tiles.add(() -> operation.apply(top, bottom, left, right));
            }
        }
        ParallelExecutor.forEach(tiles.size(), i -> tiles.get(i).run());
    }
}
