package org.ventral.core.image;

import java.util.stream.IntStream;
import org.ventral.core.InputException;

/**
 * Accumulates the samples of a set of images, and infers one {@link SampleScale} for all of them. A scale per image
 * would erase the differences in luminance and contrast between stimuli.
 */
public final class SampleRange {
    /** 65535 / 255: the factor by which image editors convert 8 bits to 16. */
    private static final int BYTE_EXPANSION = 257;

    private static final int MAX_14_BIT = 16383;

    /** Fractional samples with a maximum above 1 and below this are not on the scale of 0 to 255. */
    private static final int MIN_BYTE_SCALE_MAXIMUM = 32;

    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private double maxAlpha;
    private boolean isIntegral = true;
    private boolean isExpandedFromBytes = true;

    /** {@code channelCount} is as in {@link SampleScale#writeRgb}. The colour of a transparent pixel is ignored. */
    public void addSamples(double[] samples, int channelCount) {
        int colorCount = channelCount < 3 ? 1 : 3;
        for (int index = 0; index < samples.length; index += channelCount) {
            if (channelCount > colorCount) {
                double alpha = requireFinite(samples[index + colorCount]);
                maxAlpha = Math.max(maxAlpha, alpha);
                if (alpha == 0) {
                    continue;
                }
            }
            for (int channel = 0; channel < colorCount; channel++) {
                double sample = requireFinite(samples[index + channel]);
                min = sample < min ? sample : min;
                max = sample > max ? sample : max;
                isIntegral = isIntegral && sample == Math.rint(sample);
                isExpandedFromBytes = isExpandedFromBytes && sample % BYTE_EXPANSION == 0;
            }
        }
    }

    /** Whether every pixel so far is transparent. */
    public boolean isEmpty() {
        return min > max;
    }

    /** Whether further unsigned samples of {@code bitDepth} bits, which is 8 or 16, cannot change the scale. */
    public boolean isScaleDetermined(int bitDepth) {
        return max > (bitDepth == Byte.SIZE ? 1 : MAX_14_BIT);
    }

    /** Non-negative samples keep 0 as black. Others are stretched from the minimum to the maximum. */
    public SampleScale inferScale() {
        double white = min < 0 ? max : inferWhite();
        double opaque = maxAlpha > 0 && maxAlpha <= 1 ? 1 : Math.max(white, findFullScale(maxAlpha));
        return new SampleScale(Math.min(min, 0), white, opaque);
    }

    private double inferWhite() {
        if (max <= 1) {
            return 1;
        } else if (isIntegral) {
            return isExpandedFromBytes ? Math.max(max, SampleScale.UINT16.white()) : findFullScale(max);
        }
        return max >= MIN_BYTE_SCALE_MAXIMUM && max <= 255 ? 255 : max;
    }

    /** The largest value of the lowest usual bit depth that holds {@code sample}, or else {@code sample} itself. */
    private static double findFullScale(double sample) {
        return IntStream.of(8, 10, 12, 14, 16)
                .mapToDouble(bitDepth -> (1 << bitDepth) - 1)
                .filter(fullScale -> sample <= fullScale)
                .findFirst()
                .orElse(sample);
    }

    private static double requireFinite(double sample) {
        if (!Double.isFinite(sample)) {
            throw new InputException("A pixel is missing or infinite. Fill it with the background's level.");
        }
        return sample;
    }
}
