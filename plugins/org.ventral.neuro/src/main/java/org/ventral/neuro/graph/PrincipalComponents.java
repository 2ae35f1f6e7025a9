package org.ventral.neuro.graph;

import java.util.random.RandomGenerator;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.SymmetricSolver;
import org.ventral.neuro.linear.TiledProducts;

/**
 * One region's first principal components. Their axes are orthonormal, so the error of a prediction of all neuroids
 * follows exactly from the components and each stimulus's sum of squares. Components beyond the region's rank are zero.
 */
final class PrincipalComponents {
    /**
     * Oversampling and power iterations make randomised subspace iteration accurate (Halko, Martinsson and Tropp,
     * 2011).
     */
    private static final int OVERSAMPLING_COUNT = 10;

    private static final int POWER_ITERATION_COUNT = 2;
    private static final double RELATIVE_TOLERANCE = 1e-12;

    /** Inputs are clipped to this magnitude, so that one outlier cannot make gradient descent diverge. */
    private static final double MAX_INPUT_MAGNITUDE = 5;

    private final int componentCount;
    private final float[] inputs;
    private final float[] targets;
    private final double[] sumsOfSquares;
    private final double errorScale;

    /**
     * @param responses stimuli x neuroids, standardised
     * @param trainingCount the number of leading stimuli that define the axes
     */
    PrincipalComponents(Matrix responses, int trainingCount, int componentCount, RandomGenerator random) {
        this.componentCount = componentCount;
        int stimulusCount = responses.getRowCount();
        Matrix projected = multiply(
                findSubspace(responses.sliceRows(0, trainingCount), componentCount, random), responses.transpose());
        SymmetricSolver.Eigendecomposition eigen = SymmetricSolver.decompose(
                projected.sliceColumns(0, trainingCount).computeGram());
        Matrix scores = eigen.vectors().multiply(projected);
        int last = scores.getRowCount() - 1;
        double firstVariance = eigen.values()[last] / trainingCount;
        inputs = new float[stimulusCount * componentCount];
        targets = new float[stimulusCount * componentCount];
        for (int c = 0; c < componentCount && c <= last; c++) {
            double varianceRatio = eigen.values()[last - c] / eigen.values()[last];
            double[] score = scores.getRow(last - c);
            for (int s = 0; s < stimulusCount && varianceRatio > RELATIVE_TOLERANCE; s++) {
                double target = score[s] / Math.sqrt(firstVariance);
                // Partial whitening: weak components converge sooner, and noise is not amplified to the variance of the
                // signal.
                double input = target / Math.sqrt(Math.sqrt(varianceRatio));
                targets[s * componentCount + c] = (float) target;
                inputs[s * componentCount + c] =
                        (float) Math.max(-MAX_INPUT_MAGNITUDE, Math.min(MAX_INPUT_MAGNITUDE, input));
            }
        }
        sumsOfSquares = new double[stimulusCount];
        for (int s = 0; s < stimulusCount; s++) {
            sumsOfSquares[s] = responses.sliceRow(s).dot(responses.sliceRow(s)) / firstVariance;
        }
        errorScale = firstVariance / responses.getColumnCount();
    }

    /** Components x stimuli, partially whitened and clipped: the predictors of other regions. */
    FloatMatrix getInputs(int[] stimuli) {
        return gatherColumns(inputs, stimuli);
    }

    /** Components x stimuli, scaled so that the first component has unit variance. */
    FloatMatrix getTargets(int[] stimuli) {
        return gatherColumns(targets, stimuli);
    }

    /** The sum of squares of all neuroids' responses, in the units of the targets. */
    double getSumOfSquares(int... stimuli) {
        double sum = 0;
        for (int stimulus : stimuli) {
            sum += sumsOfSquares[stimulus];
        }
        return sum;
    }

    /** The factor from a sum of squares in the units of the targets to a mean square of standardised neuroids. */
    double getErrorScale() {
        return errorScale;
    }

    private FloatMatrix gatherColumns(float[] values, int[] stimuli) {
        float[] selected = new float[componentCount * stimuli.length];
        for (int s = 0; s < stimuli.length; s++) {
            for (int c = 0; c < componentCount; c++) {
                selected[c * stimuli.length + s] = values[stimuli[s] * componentCount + c];
            }
        }
        return new FloatMatrix(selected, componentCount, stimuli.length, false);
    }

    /** Orthonormal rows whose span holds the first principal axes. */
    private static Matrix findSubspace(Matrix responses, int componentCount, RandomGenerator random) {
        Matrix projection = Matrix.zeros(componentCount + OVERSAMPLING_COUNT, responses.getRowCount());
        for (int i = 0; i < projection.getRowCount(); i++) {
            for (int s = 0; s < projection.getColumnCount(); s++) {
                projection.set(i, s, random.nextGaussian());
            }
        }
        Matrix axes = orthonormalize(multiply(projection, responses));
        for (int iteration = 0; iteration < POWER_ITERATION_COUNT; iteration++) {
            axes = orthonormalize(multiply(multiply(axes, responses.transpose()), responses));
        }
        return axes;
    }

    /** Multithreaded, because one region may be larger than all the others together. */
    private static Matrix multiply(Matrix left, Matrix right) {
        Matrix product = Matrix.zeros(left.getRowCount(), right.getColumnCount());
        TiledProducts.multiply(left, right, product);
        return product;
    }

    private static Matrix orthonormalize(Matrix rows) {
        SymmetricSolver.Eigendecomposition eigen = SymmetricSolver.decompose(rows.computeGram());
        double[] values = eigen.values();
        int from = values.length;
        while (from > 0 && values[from - 1] > RELATIVE_TOLERANCE * values[values.length - 1]) {
            from--;
            eigen.vectors().sliceRow(from).scale(1 / Math.sqrt(values[from]));
        }
        return eigen.vectors().sliceRows(from, values.length).multiply(rows);
    }
}
