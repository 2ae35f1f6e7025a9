package org.ventral.backend.dl4j;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Set;
import java.util.zip.ZipException;
import org.bytedeco.javacpp.indexer.Bfloat16Indexer;
import org.bytedeco.javacpp.indexer.HalfIndexer;
import org.ventral.model.spec.FloatStreams;

/** Reads what {@code Nd4j.write} wrote. {@code Nd4j.read} would pass a file's shape and strides to native code unchecked. */
final class Nd4jVectors {
    /** These older allocation modes store a buffer's length as an int. */
    private static final Set<String> INT_LENGTH_MODES = Set.of("DIRECT", "HEAP", "JAVACPP");

    private record BufferHeader(int length, String dataType) {}

    private Nd4jVectors() {}

    /** Returns a vector's values as float32. {@code in} must read from a byte array. */
    static float[] readVector(DataInputStream in) throws IOException {
        BufferHeader shape = readHeader(in);
        in.skipNBytes((long) shape.length * (shape.dataType.equals("INT") ? Integer.BYTES : Long.BYTES));
        BufferHeader data = readHeader(in);
        float[] values = new float[data.length];
        if (data.dataType.equals("FLOAT")) {
            return FloatStreams.read(in, values);
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = switch (data.dataType) {
                case "DOUBLE" -> (float) in.readDouble();
                case "HALF" -> HalfIndexer.toFloat(in.readUnsignedShort());
                case "BFLOAT16" -> Bfloat16Indexer.toFloat(in.readUnsignedShort());
                default -> throw new ZipException("an array has the unsupported data type " + data.dataType);
            };
        }
        return values;
    }

    private static BufferHeader readHeader(DataInputStream in) throws IOException {
        long length = INT_LENGTH_MODES.contains(in.readUTF()) ? in.readInt() : in.readLong();
        if (length < 0 || length > in.available() / Short.BYTES) {
            throw new EOFException("an array claims " + length + " values");
        }
        return new BufferHeader((int) length, in.readUTF());
    }
}
