package org.ventral.model.backend;

import org.ventral.core.ActorCriticOutputs;
import org.ventral.core.NetworkOutputs;

/**
 * A training objective on one batch, as plain data, so that a back end can evaluate it on a device. Each loss is a mean
 * over the samples, and each array has one element per sample. {@link #evaluate} is the reference implementation.
 */
public sealed interface Loss {
    /** Smaller probabilities have no effect on a gradient, and would become subnormal numbers, which are very slow. */
    double MIN_LOG_PROBABILITY = -30;

    /** The loss, and its gradient by sample and output. */
    record Evaluation(double value, float[][] outputGradients) {}

    /** {@code outputs} are a network's, by sample. */
    Evaluation evaluate(float[][] outputs);

    /** The negative log softmax of each sample's class. The outputs are logits. */
    record CrossEntropy(int[] classIndices) implements Loss {
        @Override
        public Evaluation evaluate(float[][] outputs) {
            float[][] gradients = allocateGradients(outputs, classIndices.length);
            double sum = 0;
            for (int i = 0; i < outputs.length; i++) {
                double normaliser = NetworkOutputs.logSumExp(outputs[i]);
                for (int output = 0; output < outputs[i].length; output++) {
                    double probability = toProbability(outputs[i][output] - normaliser);
                    gradients[i][output] =
                            (float) ((probability - (output == classIndices[i] ? 1 : 0)) / outputs.length);
                }
                sum += normaliser - outputs[i][classIndices[i]];
            }
            return new Evaluation(sum / outputs.length, gradients);
        }
    }

    /** The Huber loss, with a threshold of 1, of the output {@code actions[i]} against {@code targets[i]}. */
    record Huber(int[] actions, float[] targets) implements Loss {
        @Override
        public Evaluation evaluate(float[][] outputs) {
            float[][] gradients = allocateGradients(outputs, actions.length);
            double value = 0;
            for (int i = 0; i < outputs.length; i++) {
                float error = outputs[i][actions[i]] - targets[i];
                float clippedError = Math.max(-1, Math.min(1, error));
                gradients[i][actions[i]] = clippedError / outputs.length;
                value += clippedError * (error - clippedError / 2.0) / outputs.length;
            }
            return new Evaluation(value, gradients);
        }
    }

    /**
     * PPO's objective (Schulman et al., 2017), negated: {@code -min(r A, clip(r, 1 - clipRange, 1 + clipRange) A) +
     * valueCoefficient (V - return)^2 - entropyCoefficient H}. The last output is the value V, and the others are the
     * logits of a policy with the entropy H. The ratio r is {@code exp(log p(action) - oldLogProbability)}.
     *
     * @param advantages used as they are; the caller normalises them
     */
    record ClippedSurrogate(
            int[] actions,
            float[] oldLogProbabilities,
            float[] advantages,
            float[] returns,
            float clipRange,
            float valueCoefficient,
            float entropyCoefficient)
            implements Loss {
        @Override
        public Evaluation evaluate(float[][] outputs) {
            float[][] gradients = allocateGradients(outputs, actions.length);
            double sum = 0;
            for (int i = 0; i < outputs.length; i++) {
                double[] logProbabilities = ActorCriticOutputs.computeLogProbabilities(outputs[i]);
                double entropy = ActorCriticOutputs.computeEntropy(logProbabilities);
                double ratio = StrictMath.exp(logProbabilities[actions[i]] - oldLogProbabilities[i]);
                double unclipped = ratio * advantages[i];
                double clipped = Math.max(1 - clipRange, Math.min(1 + clipRange, ratio)) * advantages[i];
                double logProbabilityGradient = clipped < unclipped ? 0 : -unclipped;
                for (int action = 0; action < logProbabilities.length; action++) {
                    double probability = toProbability(logProbabilities[action]);
                    double policyTerm = logProbabilityGradient * ((action == actions[i] ? 1 : 0) - probability);
                    double entropyTerm = entropyCoefficient * probability * (logProbabilities[action] + entropy);
                    gradients[i][action] = (float) ((policyTerm + entropyTerm) / outputs.length);
                }
                double valueError = (double) ActorCriticOutputs.getValue(outputs[i]) - returns[i];
                gradients[i][logProbabilities.length] = (float) (2 * valueCoefficient * valueError / outputs.length);
                sum += valueCoefficient * valueError * valueError
                        - Math.min(unclipped, clipped)
                        - entropyCoefficient * entropy;
            }
            return new Evaluation(sum / outputs.length, gradients);
        }
    }

    private static double toProbability(double logProbability) {
        return StrictMath.exp(Math.max(logProbability, MIN_LOG_PROBABILITY));
    }

    private static float[][] allocateGradients(float[][] outputs, int sampleCount) {
        if (outputs.length != sampleCount || sampleCount == 0) {
            throw new IllegalArgumentException("Got " + outputs.length + " outputs for " + sampleCount + " samples");
        }
        return new float[sampleCount][outputs[0].length];
    }
}
