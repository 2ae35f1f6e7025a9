package org.ventral.doom.embedded;

/**
 * A Doom patch: a palettised image whose origin is {@code left} and {@code top} pixels from its top left corner.
 *
 * @param pixels palette indices in column-major order, negative where transparent
 */
record Patch(int width, int height, int left, int top, short[] pixels) {
    Patch toMirrored() {
        short[] flipped = new short[pixels.length];
        for (int x = 0; x < width; x++) {
            System.arraycopy(pixels, x * height, flipped, (width - 1 - x) * height, height);
        }
        return new Patch(width, height, width - 1 - left, top, flipped);
    }

    /** Maps the palette's sixteen greens to greys, which is the colour translation of a hostile marine. */
    Patch toGray() {
        short[] grayPixels = pixels.clone();
        for (int i = 0; i < grayPixels.length; i++) {
            if (grayPixels[i] >= 112 && grayPixels[i] < 128) {
                grayPixels[i] = (short) (grayPixels[i] - 16);
            }
        }
        return new Patch(width, height, left, top, grayPixels);
    }
}
