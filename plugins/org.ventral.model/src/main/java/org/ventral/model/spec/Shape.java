package org.ventral.model.spec;

import java.util.List;
import org.ventral.core.InputException;

/**
 * The shape of a layer's output for one image. A vector has a {@code height} and a {@code width} of 1.
 *
 * @param prefixTokenCount the class and register tokens that precede the {@code height} x {@code width} patch tokens
 */
public record Shape(Layout layout, int channels, int height, int width, int prefixTokenCount) {
    private static final long MAX_SIZE = 64L << 20;

    /** The axes of a tensor. */
    public enum Layout {
        VECTOR,
        /** By channel, row and column. */
        FEATURE_MAPS,
        /** By token and channel. */
        TOKENS
    }

    public Shape {
        if (channels < 1
                || height < 1
                || width < 1
                || prefixTokenCount < 0
                || channels * ((double) height * width + prefixTokenCount) > MAX_SIZE) {
            throw new InputException("A layer's shape would be " + channels + " x " + height + " x " + width
                    + ". It must have from 1 to " + MAX_SIZE + " units.");
        }
    }

    public static Shape ofFeatureMaps(int channels, int height, int width) {
        return new Shape(Layout.FEATURE_MAPS, channels, height, width, 0);
    }

    public static Shape ofVector(int length) {
        return new Shape(Layout.VECTOR, length, 1, 1, 0);
    }

    public Shape withChannels(int channelCount) {
        return new Shape(layout, channelCount, height, width, prefixTokenCount);
    }

    /** Whether these are feature maps. */
    public boolean isSpatial() {
        return layout == Layout.FEATURE_MAPS;
    }

    public int getArea() {
        return height * width;
    }

    public int getTokenCount() {
        return prefixTokenCount + getArea();
    }

    public int getSize() {
        return channels * getTokenCount();
    }

    /** The axis lengths without the batch axis, as in PyTorch. */
    public List<Integer> getDimensions() {
        return switch (layout) {
            case VECTOR -> List.of(channels);
            case FEATURE_MAPS -> List.of(channels, height, width);
            case TOKENS -> List.of(getTokenCount(), channels);
        };
    }
}
