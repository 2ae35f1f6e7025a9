package org.ventral.core;

/** Reductions over a network's output vector. */
public final class NetworkOutputs {
    private NetworkOutputs() {}

    /** The index of the largest element; the lowest index on a tie. */
    public static int argmax(float[] outputs) {
        int maxIndex = 0;
        for (int i = 1; i < outputs.length; i++) {
            if (outputs[i] > outputs[maxIndex]) {
                maxIndex = i;
            }
        }
        return maxIndex;
    }

    /** The logarithm of the softmax's denominator: an output minus this is its class's log probability. */
    public static double logSumExp(float[] outputs) {
        double max = outputs[argmax(outputs)];
        double sum = 0;
        for (float output : outputs) {
            sum += StrictMath.exp(output - max);
        }
        return max + StrictMath.log(sum);
    }
}
