package org.ventral.core;

/**
 * An 8-bit RGB image.
 *
 * @param rgb row-major from the top, three bytes per pixel; shared, not copied
 */
public record RgbImage(int width, int height, byte[] rgb) {
    public static final int CHANNEL_COUNT = 3;

    /** The grey level of the canvas on which stimuli are placed, and over which their alpha is composited. */
    public static final int BACKGROUND_GREY = 128;

    public RgbImage {
        if (width < 1 || height < 1 || rgb.length != 3L * width * height) {
            throw new IllegalArgumentException(
                    "rgb.length is " + rgb.length + ", which does not match width " + width + " and height " + height);
        }
    }

    public static RgbImage createBlack(int width, int height) {
        return new RgbImage(width, height, new byte[Math.multiplyExact(3, Math.multiplyExact(width, height))]);
    }

    public RgbImage copy() {
        return new RgbImage(width, height, rgb.clone());
    }

    /** Returns a resized copy, or this image if it already has that size. See {@link ImageResizer}. */
    public RgbImage resize(int newWidth, int newHeight) {
        return resize(newWidth, newHeight, ImageResizer.Filter.BILINEAR);
    }

    public RgbImage resize(int newWidth, int newHeight, ImageResizer.Filter filter) {
        if (newWidth == width && newHeight == height) {
            return this;
        }
        RgbImage result = createBlack(newWidth, newHeight);
        new ImageResizer(width, height, newWidth, newHeight, filter).resize(this, result);
        return result;
    }
}
