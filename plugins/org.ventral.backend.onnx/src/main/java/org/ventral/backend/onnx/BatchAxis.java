package org.ventral.backend.onnx;

import java.util.Arrays;
import java.util.Optional;
import org.ventral.backend.onnx.OnnxSession.Tensor;

/**
 * The batch axis in a tensor of a model with a fixed batch size. Such a model runs on copies of one image, so the batch
 * axis is the one along which the values repeat. It may be merged with another, as in batch x heads.
 *
 * @param stride the number of consecutive values that belong to one image
 */
record BatchAxis(int axis, int batchSize, int stride) {
    /** Relative to the sum of squares. A kernel may round differently at each index of the batch. */
    private static final double TOLERANCE = 1e-6;

    /** The first axis along which {@code batch} repeats. The image must be noise, so that no other axis does. */
    static Optional<BatchAxis> find(Tensor batch, int batchSize) {
        int valueCount = batch.values().length;
        for (int axis = 0; axis < batch.shape().length; axis++) {
            int size = (int) batch.shape()[axis];
            int axisStride = valueCount / size;
            if (size % batchSize == 0) {
                for (int stride : new int[] {valueCount / batchSize, axisStride}) {
                    BatchAxis candidate = new BatchAxis(axis, batchSize, stride);
                    if (candidate.hasEqualSlices(batch)) {
                        return Optional.of(candidate);
                    }
                }
            }
            valueCount = axisStride;
        }
        return Optional.empty();
    }

    /** Also true if a value is NaN, which the caller reports with the image's id. */
    boolean hasEqualSlices(Tensor batch) {
        float[] values = batch.values();
        if (values.length % (batchSize * stride) != 0) {
            return false;
        }
        double squaredError = 0;
        double squaredSum = 0;
        for (int start = 0; start < values.length; start += batchSize * stride) {
            for (int offset = stride; offset < batchSize * stride; offset += stride) {
                for (int i = start; i < start + stride; i++) {
                    double first = values[i];
                    double difference = values[i + offset] - first;
                    squaredError += difference * difference;
                    squaredSum += first * first;
                }
            }
        }
        return !(squaredError > TOLERANCE * squaredSum);
    }

    /** The tensor that a batch size of 1 would give. */
    Tensor getFirstSlice(Tensor batch) {
        float[] values = new float[batch.values().length / batchSize];
        for (int start = 0; start < values.length; start += stride) {
            System.arraycopy(batch.values(), start * batchSize, values, start, stride);
        }
        long[] shape = Arrays.copyOf(batch.shape(), batch.shape().length);
        shape[axis] /= batchSize;
        return new Tensor(values, shape);
    }
}
