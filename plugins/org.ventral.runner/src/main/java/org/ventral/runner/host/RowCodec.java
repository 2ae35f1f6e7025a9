package org.ventral.runner.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.ventral.node.api.Picture;
import org.ventral.node.api.TableSpec;

/** Serializes rows for file-backed tables. The format is private to one process. */
final class RowCodec {
    private RowCodec() {}

    /** The cells with each text and picture as a byte array, so that the row's size is known. */
    static @Nullable Object[] encodeCells(@Nullable Object[] cells) {
        @Nullable Object[] encodedCells = cells.clone();
        for (int i = 0; i < encodedCells.length; i++) {
            if (encodedCells[i] instanceof String text) {
                encodedCells[i] = text.getBytes(UTF_8);
            } else if (encodedCells[i] instanceof Picture picture) {
                encodedCells[i] = picture.toBytes();
            }
        }
        return encodedCells;
    }

    /** An upper bound on the bytes that {@link #writeRow} writes. */
    static int getMaxByteCount(@Nullable Object[] encodedCells) {
        int byteCount = 0;
        for (Object cell : encodedCells) {
            byteCount += 1 + Long.BYTES;
            byteCount += cell instanceof byte[] bytes
                    ? bytes.length
                    : cell instanceof float[] vector ? Float.BYTES * vector.length : 0;
        }
        return byteCount;
    }

    static void writeRow(@Nullable Object[] encodedCells, ByteBuffer out) {
        for (Object cell : encodedCells) {
            out.put((byte) (cell == null ? 0 : 1));
            if (cell instanceof Double number) {
                out.putDouble(number);
            } else if (cell instanceof Number integer) {
                out.putLong(integer.longValue());
            } else if (cell instanceof Boolean booleanValue) {
                out.put((byte) (booleanValue ? 1 : 0));
            } else if (cell instanceof byte[] bytes) {
                out.putInt(bytes.length).put(bytes);
            } else if (cell instanceof float[] vector) {
                out.putInt(vector.length).asFloatBuffer().put(vector);
                out.position(out.position() + Float.BYTES * vector.length);
            }
        }
    }

    static @Nullable Object[] readRow(TableSpec spec, ByteBuffer in) {
        @Nullable Object[] cells = new Object[spec.columns().size()];
        for (int i = 0; i < cells.length; i++) {
            if (in.get() != 0) {
                cells[i] = switch (spec.columns().get(i).type()) {
                    case DOUBLE -> Double.valueOf(in.getDouble());
                    case LONG -> Long.valueOf(in.getLong());
                    case INT -> Integer.valueOf((int) in.getLong());
                    case BOOLEAN -> Boolean.valueOf(in.get() != 0);
                    case TEXT -> new String(readBytes(in), UTF_8);
                    case IMAGE -> Picture.ofEncoded(readBytes(in));
                    case VECTOR -> readVector(in);
                };
            }
        }
        return cells;
    }

    private static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }

    private static float[] readVector(ByteBuffer in) {
        float[] vector = new float[in.getInt()];
        in.asFloatBuffer().get(vector);
        in.position(in.position() + Float.BYTES * vector.length);
        return vector;
    }
}
