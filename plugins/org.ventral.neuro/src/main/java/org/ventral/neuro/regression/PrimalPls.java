package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.List;
import java.util.function.Function;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.Matrix;

/** PLS for a narrow layer, from X'X and X'Y alone (Dayal and MacGregor, 1997). */
final class PrimalPls extends FactorizedRegression {
    private final int componentCount;
    private final Function<Task, PlsProducts> products;

    PrimalPls(int componentCount, Function<Task, PlsProducts> products) {
        this.componentCount = componentCount;
        this.products = products;
    }

    @Override
    Solver factorize(NormalEquations equations, double noiseFloor, List<Task> tasks) {
        return (task, progress) -> {
            try (MatrixScope scope = new MatrixScope(equations.scope.getEngine())) {
                return fit((PrimalKernel.PrimalEquations) equations, task, noiseFloor, scope);
            }
        };
    }

    /** A component in each row: scores are X times its direction, and X and Y load on those scores. */
    private Fit fit(PrimalKernel.PrimalEquations equations, Task task, double noiseFloor, MatrixScope scope) {
        PlsTargets targets = products.apply(task).targets();
        MatrixHandle cross = scope.copy(products.apply(task).cross(), FLOAT64);
        MatrixHandle targetMean = equations.restrictCrossProduct(cross, targets.getValues(), scope);
        int featureCount = cross.getRowCount();
        int targetCount = cross.getColumnCount();
        Nipals nipals = Nipals.ofCrossProduct(targets, cross, componentCount, scope);
        Matrix directions = Matrix.zeros(componentCount, featureCount);
        Matrix xLoadings = Matrix.zeros(componentCount, featureCount);
        Matrix yLoadings = Matrix.zeros(componentCount + 1, targetCount);
        Matrix mixture = Matrix.zeros(1, targetCount);
        MatrixHandle gramProduct = scope.allocate(1, featureCount, FLOAT64);
        int fittedCount = 0;
        while (fittedCount < componentCount && nipals.findMixture(mixture)) {
            Matrix previousXLoadings = xLoadings.sliceRows(0, fittedCount);
            Matrix direction =
                    directions.sliceRow(fittedCount).assign(scope.multiply(mixture.upload(scope), false, cross, true));
            subtractProjections(direction, mixture, yLoadings.sliceRows(0, fittedCount), previousXLoadings);
            double squaredNorm = direction.dot(direction);
            subtractProjections(direction, direction, previousXLoadings, directions.sliceRows(0, fittedCount));
            gramProduct.multiplySymmetric(direction.upload(scope), equations.gram);
            Matrix xLoading = xLoadings.sliceRow(fittedCount).assign(gramProduct);
            double variance = xLoading.dot(direction);
            if (variance <= noiseFloor * Math.max(squaredNorm, direction.dot(direction))) {
                break;
            }
            direction.scale(1 / Math.sqrt(variance));
            xLoading.scale(1 / Math.sqrt(variance));
            Matrix yLoading = yLoadings
                    .sliceRow(fittedCount)
                    .assign(scope.multiply(direction.upload(scope), false, cross, false));
            fittedCount++;
            Matrix overlaps = mixture.assign(scope.multiply(xLoading.upload(scope), false, cross, false));
            subtractProjections(
                    overlaps, xLoading, xLoadings.sliceRows(0, fittedCount), yLoadings.sliceRows(0, fittedCount));
            nipals.deflate(yLoading, overlaps, xLoading.dot(xLoading));
        }
        // The intercept is a last component, with a constant score.
        yLoadings.sliceRow(fittedCount).assign(targetMean);
        MatrixHandle scores = scope.createConstant(equations.test.getRowCount(), fittedCount + 1, FLOAT64, 1);
        scores.sliceColumns(0, fittedCount)
                .multiply(
                        1,
                        equations.test,
                        false,
                        directions.sliceRows(0, fittedCount).upload(scope),
                        true,
                        0);
        targets.predict(scores, yLoadings.sliceRows(0, fittedCount + 1).upload(scope), task, scope);
        return Fit.ofComponents(fittedCount);
    }

    /** Computes {@code target -= (vector * coefficientRows') * basisRows}. */
    private static void subtractProjections(Matrix target, Matrix vector, Matrix coefficientRows, Matrix basisRows) {
        target.addProduct(-1, vector.multiply(coefficientRows.transpose()), basisRows);
    }
}
