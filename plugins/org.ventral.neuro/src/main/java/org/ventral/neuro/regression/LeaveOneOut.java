package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.Arrays;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.Blocks;
import org.ventral.neuro.linear.Matrix;

/**
 * The exact leave-one-out errors, in float64. The residual factors are smooth in the penalty, so a basis of a third as
 * many profiles spans them, and residuals are computed only for that basis.
 */
final class LeaveOneOut implements PenaltyErrors {
    private static final double PRECISION = 1e-10;
    private static final int NEUROID_BLOCK_SIZE = 8;

    private final TrainingSpectrum spectrum;

    /** Axes by profiles. */
    private final MatrixHandle profiles;

    /** Each penalty's residual factors as a column of coefficients of {@link #profiles}. */
    private final MatrixHandle mixtures;

    /** Stimuli by penalties. */
    private final MatrixHandle inflation;

    LeaveOneOut(TrainingSpectrum spectrum, double[] alphas) {
        this.spectrum = spectrum;
        Matrix residualFactors = spectrum.computeResidualFactors(alphas);
        inflation = spectrum.scope.allocate(spectrum.unspanned.length, alphas.length, FLOAT64);
        spectrum.computeInflation(
                residualFactors,
                (from, values, squaredAxes, blockScope) -> inflation
                        .sliceRows(from, from + squaredAxes.getColumnCount())
                        .upload(values));
        Matrix basis = Matrix.zeros(alphas.length, spectrum.variances.length);
        Matrix coefficients = Matrix.zeros(alphas.length, alphas.length);
        int rank = findProfiles(residualFactors, basis, coefficients);
        profiles = basis.sliceRows(0, rank).transpose().upload(spectrum.scope);
        mixtures = coefficients.sliceRows(0, rank).upload(spectrum.scope);
    }

    @Override
    public double[][] computeErrors(TrainingSpectrum.Projection block, int[] neuroids) {
        int rank = profiles.getColumnCount();
        MatrixHandle unspannedResiduals = block.scope().copy(block.responses(), FLOAT64);
        if (!spectrum.spansAll) {
            unspannedResiduals.multiply(-1, spectrum.axes, true, block.projections(), false, 1);
        }
        MatrixHandle ones = block.scope().createConstant(1, inflation.getColumnCount(), FLOAT64, 1);
        MatrixEngine engine = block.scope().getEngine();
        double[][] errors = new double[neuroids.length][];
        Blocks.forEach(neuroids.length, NEUROID_BLOCK_SIZE, engine.getConcurrency(), (from, to) -> {
            try (MatrixScope scope = new MatrixScope(engine)) {
                MatrixHandle scaled = scope.allocate(profiles.getRowCount(), (to - from) * rank, FLOAT64);
                for (int i = from; i < to; i++) {
                    sliceBand(scaled, i - from, rank)
                            .multiplyElements(profiles, sliceBand(block.projections(), neuroids[i], 1));
                }
                MatrixHandle profileResiduals = scope.multiply(spectrum.axes, true, scaled, false);
                MatrixHandle residuals = scope.allocate(inflation.getRowCount(), inflation.getColumnCount(), FLOAT64);
                for (int i = from; i < to; i++) {
                    residuals.multiply(1, sliceBand(profileResiduals, i - from, rank), false, mixtures, false, 0);
                    if (!spectrum.spansAll) {
                        residuals.multiply(1, sliceBand(unspannedResiduals, neuroids[i], 1), false, ones, false, 1);
                    }
                    residuals.multiplyElements(residuals, inflation);
                    errors[i] = residuals.sumColumnSquares();
                }
            }
        });
        return errors;
    }

    private static MatrixHandle sliceBand(MatrixHandle matrix, int index, int width) {
        return matrix.sliceColumns(index * width, (index + 1) * width);
    }

    /**
     * Pivoted Gram-Schmidt, on the row with the largest relative residual. Fills a row of {@code basis} and of {@code
     * coefficients} for each profile, and returns their count.
     */
    private static int findProfiles(Matrix residualFactors, Matrix basis, Matrix coefficients) {
        int penaltyCount = residualFactors.getRowCount();
        Matrix residuals = residualFactors.copy();
        double[] squaredNorms = computeSquaredNorms(residualFactors);
        int rank = 0;
        for (; rank < penaltyCount; rank++) {
            double[] remaining = computeSquaredNorms(residuals);
            int worst = 0;
            for (int i = 1; i < penaltyCount; i++) {
                worst = remaining[i] / squaredNorms[i] > remaining[worst] / squaredNorms[worst] ? i : worst;
            }
            if (remaining[worst] <= PRECISION * PRECISION * squaredNorms[worst]) {
                break;
            }
            Matrix profile =
                    basis.sliceRow(rank).assign(residuals.sliceRow(worst)).scale(1 / Math.sqrt(remaining[worst]));
            residuals.addProduct(
                    -1,
                    coefficients
                            .sliceRow(rank)
                            .setProduct(profile, residuals.transpose())
                            .transpose(),
                    profile);
        }
        return rank;
    }

    private static double[] computeSquaredNorms(Matrix rows) {
        double[] squaredNorms = new double[rows.getRowCount()];
        Arrays.setAll(squaredNorms, i -> rows.sliceRow(i).dot(rows.sliceRow(i)));
        return squaredNorms;
    }
}
