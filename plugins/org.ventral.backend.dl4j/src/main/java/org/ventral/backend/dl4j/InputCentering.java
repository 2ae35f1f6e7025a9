package org.ventral.backend.dl4j;

import java.nio.FloatBuffer;

/** One centred update of a dense layer; see {@code TrainableNetwork.backward}. */
final class InputCentering {
    private final FloatBuffer weight;
    private final FloatBuffer bias;
    private final double[] meanInput;
    private final double[] previousProducts;

    /** {@code weight}, by unit and input, and {@code bias} are views of the live parameters. */
    InputCentering(HostTensor inputs, FloatBuffer weight, FloatBuffer bias) {
        this.weight = weight;
        this.bias = bias;
        meanInput = new double[inputs.getRowLength()];
        for (int i = 0; i < inputs.values().length; i++) {
            meanInput[i % meanInput.length] += (double) inputs.values()[i] / inputs.getRowCount();
        }
        previousProducts = multiplyMeanInput();
    }

    /** The input affects only the weight's gradient, because the layer has no activation function. */
    HostTensor subtractMean(HostTensor inputs) {
        float[] values = new float[inputs.values().length];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) (inputs.values()[i] - meanInput[i % meanInput.length]);
        }
        return new HostTensor(values, inputs.shape());
    }

    /** Subtracts (change of the weight) times the mean input from the bias. */
    void correctBias() {
        double[] products = multiplyMeanInput();
        for (int unit = 0; unit < products.length; unit++) {
            bias.put(unit, (float) (bias.get(unit) - (products[unit] - previousProducts[unit])));
        }
    }

    private double[] multiplyMeanInput() {
        double[] products = new double[bias.limit()];
        for (int unit = 0; unit < products.length; unit++) {
            for (int i = 0; i < meanInput.length; i++) {
                products[unit] += weight.get(unit * meanInput.length + i) * meanInput[i];
            }
        }
        return products;
    }
}
