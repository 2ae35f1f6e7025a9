package org.ventral.model.pretrained;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.model.operation.TokenEmbedding;
import org.ventral.model.spec.Shape;

/**
 * Adapts a position embedding that was trained on images of {@code imageHeight} x {@code imageWidth} pixels to the
 * input's patch grid, as PyTorch's bicubic {@code interpolate} does without aligned corners.
 */
record PositionEmbedding(int imageHeight, int imageWidth, boolean isAntialiased) {
    /**
     * Returns the weight of a {@link TokenEmbedding}.
     *
     * @param positions by token and channel; those before the patches' belong to the first prefix tokens
     */
    StoredTensor createTokenEmbedding(
            StoredTensor positions, List<StoredTensor> prefixTokens, int patchSize, Shape patches) {
        int channelCount = patches.channels();
        Shape source = Shape.ofFeatureMaps(channelCount, imageHeight / patchSize, imageWidth / patchSize);
        int prefixLength = prefixTokens.stream().mapToInt(StoredTensor::getSize).sum();
        int patchOffset = positions.getSize() - source.getSize();
        if (patchOffset < 0
                || patchOffset > prefixLength
                || patchOffset % channelCount != 0
                || prefixLength % channelCount != 0) {
            throw new UnsupportedModelException("The position embedding has the shape " + positions.dimensions()
                    + ", which does not fit " + source.height() + " x " + source.width() + " patches.");
        }
        return new StoredTensor(List.of(prefixLength / channelCount + patches.getArea(), channelCount), () -> {
            float[] stored = positions.readValues();
            float[] prefix = {};
            for (StoredTensor tokens : prefixTokens) {
                prefix = ArrayUtils.addAll(prefix, tokens.readValues());
            }
            for (int i = 0; i < patchOffset; i++) {
                prefix[i] += stored[i];
            }
            float[] grid = Arrays.copyOfRange(stored, patchOffset, stored.length);
            grid = resizeAxis(grid, source.width(), patches.width(), channelCount);
            return ArrayUtils.addAll(
                    prefix, resizeAxis(grid, source.height(), patches.height(), patches.width() * channelCount));
        });
    }

    /** Resizes the middle axis of an array of shape (any, {@code sourceLength}, {@code stride}). */
    private float[] resizeAxis(float[] values, int sourceLength, int targetLength, int stride) {
        if (sourceLength == targetLength) {
            return values;
        }
        float[] resized = new float[values.length / sourceLength * targetLength];
        for (int line = 0; line < resized.length / stride; line++) {
            double[] weights = computeWeights(line % targetLength, sourceLength, targetLength);
            int offset = line / targetLength * sourceLength * stride;
            for (int i = 0; i < stride; i++) {
                double sum = 0;
                for (int source = 0; source < sourceLength; source++) {
                    sum += weights[source] * values[offset + source * stride + i];
                }
                resized[line * stride + i] = (float) sum;
            }
        }
        return resized;
    }

    /** With antialiasing, the kernel widens and is truncated at the edges. Without, the edges are repeated. */
    private double[] computeWeights(int targetIndex, int sourceLength, int targetLength) {
        double scale = (double) sourceLength / targetLength;
        double center = (targetIndex + 0.5) * scale - 0.5;
        double[] weights = new double[sourceLength];
        if (isAntialiased) {
            Arrays.setAll(weights, i -> evaluateKernel(Math.abs(i - center) / Math.max(1, scale), -0.5));
            double total = Arrays.stream(weights).sum();
            Arrays.setAll(weights, i -> weights[i] / total);
        } else {
            for (int i = (int) Math.floor(center) - 1; i < center + 2; i++) {
                weights[Math.max(0, Math.min(sourceLength - 1, i))] += evaluateKernel(Math.abs(i - center), -0.75);
            }
        }
        return weights;
    }

    /** Keys' cubic convolution kernel with the parameter {@code a}. */
    private static double evaluateKernel(double distance, double a) {
        if (distance >= 2) {
            return 0;
        }
        return distance < 1
                ? ((a + 2) * distance - (a + 3)) * distance * distance + 1
                : (((distance - 5) * distance + 8) * distance - 4) * a;
    }
}
