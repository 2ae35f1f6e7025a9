package org.ventral.doom.embedded;

/**
 * Doom's 256 colours under 32 colormaps, from full brightness to black. A colour is 0xBBGGRR. The JIT compiler treats a
 * record's fields as constants, which frees registers in the renderers' inner loops.
 *
 * @param nearestIndexCache for each 15-bit colour, 1 + the nearest palette index. The data race is benign: all threads
 *     write the same value
 */
record DoomPalette(int[] colors, short[] nearestIndexCache) {
    static final int COLORMAP_COUNT = 32;

    /** The visibility above which depth no longer affects brightness. */
    static final double MAX_VISIBILITY = 24;

    DoomPalette(byte[] rgb, byte[] colormaps) {
        this(new int[COLORMAP_COUNT * 256], new short[1 << 15]);
        for (int i = 0; i < colors.length; i++) {
            int offset = 3 * (colormaps[i] & 255);
            colors[i] = (rgb[offset] & 255) | (rgb[offset + 1] & 255) << 8 | (rgb[offset + 2] & 255) << 16;
        }
    }

    int getColor(int colormapOffset, int index) {
        // The mask changes no index, but lets the JIT eliminate the bounds check.
        return colors[colormapOffset + index & colors.length - 1];
    }

    /** The {@code colormapOffset} of {@link #getColor} for a light level and a visibility, which falls with depth. */
    static int getColormapOffset(int lightLevel, double visibility) {
        int colormapIndex = (int) (61 - lightLevel / 4.0 - (visibility < MAX_VISIBILITY ? visibility : MAX_VISIBILITY));
        return 256 * Math.max(0, Math.min(COLORMAP_COUNT - 1, colormapIndex));
    }

    /** The palette colour nearest to a weighted sum of two colours, with weights in 64ths. */
    int blendColors(int source, int sourceWeight, int destination, int destinationWeight) {
        int key = 0;
        for (int channel = 0; channel < 3; channel++) {
            int sum = (getChannel(source, channel) * sourceWeight >> 4)
                    + (getChannel(destination, channel) * destinationWeight >> 4);
            key |= Math.min(31, sum >> 5) << 5 * channel;
        }
        int entry = nearestIndexCache[key];
        if (entry == 0) {
            entry = 1 + findNearestIndex(key);
            nearestIndexCache[key] = (short) entry;
        }
        return colors[entry - 1];
    }

    private int findNearestIndex(int key) {
        int nearestIndex = 0;
        int minDistance = Integer.MAX_VALUE;
        for (int index = 0; index < 256; index++) {
            int distance = 0;
            for (int channel = 0; channel < 3; channel++) {
                int targetValue = key >> 5 * channel & 31;
                int error = (targetValue << 3 | targetValue >> 2) - getChannel(colors[index], channel);
                distance += error * error;
            }
            if (distance < minDistance) {
                minDistance = distance;
                nearestIndex = index;
            }
        }
        return nearestIndex;
    }

    private static int getChannel(int color, int channel) {
        return color >> 8 * channel & 255;
    }
}
