package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.split.Split;

/** A layer held as its Gram matrix, whose size does not depend on the number of features. */
final class DualKernel extends LinearKernel {
    DualKernel(MatrixScope scope, MatrixHandle gram) {
        super(scope, gram, computeTrace(gram));
    }

    @Override
    public LinearKernel select(int[] indices) {
        MatrixScope selectionScope = new MatrixScope(scope.getEngine());
        return new DualKernel(selectionScope, selectionScope.gather(values, indices, indices));
    }

    @Override
    NormalEquations createEquations(Split split, MatrixScope splitScope) {
        MatrixHandle train = splitScope.gather(values, split.train(), split.train());
        MatrixHandle test = splitScope.gather(values, split.test(), split.train());
        MatrixHandle mean = splitScope.computeMeanRow(train);
        centerProducts(train, mean, splitScope);
        centerProducts(test, mean, splitScope);
        return new NormalEquations(split, splitScope, train, test) {
            @Override
            LinearPredictor createPredictor(MatrixHandle readout) {
                return new LinearPredictor(readout, null, false);
            }

            @Override
            PrincipalAxes computeAxes(MatrixHandle eigenvectors, double[] eigenvalues) {
                return new PrincipalAxes(eigenvectors, eigenvalues, scope.multiply(test, false, eigenvectors, true));
            }
        };
    }

    /** Subtracts the training mean from both factors of each product, in place. */
    static void centerProducts(MatrixHandle products, MatrixHandle mean, MatrixScope scope) {
        MatrixHandle ones = scope.createConstant(1, mean.getColumnCount(), FLOAT64, 1);
        scope.addToRows(products, -1, mean);
        products.multiply(
                -1.0 / mean.getColumnCount(), scope.multiply(products, false, ones, true), false, ones, false, 1);
    }

    /** Downloads only the tiles on the diagonal. */
    static double computeTrace(MatrixHandle square) {
        int tileSize = 32;
        double trace = 0;
        for (int from = 0; from < square.getRowCount(); from += tileSize) {
            int to = Math.min(square.getRowCount(), from + tileSize);
            double[] tile = square.sliceRows(from, to).sliceColumns(from, to).download();
            for (int i = 0; i < tile.length; i += to - from + 1) {
                trace += tile[i];
            }
        }
        return trace;
    }
}
