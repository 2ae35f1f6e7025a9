package org.ventral.learn.classifier;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.ventral.core.RgbImage;

/**
 * Random data augmentation, drawn anew for each training image in each epoch.
 *
 * @param flips flip horizontally with probability 0.5
 * @param crops pad each edge with black by an eighth of the image size, and crop randomly to the original size
 */
public record Augmentation(boolean flips, boolean crops) {
    void apply(RgbImage source, RgbImage target, RandomGenerator random) {
        int size = source.width();
        int maxShift = crops ? size / 8 : 0;
        int right = random.nextInt(-maxShift, maxShift + 1);
        int shiftY = random.nextInt(-maxShift, maxShift + 1);
        Arrays.fill(target.rgb(), (byte) 0);
        for (int y = Math.max(0, shiftY); y < size + Math.min(0, shiftY); y++) {
            System.arraycopy(
                    source.rgb(),
                    3 * ((y - shiftY) * size + Math.max(0, -right)),
                    target.rgb(),
                    3 * (y * size + Math.max(0, right)),
                    3 * (size - Math.abs(right)));
        }
        if (flips && random.nextBoolean()) {
            flipHorizontally(target);
        }
    }

    private static void flipHorizontally(RgbImage image) {
        byte[] rgb = image.rgb();
        int stride = 3 * image.width();
        for (int row = 0; row < rgb.length; row += stride) {
            for (int left = row, right = row + stride - 3; left < right; left += 3, right -= 3) {
                for (int channel = 0; channel < 3; channel++) {
                    byte swapped = rgb[left + channel];
                    rgb[left + channel] = rgb[right + channel];
                    rgb[right + channel] = swapped;
                }
            }
        }
    }
}
