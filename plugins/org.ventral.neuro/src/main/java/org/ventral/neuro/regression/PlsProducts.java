package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.Blocks;

/**
 * The products of a layer and a region over all stimuli, from which each split subtracts the rows that it excludes.
 *
 * @param cross X'Y in the primal form, KY in the dual
 * @param covariances the lower triangle of Y'KY in the dual form; empty in the primal
 */
record PlsProducts(PlsTargets targets, MatrixHandle cross, MatrixHandle covariances) {
    private static final int BAND_SIZE = 256;

    static PlsProducts of(LinearKernel kernel, PlsTargets targets, MatrixScope scope) {
        MatrixHandle values = targets.getValues();
        MatrixHandle cross = scope.multiply(kernel.values, true, values, false);
        int width = kernel instanceof DualKernel ? values.getColumnCount() : 0;
        MatrixHandle covariances = scope.allocate(width, width, FLOAT64);
        Blocks.forEach(
                width,
                BAND_SIZE,
                (from, to) -> covariances
                        .sliceRows(from, to)
                        .sliceColumns(0, to)
                        .multiply(1, values.sliceColumns(from, to), true, cross.sliceColumns(0, to), false, 0));
        return new PlsProducts(targets, cross, covariances);
    }

    /** The lower triangle of Y'KY without the {@code excluded} stimuli, allocated in {@code scope}. */
    MatrixHandle restrictCovariances(DualKernel kernel, int[] excluded, MatrixScope scope) {
        MatrixHandle restricted = scope.copy(covariances, FLOAT64);
        try (MatrixScope temporary = new MatrixScope(scope.getEngine())) {
            // With E the excluded rows, (Y - E)'K(Y - E) = Y'KY - E'H - H'E, where H = KY - KE / 2.
            MatrixHandle excludedValues = temporary.gatherRows(targets.getValues(), excluded);
            MatrixHandle half = temporary.gatherRows(cross, excluded);
            half.multiply(-0.5, temporary.gather(kernel.values, excluded, excluded), false, excludedValues, false, 1);
            restricted.addSymmetricProduct(-1, excludedValues, half);
        }
        return restricted;
    }
}
