package org.ventral.backend.onednn;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Adds a convolution's bias; the identity if there is none. */
record BiasTransform(ParameterStore.@Nullable Entry bias, int channelCount) implements ChannelTransform {
    @Override
    public Coefficients getEvaluationCoefficients() {
        double[] slope = new double[channelCount];
        double[] offset = new double[channelCount];
        Arrays.fill(slope, 1);
        if (bias != null) {
            float[] values = bias.values().toArray();
            Arrays.setAll(offset, channel -> values[channel]);
        }
        return new Coefficients(slope, offset);
    }

    @Override
    public Coefficients forward(double[] moments, int imageCount) {
        return getEvaluationCoefficients();
    }

    @Override
    public @Nullable GradientCoefficients backward(double[] gradientSums) {

        for (int channel = 0; bias != null && channel < channelCount; channel++) {
            bias.gradient().getBuffer().put(channel, (float) gradientSums[channel]);
        }
        return null;
    }
}
