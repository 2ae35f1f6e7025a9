package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.Matrix;

/**
 * NIPALS's inner loop, with scikit-learn's start and stopping rule. It runs on M = Y'XX'Y, which is only neuroids by
 * neuroids: the weights over features are X'Yc for some mixture c of the targets, so their squared length is c'Mc, and
 * the squared distance between two of unit length is 2 - 2 c'Md. Deflation is kept as a low-rank correction of M.
 */
final class Nipals {
    private final PlsTargets targets;

    /** Overwrites its second argument with the first times M. */
    private final BiConsumer<MatrixHandle, MatrixHandle> covariances;

    private final MatrixHandle operand;
    private final MatrixHandle product;

    /** Deflation subtracts L'H + H'L from M. These are L and H, with a row for each score. */
    private final Matrix loadingRows;

    private final Matrix overlapRows;
    private final Matrix vector;
    private final Matrix result;
    private final Matrix coefficients;
    private int scoreCount;
    private double trace;

    private Nipals(
            PlsTargets targets,
            BiConsumer<MatrixHandle, MatrixHandle> covariances,
            double trace,
            int componentCount,
            MatrixScope scope) {
        this.targets = targets;
        this.covariances = covariances;
        this.trace = trace;
        int size = targets.getValues().getColumnCount();
        operand = scope.allocate(1, size, FLOAT64);
        product = scope.allocate(1, size, FLOAT64);
        loadingRows = Matrix.zeros(componentCount, size);
        overlapRows = Matrix.zeros(componentCount, size);
        vector = Matrix.zeros(1, size);
        result = Matrix.zeros(1, size);
        coefficients = Matrix.zeros(1, componentCount);
    }

    /** From the lower triangle of M. */
    static Nipals ofCovariances(PlsTargets targets, MatrixHandle covariances, int componentCount, MatrixScope scope) {
        return new Nipals(
                targets,
                (operand, product) -> product.multiplySymmetric(operand, covariances),
                DualKernel.computeTrace(covariances),
                componentCount,
                scope);
    }

    /** From X'Y. M is not formed if two products with X'Y read less memory than one with M. */
    static Nipals ofCrossProduct(PlsTargets targets, MatrixHandle cross, int componentCount, MatrixScope scope) {
        int size = cross.getColumnCount();
        if (4 * cross.getRowCount() > size) {
            MatrixHandle covariances = scope.allocate(size, size, FLOAT64);
            covariances.addGram(1, cross, true);
            return ofCovariances(targets, covariances, componentCount, scope);
        }
        MatrixHandle weights = scope.allocate(1, cross.getRowCount(), FLOAT64);
        return new Nipals(
                targets,
                (operand, product) -> {
                    weights.multiply(1, operand, false, cross, true, 0);
                    product.multiply(1, weights, false, cross, false, 0);
                },
                Arrays.stream(cross.sumColumnSquares()).sum(),
                componentCount,
                scope);
    }

    /** Overwrites {@code mixture} with the next component's c. Returns false if no neuroid has covariance left. */
    boolean findMixture(Matrix mixture) {
        for (int neuroid = 0; neuroid < targets.getNeuroidCount() && operand.getColumnCount() > 0; neuroid++) {
            double[] start = targets.getMixture(neuroid);
            double[] startProduct = multiplyByCovariances(start);
            if (PowerIteration.dot(start, startProduct) > 1e-12 * Math.abs(trace)) {
                mixture.setRow(0, PowerIteration.iterate(this::multiplyByCovariances, start, startProduct));
                return true;
            }
        }
        return false;
    }

    /**
     * Deflates M by a score t of unit length.
     *
     * @param loadings Y't
     * @param overlaps Y'XX't, with Y already deflated by t
     * @param variance t'XX't
     */
    void deflate(Matrix loadings, Matrix overlaps, double variance) {
        loadingRows.sliceRow(scoreCount).assign(loadings);
        trace -= 2
                * overlapRows
                        .sliceRow(scoreCount)
                        .assign(overlaps)
                        .add(variance / 2, loadings)
                        .dot(loadings);
        scoreCount++;
    }

    private double[] multiplyByCovariances(double[] mixture) {
        operand.upload(mixture);
        covariances.accept(operand, product);
        vector.setRow(0, mixture);
        result.assign(product);
        Matrix loadings = loadingRows.sliceRows(0, scoreCount);
        Matrix overlaps = overlapRows.sliceRows(0, scoreCount);
        Matrix used = coefficients.sliceColumns(0, scoreCount);
        result.addProduct(-1, used.setProduct(vector, loadings.transpose()), overlaps);
        result.addProduct(-1, used.setProduct(vector, overlaps.transpose()), loadings);
        return result.getRow(0);
    }
}
