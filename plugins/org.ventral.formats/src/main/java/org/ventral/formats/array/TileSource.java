package org.ventral.formats.array;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;

/** A stored array divided into row-major tiles of one shape, which must be read in storage order. */
interface TileSource extends Closeable {
    /** Reads {@code count} consecutive values. */
    interface RangeReader {
        void read(long first, int count, double[] destination) throws IOException;
    }

    /** See {@link TileSource#read}. */
    interface TileReader {
        void read(int[] origin, double[] destination) throws IOException;
    }

    int[] getTileShape();

    /** Fills {@code destination} with the tile at {@code origin}. Values past the array's bounds are undefined. */
    void read(int[] origin, double[] destination) throws IOException;

    @Override
    default void close() throws IOException {}

    /** A view of the absolute values. Closing it closes this. */
    default TileSource toMagnitudes() {
        return new TileSource() {
            @Override
            public int[] getTileShape() {
                return TileSource.this.getTileShape();
            }

            @Override
            public void read(int[] origin, double[] destination) throws IOException {
                TileSource.this.read(origin, destination);
                Arrays.setAll(destination, index -> Math.abs(destination[index]));
            }

            @Override
            public void close() throws IOException {
                TileSource.this.close();
            }
        };
    }

    static TileSource create(int[] tileShape, TileReader reader) {
        return new TileSource() {
            @Override
            public int[] getTileShape() {
                return tileShape;
            }

            @Override
            public void read(int[] origin, double[] destination) throws IOException {
                reader.read(origin, destination);
            }
        };
    }

    /** Divides a contiguous array into tiles that fit the CPU cache. */
    static TileSource createContiguous(int[] shape, RangeReader rangeReader, Closeable resource) {
        int[] tile = new int[shape.length];
        int remainingSize = 1 << 16;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            tile[axis] = Math.max(1, Math.min(shape[axis], remainingSize));
            remainingSize /= Math.max(1, shape[axis]);
        }
        return new TileSource() {
            @Override
            public int[] getTileShape() {
                return tile;
            }

            @Override
            public void read(int[] origin, double[] destination) throws IOException {
                long first = 0;
                int count = 1;
                for (int axis = 0; axis < shape.length; axis++) {
                    first = first * shape[axis] + origin[axis];
                    count *= Math.min(tile[axis], shape[axis] - origin[axis]);
                }
                rangeReader.read(first, count, destination);
            }

            @Override
            public void close() throws IOException {
                resource.close();
            }
        };
    }
}
