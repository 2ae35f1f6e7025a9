package org.ventral.neuro.linear;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;

/** Stores vectors on the heap up to a limit, and beyond it in a temporary file. Thread-safe. */
public final class VectorStore implements Closeable {
    /** A stored vector. Each method fills {@code destination} with the elements from {@code offset} on. */
    public interface VectorHandle {
        void read(int offset, float[] destination);

        default void read(int offset, double[] destination) {
            float[] floats = new float[destination.length];
            read(offset, floats);
            FeatureSource.convert(floats, destination, floats.length);
        }
    }

    /** A vector that is stored in float64. */
    private interface DoubleVector extends VectorHandle {
        @Override
        void read(int offset, double[] destination);

        @Override
        default void read(int offset, float[] destination) {
            double[] doubles = new double[destination.length];
            read(offset, doubles);
            FeatureSource.convert(doubles, destination, doubles.length);
        }
    }

    private final FileChannel file;
    private final long heapLimitBytes;
    private final AtomicLong addedBytes = new AtomicLong();
    private final AtomicLong fileBytes = new AtomicLong();

    /** Uses up to an eighth of the heap. */
    public VectorStore(Path directory) throws IOException {
        this(directory, Runtime.getRuntime().maxMemory() / 8);
    }

    VectorStore(Path directory, long heapLimitBytes) throws IOException {
        this.heapLimitBytes = heapLimitBytes;
        file = FileChannel.open(
                directory.resolve("vectors"),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE);
    }

    /** The vector must not change afterwards. */
    public VectorHandle add(float[] vector) {
        int byteCount = Float.BYTES * vector.length;
        if (addedBytes.addAndGet(byteCount) <= heapLimitBytes) {
            return (offset, destination) -> System.arraycopy(vector, offset, destination, 0, destination.length);
        }
        ByteBuffer bytes = allocateBuffer(byteCount);
        bytes.asFloatBuffer().put(vector);
        long start = append(bytes);
        return (offset, destination) -> read(start + (long) Float.BYTES * offset, Float.BYTES * destination.length)
                .asFloatBuffer()
                .get(destination);
    }

    /** The vector must not change afterwards. */
    public VectorHandle add(double[] vector) {
        int byteCount = Double.BYTES * vector.length;
        if (addedBytes.addAndGet(byteCount) <= heapLimitBytes) {
            return (DoubleVector)
                    (offset, destination) -> System.arraycopy(vector, offset, destination, 0, destination.length);
        }
        ByteBuffer bytes = allocateBuffer(byteCount);
        bytes.asDoubleBuffer().put(vector);
        long start = append(bytes);
        return (DoubleVector) (offset, destination) -> read(
                        start + (long) Double.BYTES * offset, Double.BYTES * destination.length)
                .asDoubleBuffer()
                .get(destination);
    }

    /** Stores {@code vector} rounded to float32. */
    public VectorHandle addRounded(double[] vector) {
        float[] floats = new float[vector.length];
        FeatureSource.convert(vector, floats, floats.length);
        return add(floats);
    }

    /** Invalidates all handles, so that their storage is reused. */
    public void clear() {
        addedBytes.set(0);
        fileBytes.set(0);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Returns the position in the file. */
    private long append(ByteBuffer bytes) {
        long start = fileBytes.getAndAdd(bytes.remaining());
        try {
            while (bytes.hasRemaining()) {
                file.write(bytes, start + bytes.position());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return start;
    }

    private ByteBuffer read(long start, int byteCount) {
        ByteBuffer bytes = allocateBuffer(byteCount);
        try {
            while (bytes.hasRemaining()) {
                if (file.read(bytes, start + bytes.position()) < 0) {
                    throw new EOFException(
                            "The temporary vector file is truncated at byte " + (start + bytes.position()));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.flip();
    }

    private static ByteBuffer allocateBuffer(int byteCount) {
        return ByteBuffer.allocate(byteCount).order(ByteOrder.nativeOrder());
    }
}
