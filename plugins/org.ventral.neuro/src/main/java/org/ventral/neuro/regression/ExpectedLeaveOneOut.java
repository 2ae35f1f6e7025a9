package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.Arrays;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.neuro.linear.Matrix;

/**
 * Generalised cross-validation that keeps each stimulus's own leverage. The leave-one-out error is a quadratic form in a
 * neuroid's projections p on the axes, and this is its diagonal: {@code sum over axes of p² f² w}, where f is the
 * residual factor and w the sum over stimuli of (axis times inflation)². Under ridge's Gaussian prior the projections
 * are independent, so the omitted terms have a mean of zero.
 */
final class ExpectedLeaveOneOut implements PenaltyErrors {
    private final TrainingSpectrum spectrum;

    /** f² w, by penalty and axis. */
    private final MatrixHandle weights;

    /** The same for the residual outside the axes, by penalty. */
    private final double[] unspannedWeights;

    ExpectedLeaveOneOut(TrainingSpectrum spectrum, double[] alphas) {
        this.spectrum = spectrum;
        Matrix residualFactors = spectrum.computeResidualFactors(alphas);
        MatrixHandle sums = spectrum.scope.allocate(alphas.length, spectrum.variances.length, FLOAT64);
        unspannedWeights = new double[alphas.length];
        double unspannedRank = Arrays.stream(spectrum.unspanned).sum();
        spectrum.computeInflation(residualFactors, (from, inflation, squaredAxes, blockScope) -> {
            int count = squaredAxes.getColumnCount();
            for (int i = 0, index = 0; i < count; i++) {
                double share = spectrum.spansAll ? 0 : Math.max(0, spectrum.unspanned[from + i]) / unspannedRank;
                for (int penalty = 0; penalty < alphas.length; penalty++, index++) {
                    inflation[index] *= inflation[index];
                    unspannedWeights[penalty] += share * inflation[index];
                }
            }
            sums.multiply(1, blockScope.upload(count, alphas.length, FLOAT64, inflation), true, squaredAxes, true, 1);
        });
        MatrixHandle factors = residualFactors.upload(spectrum.scope);
        factors.multiplyElements(factors, factors);
        sums.multiplyElements(sums, factors);
        weights = spectrum.scope.convert(sums, spectrum.axes.getPrecision());
    }

    @Override
    public double[][] computeErrors(TrainingSpectrum.Projection block, int[] neuroids) {
        MatrixHandle projections = block.projections();
        int penaltyCount = unspannedWeights.length;
        double[] unspannedSquares = new double[neuroids.length];
        if (!spectrum.spansAll) {
            double[] total = block.responses().sumColumnSquares();
            double[] spanned = projections.sumColumnSquares();
            Arrays.setAll(unspannedSquares, i -> Math.max(0, total[neuroids[i]] - spanned[neuroids[i]]));
        }
        MatrixHandle squares = block.scope()
                .allocate(projections.getRowCount(), projections.getColumnCount(), projections.getPrecision());
        squares.multiplyElements(projections, projections);
        double[] spannedErrors =
                block.scope().multiply(squares, true, weights, true).download();
        squares.close();
        double[][] errors = new double[neuroids.length][penaltyCount];
        for (int i = 0; i < neuroids.length; i++) {
            for (int penalty = 0; penalty < penaltyCount; penalty++) {
                errors[i][penalty] = spannedErrors[neuroids[i] * penaltyCount + penalty]
                        + unspannedSquares[i] * unspannedWeights[penalty];
            }
        }
        return errors;
    }
}
