package org.ventral.doom.embedded;

import java.util.Random;

/** Generates rocket smoke. ViZDoom's sprites for it are not in Freedoom, so these match only their size and colour. */
final class SmokePatches {
    private static final int DARK_GRAY_INDEX = 108;

    private SmokePatches() {}

    /** Animation frames that grow and then fade. */
    static Patch[] createFrames() {
        return new Patch[] {
            createEllipse(28, 28, 30, 0.74),
            createEllipse(29, 36, 35, 0.62),
            createEllipse(42, 43, 39, 0.61),
            createEllipse(36, 34, 38, 0.41),
            createEllipse(20, 27, 33, 0.33)
        };
    }

    /** An ellipse with the fraction {@code density} of its pixels opaque, more at the centre than at the edge. */
    private static Patch createEllipse(int width, int height, int top, double density) {
        Random random = new Random(0);
        short[] pixels = new short[width * height];
        for (int x = 0; x < width; x++) {
            for (int y = 0; y < height; y++) {
                double normalizedX = (2.0 * x + 1) / width - 1;
                double normalizedY = (2.0 * y + 1) / height - 1;
                double squaredRadius = normalizedX * normalizedX + normalizedY * normalizedY;
                boolean isOpaque = squaredRadius < 1 && random.nextDouble() < density * (1.5 - squaredRadius);
                pixels[x * height + y] = (short) (isOpaque ? DARK_GRAY_INDEX + random.nextInt(4) : -1);
            }
        }
        return new Patch(width, height, width / 2, top, pixels);
    }
}
