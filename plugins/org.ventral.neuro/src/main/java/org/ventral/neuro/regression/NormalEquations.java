package org.ventral.neuro.regression;

import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.split.Split;

/**
 * One split's least-squares problem in its kernel's form, centred on the training stimuli. Ridge predicts {@code test
 * (gram + alpha I)^-1} times X'Y in the primal form and times Y in the dual, plus the training mean.
 */
abstract class NormalEquations {
    /**
     * The principal axes of the training set. Ridge predicts {@code readout diag(1 / (variances + alpha)) axes Y}.
     *
     * @param axes orthonormal rows over the training stimuli
     * @param variances along each axis, ascending
     * @param readout test stimuli by axes
     */
    record PrincipalAxes(MatrixHandle axes, double[] variances, MatrixHandle readout) {}

    final Split split;

    /** Owns the matrices of this split. */
    final MatrixScope scope;

    /** X'X in the primal form, XX' in the dual. Only the lower triangle is valid, and a factorisation overwrites it. */
    final MatrixHandle gram;

    /** The test stimuli's features in the primal form, their products with X in the dual. */
    final MatrixHandle test;

    NormalEquations(Split split, MatrixScope scope, MatrixHandle gram, MatrixHandle test) {
        this.split = split;
        this.scope = scope;
        this.gram = gram;
        this.test = test;
    }

    /** Applies {@code readout} to X'Y in the primal form, and to Y in the dual. */
    abstract LinearPredictor createPredictor(MatrixHandle readout);

    /** From some eigenvectors of {@link #gram}, which it may overwrite. */
    abstract PrincipalAxes computeAxes(MatrixHandle eigenvectors, double[] eigenvalues);
}
