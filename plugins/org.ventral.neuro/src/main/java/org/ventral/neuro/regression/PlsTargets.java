package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.Blocks;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.linear.Matrix;

/**
 * One region's responses, prepared once for all splits. PLS is invariant to a rotation of the neuroids, so where they
 * outnumber the stimuli it runs on their principal components, of which there are only as many as stimuli.
 */
final class PlsTargets {
    private static final int TRANSPOSED_ROW_COUNT = 64;

    private final FeatureSource responses;
    private final MatrixEngine engine;
    private final int[] stimuli;
    private final MatrixHandle values;

    /** The responses if they are not rotated. */
    private final @Nullable TargetBlock unrotated;

    /** The variance of each principal component; empty without a rotation. */
    private final double[] variances;

    private final double[] firstMixture;

    PlsTargets(FeatureSource responses, MatrixScope scope, Progress progress) {
        this.responses = responses;
        engine = scope.getEngine();
        stimuli = IntStream.range(0, responses.getStimulusCount()).toArray();
        if (responses.getFeatureCount() <= stimuli.length) {
            // A large baseline would cause cancellation when each fit subtracts its training mean.
            unrotated = TargetBlock.upload(responses, stimuli, 0, responses.getFeatureCount(), scope, FLOAT64);
            values = unrotated.centered();
            variances = new double[0];
        } else {
            unrotated = null;
            try (MatrixScope temporary = new MatrixScope(engine)) {
                MatrixHandle vectors = responses.computeGram(temporary, progress);
                DualKernel.centerProducts(vectors, temporary.computeMeanRow(vectors), temporary);
                double[] eigenvalues = vectors.decomposeSymmetric();
                double noiseFloor = 1e-14 * eigenvalues[stimuli.length - 1];
                variances = Arrays.stream(eigenvalues)
                        .filter(value -> value > noiseFloor)
                        .toArray();
                values = scope.allocate(stimuli.length, variances.length, FLOAT64);
                transposeAndScale(vectors.sliceRows(stimuli.length - variances.length, stimuli.length));
            }
        }
        firstMixture = computeMixture(0);
    }

    /** The number of columns of {@link #getValues} for {@code responses}, at most. */
    static int getWidth(FeatureSource responses) {
        return Math.min(responses.getFeatureCount(), responses.getStimulusCount());
    }

    /** Y: stimuli by targets, centred. */
    MatrixHandle getValues() {
        return values;
    }

    int getNeuroidCount() {
        return responses.getFeatureCount();
    }

    /** The mixture of targets that equals {@code neuroid}, which must not be modified. */
    double[] getMixture(int neuroid) {
        return neuroid == 0 ? firstMixture : computeMixture(neuroid);
    }

    /**
     * Passes the predictions of the neuroids to the sink of {@code task}.
     *
     * @param testScores test stimuli by components, including a constant one
     * @param loadings components by targets; overwritten
     */
    void predict(MatrixHandle testScores, MatrixHandle loadings, Regression.Task task, MatrixScope scope) {
        if (unrotated != null) {
            unrotated.emit(scope.multiply(testScores, false, loadings, false), task.sink());
        } else {
            loadings.divideByOuterSum(new double[loadings.getRowCount()], variances);
            new LinearPredictor(testScores, scope.multiply(loadings, false, values, true), false)
                    .predict(task, stimuli, engine, Progress.NONE);
        }
    }

    /** Fills {@link #values} with the principal components, from unit eigenvectors in rows. */
    private void transposeAndScale(MatrixHandle eigenvectors) {
        Blocks.forEach(variances.length, TRANSPOSED_ROW_COUNT, (from, to) -> {
            try (MatrixScope blockScope = new MatrixScope(engine)) {
                Matrix norms = Matrix.zeros(to - from, to - from);
                IntStream.range(from, to).forEach(i -> norms.set(i - from, i - from, Math.sqrt(variances[i])));
                values.sliceColumns(from, to)
                        .multiply(1, eigenvectors.sliceRows(from, to), true, norms.upload(blockScope), false, 0);
            }
        });
    }

    private double[] computeMixture(int neuroid) {
        if (unrotated != null) {
            double[] mixture = new double[values.getColumnCount()];
            mixture[neuroid] = 1;
            return mixture;
        }
        try (MatrixScope scope = new MatrixScope(engine)) {
            MatrixHandle column = TargetBlock.upload(responses, stimuli, neuroid, neuroid + 1, scope, FLOAT64)
                    .centered();
            MatrixHandle mixture = scope.multiply(column, true, values, false);
            mixture.divideByOuterSum(new double[1], variances);
            return mixture.download();
        }
    }
}
