package org.ventral.model.pretrained;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.ventral.core.RgbImage;

/**
 * Images of occluding discs whose radii follow a power law (Lee, Mumford and Huang, 2001). They have the edges and the
 * scale invariance of photographs, so they can calibrate batch norm without a data set.
 */
public final class DeadLeavesImages {
    private static final int SIZE = 224;
    private static final int DISC_COUNT = 8000;
    private static final double MIN_RADIUS = 3;
    private static final double MAX_RADIUS = SIZE / 2.0;
    /** With the next two, this gives each channel about ImageNet's mean of 0.45 and deviation of 0.23. */
    private static final double MEAN_LEVEL = 115;

    private static final double LUMINANCE_DEVIATION = 56;
    private static final double COLOR_DEVIATION = 22;

    private DeadLeavesImages() {}

    /** The same images on every call. */
    public static List<RgbImage> createImages(int count) {
        Random random = new Random(0);
        return Stream.generate(() -> createImage(random)).limit(count).toList();
    }

    private static RgbImage createImage(Random random) {
        RgbImage image = RgbImage.createBlack(SIZE, SIZE);
        Arrays.fill(image.rgb(), (byte) MEAN_LEVEL);
        double tailProbability = MIN_RADIUS * MIN_RADIUS / (MAX_RADIUS * MAX_RADIUS);
        for (int disc = 0; disc < DISC_COUNT; disc++) {
            // The inverse of the distribution function, for a density proportional to the radius to the power of -3.
            double radius = MIN_RADIUS / Math.sqrt(1 - random.nextDouble() * (1 - tailProbability));
            double luminance = MEAN_LEVEL + LUMINANCE_DEVIATION * random.nextGaussian();
            byte[] color = new byte[RgbImage.CHANNEL_COUNT];
            for (int channel = 0; channel < color.length; channel++) {
                color[channel] = (byte) Math.max(0, Math.min(255, luminance + COLOR_DEVIATION * random.nextGaussian()));
            }
            fillDisc(image, SIZE * random.nextDouble(), SIZE * random.nextDouble(), radius, color);
        }
        return image;
    }

    private static void fillDisc(RgbImage image, double centerX, double centerY, double radius, byte[] color) {
        for (int y = (int) Math.max(0, Math.ceil(centerY - radius)); y < Math.min(SIZE, centerY + radius); y++) {
            double halfWidth = Math.sqrt(radius * radius - (y - centerY) * (y - centerY));
            for (int x = (int) Math.max(0, Math.ceil(centerX - halfWidth));
                    x < Math.min(SIZE, centerX + halfWidth);
                    x++) {
                System.arraycopy(color, 0, image.rgb(), color.length * (y * SIZE + x), color.length);
            }
        }
    }
}
