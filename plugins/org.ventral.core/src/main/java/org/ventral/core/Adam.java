package org.ventral.core;

/**
 * The element-wise update of Adam (Kingma and Ba, 2015), with PyTorch's constants. An instance holds the two moments
 * of one parameter array. The loops are simple enough for HotSpot to vectorise.
 */
public record Adam(float[] firstMoment, float[] secondMoment) {
    public static final float BETA1 = 0.9f;
    public static final float BETA2 = 0.999f;
    public static final double EPSILON = 1e-8;

    public Adam(int parameterCount) {
        this(new float[parameterCount], new float[parameterCount]);
    }

    /** The factor on the learning rate that corrects both moments' bias in update {@code updateCount}, from 1. */
    public static double getRateCorrection(long updateCount) {
        return getEpsilonCorrection(updateCount) / (1 - StrictMath.pow(BETA1, (double) updateCount));
    }

    /** The factor on {@link #EPSILON} that makes the update equal to PyTorch's. */
    public static double getEpsilonCorrection(long updateCount) {
        return Math.sqrt(1 - StrictMath.pow(BETA2, (double) updateCount));
    }

    /**
     * Updates the moments, and then the first {@code firstMoment.length} of {@code parameters}.
     *
     * @param gradientScale multiplies {@code gradient}, for clipping
     * @param stepSize the learning rate times {@link #getRateCorrection}
     */
    public void update(float[] parameters, float[] gradient, float gradientScale, float stepSize, float epsilon) {
        updateMoments(firstMoment, secondMoment, gradient, gradientScale);
        updateParameters(parameters, firstMoment, secondMoment, stepSize, epsilon);
    }

    /** The added constants keep a dead unit's moments from decaying into subnormal numbers, which are very slow. */
    private static void updateMoments(
            float[] firstMoments, float[] secondMoments, float[] gradient, float gradientScale) {
        float firstWeight = (1 - BETA1) * gradientScale;
        float secondWeight = (1 - BETA2) * gradientScale * gradientScale;
        for (int i = 0; i < firstMoments.length; i++) {
            firstMoments[i] = BETA1 * firstMoments[i] + firstWeight * gradient[i] + 1e-22f;
        }
        for (int i = 0; i < secondMoments.length; i++) {
            secondMoments[i] = BETA2 * secondMoments[i] + secondWeight * gradient[i] * gradient[i] + 1e-32f;
        }
    }

    private static void updateParameters(
            float[] parameters, float[] firstMoments, float[] secondMoments, float stepSize, float epsilon) {
        for (int i = 0; i < firstMoments.length; i++) {
            parameters[i] -= stepSize * firstMoments[i] / ((float) Math.sqrt(secondMoments[i]) + epsilon);
        }
    }
}
