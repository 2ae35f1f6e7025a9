package org.ventral.formats.array;

import io.jhdf.object.datatype.FloatingPoint;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The storage type of an array element.
 *
 * @param kind NumPy's type character: {@code f} for floating point, {@code i} for signed and {@code u} for unsigned
 */
public record ElementType(char kind, int byteCount, ByteOrder order) {
    boolean isSupported() {
        return "fiu".indexOf(kind) >= 0
                && (byteCount == 2 || byteCount == 4 || byteCount == 8 || (byteCount == 1 && kind != 'f'));
    }

    public void decode(ByteBuffer stored, double[] destination, int count) {
        ByteBuffer in = stored.slice().order(order);
        if (kind == 'f' && byteCount == Double.BYTES) {
            in.asDoubleBuffer().get(destination, 0, count);
        } else if (kind == 'f' && byteCount == Float.BYTES) {
            for (int i = 0; i < count; i++) {
                destination[i] = in.getFloat(Float.BYTES * i);
            }
        } else {
            for (int i = 0; i < count; i++) {
                destination[i] = kind == 'f'
                        ? FloatingPoint.toFloat(in.getShort(byteCount * i))
                        : readInteger(in, byteCount * i);
            }
        }
    }

    private double readInteger(ByteBuffer in, int offset) {
        double signed = switch (byteCount) {
            case 1 -> in.get(offset);
            case 2 -> in.getShort(offset);
            case 4 -> in.getInt(offset);
            default -> (double) in.getLong(offset);
        };
        return kind == 'u' && signed < 0 ? signed + Math.scalb(1.0, Byte.SIZE * byteCount) : signed;
    }
}
