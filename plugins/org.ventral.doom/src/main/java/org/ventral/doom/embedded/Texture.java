package org.ventral.doom.embedded;

import java.util.Arrays;

/**
 * A tiling texture of a wall, floor or ceiling, optionally animated. All are stored 128 texels high, so that the inner
 * loops shift by constants, and their widths are powers of two.
 *
 * @param frames for each animation frame, palette indices in column-major order
 */
record Texture(byte[][] frames) {
    static final int TICS_PER_FRAME = 8;

    /** One texel in the fixed-point coordinates of {@link #sampleColor}. Integer overflow wraps the texture. */
    static final double U_SCALE = 1 << 24;

    static final double V_SCALE = 1 << 25;

    private static final int HEIGHT = 128;

    static Texture of(String... names) {
        return new Texture(Arrays.stream(names)
                .map(name -> tileVertically(FreedoomAssets.getPatch(name)))
                .toArray(byte[][]::new));
    }

    private static byte[] tileVertically(Patch patch) {
        byte[] texels = new byte[patch.width() * HEIGHT];
        for (int i = 0; i < texels.length; i++) {
            texels[i] = (byte) patch.pixels()[i / HEIGHT * patch.height() + i % patch.height()];
        }
        return texels;
    }

    byte[] getTexels(int tic) {
        return frames[frames.length == 1 ? 0 : tic / TICS_PER_FRAME % frames.length];
    }

    static int sampleColor(byte[] texels, int u, int v, int colormapOffset) {
        return FreedoomAssets.PALETTE.getColor(
                colormapOffset, texels[(u >>> 24 << 7 | v >>> 25) & texels.length - 1] & 255);
    }
}
