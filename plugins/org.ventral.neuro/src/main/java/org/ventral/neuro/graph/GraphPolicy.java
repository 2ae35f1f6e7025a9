package org.ventral.neuro.graph;

import java.util.random.RandomGenerator;

/**
 * Maps the current graph to a distribution of the next: a tanh layer, then an independent Bernoulli probability for
 * each pair of regions. A batch has a row for each graph, with 1 for an edge and -1 for none.
 */
final class GraphPolicy {
    private static final int HIDDEN_UNIT_COUNT = 32;

    /**
     * Logits are clipped to this magnitude, so that log-probabilities are finite.
     */
    private static final float MAX_LOGIT = 15;

    final FloatDenseLayer hiddenLayer;
    final FloatDenseLayer outputLayer;

    record ForwardPass(FloatMatrix graphs, FloatMatrix hidden, FloatMatrix logits, FloatMatrix probabilities) {}

    /** The output layer starts at zero, so every edge has an initial probability of 0.5. */
    GraphPolicy(int pairCount, RandomGenerator random) {
        hiddenLayer = new FloatDenseLayer(
                FloatMatrix.sampleNormal(pairCount, HIDDEN_UNIT_COUNT, 1 / Math.sqrt(pairCount), random));
        outputLayer = new FloatDenseLayer(FloatMatrix.zeros(HIDDEN_UNIT_COUNT, pairCount));
    }

    static float sigmoid(float logit) {
        return 1 / (1 + (float) Math.exp(-logit));
    }

    ForwardPass forward(FloatMatrix graphs) {
        FloatMatrix hidden = hiddenLayer.forward(graphs);
        applyTanh(hidden.values());
        FloatMatrix logits = outputLayer.forward(hidden);
        FloatMatrix probabilities = FloatMatrix.zeros(logits.rowCount(), logits.columnCount());
        clipAndApplySigmoid(logits.values(), probabilities.values());
        return new ForwardPass(graphs, hidden, logits, probabilities);
    }

    /** One Adam step, given the gradient of each graph's loss at its logits. */
    void applyGradients(ForwardPass pass, FloatMatrix gradients, double learningRate) {
        FloatMatrix hiddenGradients = FloatMatrix.zeros(gradients.rowCount(), HIDDEN_UNIT_COUNT);
        hiddenGradients.setProduct(gradients, outputLayer.weights.transpose());
        backpropagateTanh(pass.hidden().values(), hiddenGradients.values());
        outputLayer.applyGradients(pass.hidden(), gradients, learningRate);
        hiddenLayer.applyGradients(pass.graphs(), hiddenGradients, learningRate);
    }

    /** Through the exponential, since {@code Math.tanh} is several times slower. */
    private static void applyTanh(float[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = 2 * sigmoid(2 * values[i]) - 1;
        }
    }

    private static void clipAndApplySigmoid(float[] logits, float[] probabilities) {
        for (int i = 0; i < logits.length; i++) {
            logits[i] = Math.max(-MAX_LOGIT, Math.min(MAX_LOGIT, logits[i]));
            probabilities[i] = sigmoid(logits[i]);
        }
    }

    private static void backpropagateTanh(float[] activations, float[] gradients) {
        for (int i = 0; i < gradients.length; i++) {
            gradients[i] *= 1 - activations[i] * activations[i];
        }
    }
}
