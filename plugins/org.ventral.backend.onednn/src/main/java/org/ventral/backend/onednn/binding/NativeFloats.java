package org.ventral.backend.onednn.binding;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;

/** A float array in a {@link NativeArena}. Threads may access disjoint ranges concurrently. */
public final class NativeFloats {
    private final FloatPointer pointer;
    private final ByteBuffer bytes;
    private final FloatBuffer buffer;

    NativeFloats(BytePointer block) {
        this(new FloatPointer(block), block.asByteBuffer());
    }

    private NativeFloats(FloatPointer pointer, ByteBuffer bytes) {
        this.pointer = pointer;
        this.bytes = bytes;
        this.buffer = bytes.order(ByteOrder.nativeOrder()).asFloatBuffer();
    }

    /** A stride of at least {@code rowSize} floats at which consecutive rows do not compete for the same cache sets. */
    public static int padStride(int rowSize) {
        return rowSize % 64 == 0 ? rowSize + 16 : rowSize;
    }

    public int getLength() {
        return buffer.capacity();
    }

    /** A view for absolute reads and writes only: its position is shared. */
    public FloatBuffer getBuffer() {
        return buffer;
    }

    /** A view of {@code count} floats from {@code offset}. */
    public NativeFloats slice(int offset, int count) {
        return new NativeFloats(getPointerAt(offset), bytes.slice(Float.BYTES * offset, Float.BYTES * count));
    }

    /** A view as a matrix whose rows start {@code stride} floats apart. */
    public MatrixView asMatrix(int offset, int rowCount, int columnCount, int stride) {
        if (offset < 0 || stride < columnCount || offset + (rowCount - 1L) * stride + columnCount > getLength()) {
            throw new IndexOutOfBoundsException(
                    rowCount + " x " + columnCount + " at " + offset + " of " + getLength());
        }
        return new MatrixView(getPointerAt(offset), rowCount, columnCount, stride, false);
    }

    /** A view as a matrix without gaps between its rows. */
    public MatrixView asMatrix(int offset, int rowCount, int columnCount) {
        return asMatrix(offset, rowCount, columnCount, columnCount);
    }

    public void read(int offset, float[] destination, int count) {
        buffer.get(offset, destination, 0, count);
    }

    public void write(int offset, float[] source, int count) {
        buffer.put(offset, source, 0, count);
    }

    public float[] toArray() {
        float[] values = new float[getLength()];
        read(0, values, values.length);
        return values;
    }

    public void set(float[] values) {
        write(0, values, values.length);
    }

    public void copyFrom(NativeFloats source, int count) {
        buffer.put(0, source.buffer, 0, count);
    }

    /** Stores raw bytes, for a primitive that reads bytes. */
    public void setBytes(byte[] values) {
        bytes.put(0, values);
    }

    public void fill(float value) {
        for (int i = 0; i < getLength(); i++) {
            buffer.put(i, value);
        }
    }

    FloatPointer getPointer() {
        return pointer;
    }

    private FloatPointer getPointerAt(int offset) {
        return pointer.getPointer(offset);
    }
}
