package org.ventral.backend.onednn;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.Shape;

/**
 * {@link BatchNorm} of z. z omits the preceding convolution's bias: the batch mean cancels it, so it matters only
 * relative to the running mean.
 */
final class BatchNormTransform implements ChannelTransform {
    private final ParameterStore.Entry scale;
    private final ParameterStore.Entry shift;
    private final NativeFloats runningMean;
    private final NativeFloats runningVariance;
    private final ParameterStore.@Nullable Entry convolutionBias;
    private final int channelCount;
    private final int area;
    private final boolean isFrozen;
    private Statistics batchStatistics;

    /** The mean and biased variance of z over {@code count} values of each channel. */
    record Statistics(double count, double[] mean, double[] variance) {
        Statistics(double count, int channelCount) {
            this(count, new double[channelCount], new double[channelCount]);
        }

        /** {@code moments} is a total of {@link ElementwiseKernel#computeMoments}. */
        static Statistics ofMoments(double[] moments, double count) {
            int channelCount = moments.length / 2;
            Statistics result = new Statistics(count, channelCount);
            for (int channel = 0; channel < channelCount; channel++) {
                double mean = moments[channel] / count;
                result.mean[channel] = mean;
                result.variance[channel] = Math.max(0, moments[channelCount + channel] / count - mean * mean);
            }
            return result;
        }

        double getInverseDeviation(int channel) {
            return 1 / Math.sqrt(variance[channel] + BatchNorm.EPSILON);
        }
    }

    BatchNormTransform(
            Layer layer,
            Shape shape,
            ParameterStore.@Nullable Entry convolutionBias,
            ParameterStore parameters,
            boolean isFrozen) {
        this.isFrozen = isFrozen;
        this.convolutionBias = convolutionBias;
        scale = parameters.get(layer, BatchNorm.SCALE);
        shift = parameters.get(layer, BatchNorm.SHIFT);
        runningMean = parameters.get(layer, BatchNorm.MEAN).values();
        runningVariance = parameters.get(layer, BatchNorm.VARIANCE).values();
        channelCount = shape.channels();
        area = shape.getArea();
        batchStatistics = new Statistics(0, channelCount);
    }

    @Override
    public Coefficients getEvaluationCoefficients() {
        float[] bias = getBias();
        float[] mean = runningMean.toArray();
        float[] variance = runningVariance.toArray();
        Statistics statistics = new Statistics(0, channelCount);
        for (int channel = 0; channel < channelCount; channel++) {
            statistics.mean[channel] = (double) mean[channel] - bias[channel];
            statistics.variance[channel] = variance[channel];
        }
        return toCoefficients(statistics);
    }

    /** Also moves the running statistics towards the batch's. */
    @Override
    public Coefficients forward(double[] moments, int imageCount) {
        if (isFrozen) {
            return getEvaluationCoefficients();
        }
        Statistics batch = Statistics.ofMoments(moments, (double) imageCount * area);
        float[] bias = getBias();
        float[] mean = runningMean.toArray();
        float[] variance = runningVariance.toArray();
        double besselCorrection = batch.count / Math.max(1, batch.count - 1);
        for (int channel = 0; channel < channelCount; channel++) {
            mean[channel] += (float) (BatchNorm.MOMENTUM * (batch.mean[channel] + bias[channel] - mean[channel]));
            variance[channel] +=
                    (float) (BatchNorm.MOMENTUM * (besselCorrection * batch.variance[channel] - variance[channel]));
        }
        runningMean.set(mean);
        runningVariance.set(variance);
        batchStatistics = batch;
        return toCoefficients(batch);
    }

    @Override
    public GradientCoefficients backward(double[] gradientSums) {
        if (isFrozen) {
            double[] slopes = getEvaluationCoefficients().slope();
            float[] gains = new float[channelCount];
            IntStream.range(0, channelCount).forEach(channel -> gains[channel] = (float) slopes[channel]);
            return new GradientCoefficients(gains, new float[channelCount], new float[channelCount]);
        }
        Statistics batch = batchStatistics;
        float[] gain = scale.values().toArray();
        float[] slope = new float[channelCount];
        float[] offset = new float[channelCount];
        float[] scaleGradient = new float[channelCount];
        float[] shiftGradient = new float[channelCount];
        for (int channel = 0; channel < channelCount; channel++) {
            double inverseDeviation = batch.getInverseDeviation(channel);
            double sum = gradientSums[channel];
            double normalizedSum =
                    (gradientSums[channelCount + channel] - batch.mean[channel] * sum) * inverseDeviation;
            scaleGradient[channel] = (float) normalizedSum;
            shiftGradient[channel] = (float) sum;
            gain[channel] = (float) (gain[channel] * inverseDeviation);
            slope[channel] = (float) (-gain[channel] * inverseDeviation * normalizedSum / batch.count);
            offset[channel] = (float) (-gain[channel] * sum / batch.count - slope[channel] * batch.mean[channel]);
        }
        scale.gradient().set(scaleGradient);
        shift.gradient().set(shiftGradient);
        return new GradientCoefficients(gain, slope, offset);
    }

    private float[] getBias() {
        return convolutionBias == null
                ? new float[channelCount]
                : convolutionBias.values().toArray();
    }

    private Coefficients toCoefficients(Statistics statistics) {
        float[] scales = scale.values().toArray();
        float[] shifts = shift.values().toArray();
        Coefficients result = new Coefficients(new double[channelCount], new double[channelCount]);
        for (int channel = 0; channel < channelCount; channel++) {
            result.slope()[channel] = scales[channel] * statistics.getInverseDeviation(channel);
            result.offset()[channel] = shifts[channel] - result.slope()[channel] * statistics.mean[channel];
        }
        return result;
    }
}
