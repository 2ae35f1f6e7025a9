package org.ventral.knime.table;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/** A vector in a saved table: the format version as a byte, the length as an int, then little-endian float32. */
final class StoredVector {
    private static final int FORMAT_VERSION = 1;

    private StoredVector() {}

    static int getByteCount(int length) {
        return Byte.BYTES + Integer.BYTES + length * Float.BYTES;
    }

    static void write(float[] values, DataOutput output) throws IOException {
        byte[] bytes = new byte[values.length * Float.BYTES];
        asFloatBuffer(bytes).put(values);
        output.writeByte(FORMAT_VERSION);
        output.writeInt(values.length);
        output.write(bytes);
    }

    static float[] read(DataInput input) throws IOException {
        if (input.readByte() != FORMAT_VERSION) {
            throw new IOException("These activations were saved by a newer Ventral. Update Ventral.");
        }
        float[] values = new float[input.readInt()];
        byte[] bytes = new byte[values.length * Float.BYTES];
        input.readFully(bytes);
        asFloatBuffer(bytes).get(values);
        return values;
    }

    private static FloatBuffer asFloatBuffer(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    }
}
