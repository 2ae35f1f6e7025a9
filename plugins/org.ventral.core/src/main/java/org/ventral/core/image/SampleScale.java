package org.ventral.core.image;

import java.math.BigDecimal;
import java.math.MathContext;
import org.ventral.core.RgbImage;

/**
 * The linear map from stored samples to 8-bit RGB.
 *
 * @param black the colour sample that maps to 0
 * @param white the colour sample that maps to 255
 * @param opaque the alpha sample of an opaque pixel
 */
public record SampleScale(double black, double white, double opaque) {
    public static final SampleScale UINT8 = new SampleScale(0, 255, 255);
    static final SampleScale UINT16 = new SampleScale(0, 65535, 65535);

    /**
     * Scales {@code samples}, composites them over {@link RgbImage#BACKGROUND_GREY} and writes them to {@code rgb}.
     *
     * @param channelCount interleaved samples per pixel: 1 (grey), 2 (grey and alpha), 3 (RGB) or 4 (RGBA)
     * @param offset the index in {@code rgb} of the first pixel
     */
    public void writeRgb(double[] samples, int channelCount, boolean isPremultiplied, byte[] rgb, int offset) {
        double gain = 255 / (white - black);
        int channelStep = channelCount < 3 ? 0 : 1;
        int out = offset;
        for (int index = 0; index < samples.length; index += channelCount) {
            double alpha = channelCount % 2 == 0 ? samples[index + channelCount - 1] / opaque : 1;
            double weight = isPremultiplied ? gain : gain * alpha;
            double background = RgbImage.BACKGROUND_GREY * (1 - alpha);
            for (int channel = 0; channel < 3; channel++) {
                int level = (int) ((samples[index + channelStep * channel] - black) * weight + background + 0.5);
                rgb[out++] = (byte) Math.max(0, Math.min(255, level));
            }
        }
    }

    /** A sentence for the methods, with the bit depth if the scale is that of unsigned integers. */
    public String describe() {
        int bitDepth = Math.getExponent(white + 1);
        boolean isFullScale = black == 0 && bitDepth >= Byte.SIZE && white + 1 == Math.scalb(1.0, bitDepth);
        return "Image samples were scaled to 8 bits with " + formatSample(black) + " as black and "
                + formatSample(white) + " as white, inferred from the whole set"
                + (isFullScale ? " (bit depth " + bitDepth + ")." : ".");
    }

    private static String formatSample(double sample) {
        return new BigDecimal(sample, MathContext.DECIMAL32)
                .stripTrailingZeros()
                .toPlainString();
    }

    SampleScale swapBlackAndWhite() {
        return new SampleScale(white, black, opaque);
    }
}
