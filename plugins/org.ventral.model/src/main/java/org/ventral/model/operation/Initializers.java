package org.ventral.model.operation;

import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.ventral.model.spec.ParameterSpec;

/** PyTorch's initial values. */
public final class Initializers {
    private Initializers() {}

    /** Uniform within 1 / sqrt({@code fanIn}). */
    static float[] drawUniform(UniformRandomProvider random, int fanIn, int count) {
        return drawWithin(random, (float) (1 / Math.sqrt(fanIn)), count);
    }

    /** {@code xavier_uniform_}. */
    public static float[] drawXavierUniform(UniformRandomProvider random, ParameterSpec weight) {
        return drawWithin(random, (float) Math.sqrt(6.0 / (getFanIn(weight) + getFanOut(weight))), weight.getSize());
    }

    /** {@code kaiming_normal_} for a ReLU, in the mode {@code fan_out}. */
    public static float[] drawKaimingNormal(UniformRandomProvider random, ParameterSpec weight) {
        return drawNormal(random, Math.sqrt(2.0 / getFanOut(weight)), weight.getSize());
    }

    private static int getFanIn(ParameterSpec weight) {
        return weight.getSize() / weight.dimensions().get(0);
    }

    private static int getFanOut(ParameterSpec weight) {
        return weight.getSize() / weight.dimensions().get(1);
    }

    private static float[] drawWithin(UniformRandomProvider random, float bound, int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = bound * (2 * random.nextFloat() - 1);
        }
        return values;
    }

    /** Normal with mean 0. */
    public static float[] drawNormal(UniformRandomProvider random, double deviation, int count) {
        ZigguratSampler.NormalizedGaussian sampler = ZigguratSampler.NormalizedGaussian.of(random);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) (deviation * sampler.sample());
        }
        return values;
    }

    static float[] createOnes(int count) {
        float[] ones = new float[count];
        Arrays.fill(ones, 1);
        return ones;
    }
}
