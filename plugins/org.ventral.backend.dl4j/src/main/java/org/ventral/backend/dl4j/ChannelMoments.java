package org.ventral.backend.dl4j;

import org.ventral.model.spec.Shape;

/** Each channel's mean and variance over images and pixels, accumulated in float64. */
final class ChannelMoments {
    private final Shape shape;
    private final double[] sums;
    private final double[] squareSums;
    private long imageCount;

    ChannelMoments(Shape shape) {
        this.shape = shape;
        sums = new double[shape.channels()];
        squareSums = new double[shape.channels()];
    }

    /** {@code values} are by image, channel and pixel. */
    ChannelMoments addImages(float[] values) {
        int area = shape.getArea();
        for (int map = 0; map < values.length / area; map++) {
            int channel = map % sums.length;
            for (int i = map * area; i < (map + 1) * area; i++) {
                sums[channel] += values[i];
                squareSums[channel] += (double) values[i] * values[i];
            }
        }
        imageCount += values.length / shape.getSize();
        return this;
    }

    void addMoments(ChannelMoments other) {
        for (int channel = 0; channel < sums.length; channel++) {
            sums[channel] += other.sums[channel];
            squareSums[channel] += other.squareSums[channel];
        }
        imageCount += other.imageCount;
    }

    double getMean(int channel) {
        return sums[channel] / getSampleCount();
    }

    double getBiasedVariance(int channel) {
        return Math.max(0, squareSums[channel] / getSampleCount() - getMean(channel) * getMean(channel));
    }

    double getUnbiasedVariance(int channel) {
        return getBiasedVariance(channel) * getSampleCount() / Math.max(1, getSampleCount() - 1);
    }

    private double getSampleCount() {
        return (double) imageCount * shape.getArea();
    }
}
