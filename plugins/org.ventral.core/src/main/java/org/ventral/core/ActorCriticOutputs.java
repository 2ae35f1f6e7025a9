package org.ventral.core;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Interprets the output vector of an actor-critic network: one logit per action, then the state's value. */
public final class ActorCriticOutputs {
    /** The name of the last output, which distinguishes such a model from one that outputs Q-values. */
    public static final String VALUE_NAME = "value";

    private ActorCriticOutputs() {}

    public static float getValue(float[] outputs) {
        return outputs[outputs.length - 1];
    }

    /** The log softmax of the logits. */
    public static double[] computeLogProbabilities(float[] outputs) {
        double[] logProbabilities = new double[outputs.length - 1];
        double normaliser = NetworkOutputs.logSumExp(Arrays.copyOf(outputs, logProbabilities.length));
        Arrays.setAll(logProbabilities, action -> outputs[action] - normaliser);
        return logProbabilities;
    }

    public static int sampleAction(double[] logProbabilities, RandomGenerator random) {
        double remainder = random.nextDouble();
        for (int action = 0; action < logProbabilities.length - 1; action++) {
            remainder -= StrictMath.exp(logProbabilities[action]);
            if (remainder < 0) {
                return action;
            }
        }
        return logProbabilities.length - 1;
    }

    /** In nats. */
    public static double computeEntropy(double[] logProbabilities) {
        double entropy = 0;
        for (double logProbability : logProbabilities) {
            entropy -= StrictMath.exp(logProbability) * logProbability;
        }
        return entropy;
    }
}
