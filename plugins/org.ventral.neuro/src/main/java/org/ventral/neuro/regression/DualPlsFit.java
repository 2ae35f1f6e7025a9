package org.ventral.neuro.regression;

import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.Matrix;

/**
 * One PLS fit, as the steps between the products that {@link DualPls} computes for a batch. Vectors are indexed by all
 * stimuli, and masked to the training set wherever they enter a product, so that the test set cannot leak. The first
 * score is the constant vector: deflating by it centres X and Y.
 */
final class DualPlsFit {
    /**
     * Rows of the batch's matrices: one for each fit.
     *
     * @param vector over stimuli: the operand of the kernel
     * @param product the kernel times {@code vector}
     * @param weights over targets: Y' times {@code vector}, and then the mixture of targets to predict
     * @param overlaps Y' times {@code product}
     */
    record FitBuffers(Matrix vector, Matrix product, Matrix weights, Matrix overlaps) {
        FitBuffers sliceRow(int fit) {
            return new FitBuffers(
                    vector.sliceRow(fit), product.sliceRow(fit), weights.sliceRow(fit), overlaps.sliceRow(fit));
        }
    }

    private final PlsTargets targets;
    private final Nipals nipals;
    private final Regression.Task task;
    private final int[] excluded;

    private final FitBuffers buffers;

    /** The scores of all stimuli, a component in each row. */
    private final Matrix scores;

    /** The scores with zeros outside the training set, which are orthonormal. */
    private final Matrix basis;

    private final Matrix coordinates;

    private int scoreCount;
    private double variance;
    private boolean isActive = true;

    /** {@code scope} owns this fit's matrices. */
    DualPlsFit(
            DualKernel kernel,
            PlsProducts products,
            Regression.Task task,
            int componentCount,
            FitBuffers buffers,
            MatrixScope scope) {
        targets = products.targets();
        int stimulusCount = kernel.getStimulusCount();
        this.task = task;
        this.buffers = buffers;
        excluded = task.split().getNonTrainingIndices(stimulusCount);
        nipals = Nipals.ofCovariances(
                targets, products.restrictCovariances(kernel, excluded, scope), componentCount, scope);
        scores = Matrix.zeros(componentCount + 1, stimulusCount);
        basis = Matrix.zeros(componentCount + 1, stimulusCount);
        coordinates = Matrix.zeros(1, componentCount + 1);

        appendScore(Matrix.filled(stimulusCount, 1), Math.sqrt(task.split().train().length));
    }

    /** False once the rank of the layer or of the responses is exhausted. */
    boolean canAddComponent() {
        return isActive;
    }

    /** Given Kt for the newest score t, stores t'Kt and orthogonalises Kt against the scores. */
    void computeScoreVariance() {
        variance = buffers.vector.dot(buffers.product);
        maskExcluded(orthogonalize(buffers.product));
    }

    /** Given q = Y't and g = Y'Kt, deflates the covariances by the newest score and finds the next mixture. */
    void deflateAndChooseMixture() {
        nipals.deflate(buffers.weights, buffers.overlaps, variance);
        isActive = nipals.findMixture(buffers.weights);
    }

    /** Given Yc, computes u: its residual after regression on the scores, at unit length. */
    void normalizeResidual() {
        double squaredNorm = buffers.vector.dot(buffers.vector);
        double residualSquaredNorm = maskExcluded(orthogonalize(buffers.vector)).dot(buffers.vector);
        isActive = residualSquaredNorm > 1e-20 * squaredNorm;
        buffers.vector.scale(isActive ? 1 / Math.sqrt(residualSquaredNorm) : 0);
    }

    /** Given Ku, appends the next score. */
    void addScore(double noiseFloor) {
        isActive = buffers.vector.dot(buffers.product) > noiseFloor;
        if (isActive) {
            // Twice, because one Gram-Schmidt pass loses orthogonality when the residual is small.
            Matrix score = orthogonalize(orthogonalize(buffers.product));
            appendScore(
                    score, Math.sqrt(maskExcluded(buffers.vector.assign(score)).dot(buffers.vector)));
        }
    }

    /** Passes the predictions to the task's sink. */
    Regression.Fit predict(MatrixEngine engine) {
        try (MatrixScope scope = new MatrixScope(engine)) {
            MatrixHandle loadings =
                    scope.multiply(basis.sliceRows(0, scoreCount).upload(scope), false, targets.getValues(), false);
            Matrix testScores = scores.sliceRows(0, scoreCount)
                    .transpose()
                    .selectRows(task.split().test());
            targets.predict(testScores.upload(scope), loadings, task, scope);
        }
        return Regression.Fit.ofComponents(scoreCount - 1);
    }

    private void appendScore(Matrix score, double trainingNorm) {
        scores.sliceRow(scoreCount).assign(score).scale(1 / trainingNorm);
        buffers.vector.assign(maskExcluded(basis.sliceRow(scoreCount).assign(scores.sliceRow(scoreCount))));
        scoreCount++;
    }

    /** Subtracts from {@code vector}, in place, its regression on the scores over the training stimuli. */
    private Matrix orthogonalize(Matrix vector) {
        Matrix explained = coordinates.sliceColumns(0, scoreCount);
        explained.setProduct(vector, basis.sliceRows(0, scoreCount).transpose());
        return vector.addProduct(-1, explained, scores.sliceRows(0, scoreCount));
    }

    private Matrix maskExcluded(Matrix vector) {
        for (int stimulus : excluded) {
            vector.set(0, stimulus, 0);
        }
        return vector;
    }
}
