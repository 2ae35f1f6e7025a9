package org.ventral.model.spec;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Whole arrays of big-endian floats, as {@link DataOutput#writeFloat} would write them one by one. */
public final class FloatStreams {
    /** Floats per call, so that a large array is never copied whole. */
    private static final int CHUNK_LENGTH = 1 << 16;

    private FloatStreams() {}

    public static void write(DataOutput out, float[] values) throws IOException {
        byte[] bytes = new byte[Float.BYTES * Math.min(CHUNK_LENGTH, values.length)];
        for (int start = 0; start < values.length; start += CHUNK_LENGTH) {
            int count = Math.min(CHUNK_LENGTH, values.length - start);
            ByteBuffer.wrap(bytes).asFloatBuffer().put(values, start, count);
            out.write(bytes, 0, Float.BYTES * count);
        }
    }

    /** Fills the array and returns it. */
    public static float[] read(DataInput in, float[] destination) throws IOException {
        byte[] bytes = new byte[Float.BYTES * Math.min(CHUNK_LENGTH, destination.length)];
        for (int start = 0; start < destination.length; start += CHUNK_LENGTH) {
            int count = Math.min(CHUNK_LENGTH, destination.length - start);
            in.readFully(bytes, 0, Float.BYTES * count);
            ByteBuffer.wrap(bytes).asFloatBuffer().get(destination, start, count);
        }
        return destination;
    }
}
