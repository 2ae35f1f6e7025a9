package org.ventral.learn.classifier;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A classifier's confusion matrix and loss on a set of images.
 *
 * @param counts indexed by true class and predicted class
 * @param loss the mean cross-entropy; NaN, like the accuracy, if there are no images
 */
public record ConfusionMatrix(int[][] counts, double loss) {
    public int getImageCount(int trueClass) {
        return Arrays.stream(counts[trueClass]).sum();
    }

    public int getImageCount() {
        return IntStream.range(0, counts.length).map(this::getImageCount).sum();
    }

    public int getCorrectCount() {
        return IntStream.range(0, counts.length).map(i -> counts[i][i]).sum();
    }

    public double getAccuracy() {
        return (double) getCorrectCount() / getImageCount();
    }
}
