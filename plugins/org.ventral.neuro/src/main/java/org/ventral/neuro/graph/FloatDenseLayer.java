package org.ventral.neuro.graph;

import java.util.Arrays;
import org.ventral.core.Adam;

/** A fully connected layer without its activation, trained by Adam. A batch has a row for each example. */
final class FloatDenseLayer {
    /** Added without bias correction, as in ND4J's Adam. */
    private static final float EPSILON = (float) Adam.EPSILON;

    /** Inputs x outputs. */
    final FloatMatrix weights;

    final FloatMatrix biases;

    private final FloatMatrix weightGradient;
    private final FloatMatrix biasGradient;
    private final Adam weightOptimizer;
    private final Adam biasOptimizer;
    private int updateCount;

    FloatDenseLayer(FloatMatrix weights) {
        this.weights = weights;
        biases = FloatMatrix.zeros(1, weights.columnCount());
        weightGradient = FloatMatrix.zeros(weights.rowCount(), weights.columnCount());
        biasGradient = FloatMatrix.zeros(1, weights.columnCount());
        weightOptimizer = new Adam(weights.values().length);
        biasOptimizer = new Adam(biases.values().length);
    }

    FloatMatrix forward(FloatMatrix inputs) {
        int unitCount = weights.columnCount();
        FloatMatrix outputs = FloatMatrix.zeros(inputs.rowCount(), unitCount);
        for (int row = 0; row < inputs.rowCount(); row++) {
            System.arraycopy(biases.values(), 0, outputs.values(), row * unitCount, unitCount);
        }
        outputs.accumulateProduct(1, 1, inputs, weights);
        return outputs;
    }

    /** One Adam step on the batch's mean loss, given each example's gradient at the outputs. */
    void applyGradients(FloatMatrix inputs, FloatMatrix outputGradients, double learningRate) {
        FloatMatrix ones = FloatMatrix.zeros(1, inputs.rowCount());
        Arrays.fill(ones.values(), 1);
        weightGradient.accumulateProduct(0, 1.0 / inputs.rowCount(), inputs.transpose(), outputGradients);
        biasGradient.accumulateProduct(0, 1.0 / inputs.rowCount(), ones, outputGradients);
        updateCount++;
        float stepSize = (float) (learningRate * Adam.getRateCorrection(updateCount));
        weightOptimizer.update(weights.values(), weightGradient.values(), 1, stepSize, EPSILON);
        biasOptimizer.update(biases.values(), biasGradient.values(), 1, stepSize, EPSILON);
    }
}
