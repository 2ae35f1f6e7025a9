package org.ventral.model.spec;

import java.util.List;

/**
 * An operation without trainable parameters that transforms each image independently. The oneDNN back end runs these
 * methods as they are. Arrays are channels-last: by row, column and channel.
 */
public interface SampleOperation extends Operation {
    /** Overwrites {@code output}. */
    void forward(List<Shape> shapes, float[][] inputs, float[] output);

    /** Adds to {@code inputGradients}, which the caller has zeroed. */
    void backward(List<Shape> shapes, float[][] inputs, float[] outputGradient, float[][] inputGradients);
}
