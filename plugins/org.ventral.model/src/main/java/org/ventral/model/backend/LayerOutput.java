package org.ventral.model.backend;

/**
 * One layer's response to one image. A layer that is not spatial has maps of 1 x 1.
 *
 * @param values by map, row and column, or by row, column and map if {@code pixelStride} is above 1
 * @param pixelStride the distance in {@code values} between adjacent columns: the map count if channels come last
 * @param prefixLength the number of leading values that are not in the maps: a transformer's class and register tokens
 */
public record LayerOutput(float[] values, int height, int width, int pixelStride, int prefixLength) {
    public LayerOutput(float[] values, int height, int width, int pixelStride) {
        this(values, height, width, pixelStride, 0);
    }

    public LayerOutput(float[] values, int height, int width) {
        this(values, height, width, 1);
    }

    /** {@code values} are by token and channel: the prefix tokens, and then the patches by row and column. */
    public static LayerOutput ofTokens(float[] values, int prefixTokenCount, int height, int width, int channelCount) {
        return new LayerOutput(values, height, width, channelCount, prefixTokenCount * channelCount);
    }

    /**
     * Averages each feature map over at most {@code maxGridSize} cells per axis, with the cells of PyTorch's adaptive
     * average pooling. The prefix is kept as it is.
     */
    public LayerOutput averagePool(int maxGridSize) {
        int rowCount = Math.min(maxGridSize, height);
        int columnCount = Math.min(maxGridSize, width);
        if (rowCount == height && columnCount == width) {
            return this;
        }
        float[] means =
                new float[prefixLength + (values.length - prefixLength) / (height * width) * rowCount * columnCount];
        System.arraycopy(values, 0, means, 0, prefixLength);
        int cell = prefixLength;
        for (int start = prefixLength; start < values.length; start += height * width * pixelStride) {
            for (int row = 0; row < rowCount; row++) {
                for (int column = 0; column < columnCount; column++) {
                    for (int channel = 0; channel < pixelStride; channel++) {
                        means[cell++] = computeMean(
                                start + channel,
                                row * height / rowCount,
                                ((row + 1) * height + rowCount - 1) / rowCount,
                                column * width / columnCount,
                                ((column + 1) * width + columnCount - 1) / columnCount);
                    }
                }
            }
        }
        return new LayerOutput(means, rowCount, columnCount, pixelStride, prefixLength);
    }

    public boolean isFinite() {
        // Adding to an exponent of all ones carries into the sign bit.
        int carries = 0;
        for (float value : values) {
            carries |= (Float.floatToRawIntBits(value) & 0x7F800000) + 0x00800000;
        }
        return carries >= 0;
    }

    private float computeMean(int mapOffset, int top, int bottom, int left, int right) {
        double sum = 0;
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                sum += values[mapOffset + (y * width + x) * pixelStride];
            }
        }
        return (float) (sum / ((bottom - top) * (right - left)));
    }
}
