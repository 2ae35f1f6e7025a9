package org.ventral.neuro.regression;

/** A cross-validated error of ridge for each of several penalties. */
interface PenaltyErrors {
    /** The summed squared errors, by each of {@code neuroids}, which are indices in the block, and by penalty. */
    double[][] computeErrors(TrainingSpectrum.Projection block, int[] neuroids);
}
