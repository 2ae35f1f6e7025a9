package org.ventral.doom.embedded;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Reads and writes {@link DoomPalette} colours in RGB bytes. Rendering directly into them saves a conversion pass per
 * frame.
 */
final class Framebuffer {
    /** Bytes from one row to the next. */
    static final int STRIDE = 3 * Camera.WIDTH;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);

    private Framebuffer() {}

    static int getOffset(int x, int y) {
        return y * STRIDE + 3 * x;
    }

    static int getPixel(byte[] rgb, int offset) {
        return (rgb[offset] & 255) | (rgb[offset + 1] & 255) << 8 | (rgb[offset + 2] & 255) << 16;
    }

    static void setPixel(byte[] rgb, int offset, int color) {
        SHORTS.set(rgb, offset, (short) color);
        rgb[offset + 2] = (byte) (color >> 16);
    }

    static void setPixelPair(byte[] rgb, int offset, int leftColor, int rightColor) {
        INTS.set(rgb, offset, leftColor | rightColor << 24);
        SHORTS.set(rgb, offset + 4, (short) (rightColor >> 8));
    }
}
