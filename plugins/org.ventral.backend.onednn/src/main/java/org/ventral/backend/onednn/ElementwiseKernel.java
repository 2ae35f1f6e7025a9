package org.ventral.backend.onednn;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.model.spec.Shape;

/**
 * One thread's element-wise arithmetic for {@link ChannelTransform} and ReLU, on images of one shape. An image passes through small
 * heap arrays a chunk at a time, because HotSpot vectorises short loops in which every array has the same index. For
 * the same reason there are no comparisons, and per-channel coefficients are tiled along a chunk.
 */
final class ElementwiseKernel {
    /** Several chunks fit the L1 cache together. */
    private static final int NOMINAL_CHUNK_SIZE = 1024;

    private final int size;
    private final int channelCount;

    private final float[] values;
    private final float[] operands;
    private final float[] sums;
    private final float[] productSums;

    /** Tiled coefficients for {@link #activate}. With a ReLU they are halved, since ReLU(2x) = x + |x|. */
    record Affine(float[] slope, float[] offset, boolean hasRelu) {
        static Affine of(ChannelTransform.Coefficients coefficients, boolean hasRelu) {
            float[] slope = new float[coefficients.slope().length];
            float[] offset = new float[slope.length];
            for (int channel = 0; channel < slope.length; channel++) {
                slope[channel] = (float) (coefficients.slope()[channel] / (hasRelu ? 2 : 1));
                offset[channel] = (float) (coefficients.offset()[channel] / (hasRelu ? 2 : 1));
            }
            return new Affine(tile(slope), tile(offset), hasRelu);
        }
    }

    /** Tiled coefficients for {@link #backward}. */
    record GradientAffine(float[] gain, float[] slope, float[] offset) {
        static GradientAffine of(ChannelTransform.GradientCoefficients coefficients) {
            return new GradientAffine(
                    tile(coefficients.gain()), tile(coefficients.slope()), tile(coefficients.offset()));
        }
    }

    ElementwiseKernel(Shape shape) {
        size = shape.getSize();
        channelCount = shape.channels();
        values = new float[getChunkSize(channelCount)];
        operands = new float[values.length];
        sums = new float[values.length];
        productSums = new float[values.length];
    }

    /** Adds per-image results of {@link #computeMoments} or {@link #maskGradient}, in order. */
    static double[] sum(double[]... addends) {
        double[] total = new double[addends[0].length];
        for (double[] addend : addends) {
            for (int i = 0; i < total.length; i++) {
                total[i] += addend[i];
            }
        }
        return total;
    }

    /** Writes the stage's output for {@code z}, which it may replace. */
    void activate(NativeFloats z, Affine affine, NativeFloats output) {
        for (int offset = 0; offset < size; offset += values.length) {
            int count = Math.min(values.length, size - offset);
            z.read(offset, values, count);
            if (affine.hasRelu) {
                applyAffineAndRelu(values, affine.slope, affine.offset, count);
            } else {
                applyAffine(values, affine.slope, affine.offset, count);
            }
            output.write(offset, values, count);
        }
    }

    /** Returns each channel's sum of z, and then each channel's sum of z squared. */
    double[] computeMoments(NativeFloats z) {
        for (int offset = 0; offset < size; offset += values.length) {
            int count = Math.min(values.length, size - offset);
            z.read(offset, values, count);
            accumulate(values, values, sums, productSums, count);
        }
        return takeSums();
    }

    /**
     * Zeroes {@code gradient} wherever a ReLU's {@code output} is zero. Without a ReLU, {@code output} is null.
     *
     * @return each channel's sum of the gradient, and then each channel's sum of the gradient times z
     */
    double[] maskGradient(NativeFloats gradient, @Nullable NativeFloats output, NativeFloats z) {
        for (int offset = 0; offset < size; offset += values.length) {
            int count = Math.min(values.length, size - offset);
            gradient.read(offset, values, count);
            if (output != null) {
                output.read(offset, operands, count);
                applyMask(values, operands, count);
                gradient.write(offset, values, count);
            }
            z.read(offset, operands, count);
            accumulate(values, operands, sums, productSums, count);
        }
        return takeSums();
    }

    /** Writes the gradient of {@code z}, given the masked {@code gradient}. */
    void backward(NativeFloats gradient, NativeFloats z, GradientAffine affine, NativeFloats zGradient) {
        for (int offset = 0; offset < size; offset += values.length) {
            int count = Math.min(values.length, size - offset);
            gradient.read(offset, values, count);
            z.read(offset, operands, count);
            applyGradientAffine(values, affine.gain, operands, affine.slope, affine.offset, count);
            zGradient.write(offset, values, count);
        }
    }

    /** {@code total} may be one of the addends. */
    void add(NativeFloats first, NativeFloats second, NativeFloats total) {
        for (int offset = 0; offset < size; offset += values.length) {
            int count = Math.min(values.length, size - offset);
            first.read(offset, values, count);
            second.read(offset, operands, count);
            for (int i = 0; i < count; i++) {
                values[i] += operands[i];
            }
            total.write(offset, values, count);
        }
    }

    private double[] takeSums() {
        double[] totals = new double[2 * channelCount];
        for (int offset = 0; offset < sums.length; offset += channelCount) {
            for (int channel = 0; channel < channelCount; channel++) {
                totals[channel] += sums[offset + channel];
                totals[channelCount + channel] += productSums[offset + channel];
            }
        }
        Arrays.fill(sums, 0);
        Arrays.fill(productSums, 0);
        return totals;
    }

    private static int getChunkSize(int channelCount) {
        return Math.max(1, NOMINAL_CHUNK_SIZE / channelCount) * channelCount;
    }

    private static float[] tile(float[] byChannel) {
        float[] chunk = new float[getChunkSize(byChannel.length)];
        for (int offset = 0; offset < chunk.length; offset += byChannel.length) {
            System.arraycopy(byChannel, 0, chunk, offset, byChannel.length);
        }
        return chunk;
    }

    private static void applyAffine(float[] z, float[] slope, float[] offset, int count) {
        for (int i = 0; i < count; i++) {
            z[i] = z[i] * slope[i] + offset[i];
        }
    }

    private static void applyAffineAndRelu(float[] z, float[] slope, float[] offset, int count) {
        for (int i = 0; i < count; i++) {
            float x = z[i] * slope[i] + offset[i];
            z[i] = x + Math.abs(x);
        }
    }

    private static void applyMask(float[] gradient, float[] output, int count) {
        for (int i = 0; i < count; i++) {
            // Exactly 0 for an output of 0, and exactly 1 for any above 1e-22.
            gradient[i] *= output[i] / (output[i] + 1e-30f);
        }
    }

    private static void applyGradientAffine(
            float[] gradient, float[] gain, float[] z, float[] slope, float[] offset, int count) {
        for (int i = 0; i < count; i++) {
            gradient[i] = gradient[i] * gain[i] + (z[i] * slope[i] + offset[i]);
        }
    }

    private static void accumulate(float[] x, float[] y, float[] sums, float[] productSums, int count) {
        for (int i = 0; i < count; i++) {
            float value = x[i];
            float product = value * y[i];
            sums[i] += value;
            productSums[i] += product;
        }
    }
}
