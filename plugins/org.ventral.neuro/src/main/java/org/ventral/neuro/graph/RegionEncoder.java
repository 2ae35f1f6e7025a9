package org.ventral.neuro.graph;

import java.util.random.RandomGenerator;

/**
 * One region's branch of the reward network. It maps the components z to the features [|Vz + b| - mean; z], and those,
 * by one linear readout, to its term in the prediction of every candidate neighbour. Together with z, the absolute value spans the
 * same functions as a ReLU, and it is uncorrelated with z, so the linear and nonlinear readout weights are decoupled.
 */
final class RegionEncoder {
    private static final double BIAS_STANDARD_DEVIATION = 0.3;

    /** The update rate of the hidden units' running means. */
    private static final float MEAN_UPDATE_RATE = 0.05f;

    /** Hidden units x components. */
    final FloatMatrix hidden;

    final float[] biases;
    final float[] means;

    /** Features x the components of the regions that it predicts. */
    final FloatMatrix readout;

    /** The activations that the backward pass needs. Each matrix has a column for each stimulus. */
    record ForwardPass(FloatMatrix inputs, FloatMatrix preactivations, FloatMatrix features) {}

    /** The weight decay of the readout's two parts and of the hidden layer. */
    record WeightDecay(double linear, double nonlinear, double hidden) {}

    RegionEncoder(int componentCount, int unitCount, int outputCount, RandomGenerator random) {
        hidden = FloatMatrix.sampleNormal(unitCount, componentCount, 1 / Math.sqrt(componentCount), random);
        biases = FloatMatrix.sampleNormal(1, unitCount, BIAS_STANDARD_DEVIATION, random)
                .values();
        means = new float[unitCount];
        readout = FloatMatrix.zeros(unitCount + componentCount, outputCount);
    }

    /** Sets the hidden units' running means to their means over {@code inputs}. */
    void initializeMeans(FloatMatrix inputs) {
        updateMeans(forward(inputs).features(), 1);
    }

    ForwardPass forward(FloatMatrix inputs) {
        int stimulusCount = inputs.columnCount();
        FloatMatrix preactivations = FloatMatrix.zeros(biases.length, stimulusCount);
        preactivations.setProduct(hidden, inputs);
        FloatMatrix features = FloatMatrix.zeros(readout.rowCount(), stimulusCount);
        for (int unit = 0; unit < biases.length; unit++) {
            applyAbs(
                    preactivations.values(),
                    features.values(),
                    unit * stimulusCount,
                    stimulusCount,
                    biases[unit],
                    means[unit]);
        }
        System.arraycopy(inputs.values(), 0, features.values(), biases.length * stimulusCount, inputs.values().length);
        return new ForwardPass(inputs, preactivations, features);
    }

    /** Overwrites {@code outputs}, the predicted components x stimuli. */
    void computeOutputs(ForwardPass pass, FloatMatrix outputs) {
        outputs.setProduct(readout.transpose(), pass.features());
    }

    /** One step of SGD on the batch's mean of half the squared {@code errors} of the outputs. */
    void applyGradients(ForwardPass pass, FloatMatrix errors, double rate, WeightDecay decay) {
        int stimulusCount = errors.columnCount();
        double stepSize = rate / stimulusCount;
        FloatMatrix gradients = FloatMatrix.zeros(biases.length, stimulusCount);
        gradients.setProduct(readout.sliceFirstRows(biases.length), errors);
        for (int unit = 0; unit < biases.length; unit++) {
            biases[unit] -= (float) (stepSize
                    * backpropagateAbs(
                            pass.preactivations().values(), gradients.values(), unit * stimulusCount, stimulusCount));
        }
        hidden.accumulateProduct(
                1 - rate * decay.hidden(), -stepSize, gradients, pass.inputs().transpose());
        scalePrefix(readout.values(), biases.length * readout.columnCount(), (float)
                ((1 - rate * decay.nonlinear()) / (1 - rate * decay.linear())));
        readout.accumulateProduct(1 - rate * decay.linear(), -stepSize, pass.features(), errors.transpose());
        updateMeans(pass.features(), MEAN_UPDATE_RATE);
    }

    private void updateMeans(FloatMatrix features, float rate) {
        int stimulusCount = features.columnCount();
        for (int unit = 0; unit < means.length; unit++) {
            means[unit] += rate * sumRange(features.values(), unit * stimulusCount, stimulusCount) / stimulusCount;
        }
    }

    private static void applyAbs(
            float[] preactivations, float[] features, int offset, int count, float bias, float mean) {
        for (int i = offset; i < offset + count; i++) {
            preactivations[i] += bias;
            features[i] = Math.abs(preactivations[i]) - mean;
        }
    }

    /** Backpropagates {@code gradients} through the absolute value in place, and returns their sum. */
    private static float backpropagateAbs(float[] preactivations, float[] gradients, int offset, int count) {
        for (int i = offset; i < offset + count; i++) {
            gradients[i] *= Math.copySign(1f, preactivations[i]);
        }
        return sumRange(gradients, offset, count);
    }

    private static float sumRange(float[] values, int offset, int count) {
        float sum = 0;
        for (int i = offset; i < offset + count; i++) {
            sum += values[i];
        }
        return sum;
    }

    private static void scalePrefix(float[] values, int count, float factor) {
        for (int i = 0; i < count; i++) {
            values[i] *= factor;
        }
    }
}
