package org.ventral.neuro.regression;

import static org.ventral.core.matrix.Precision.FLOAT64;

import java.util.Arrays;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.Blocks;
import org.ventral.neuro.split.Split;

/**
 * A layer with fewer features than stimuli, stored as X. X'X is summed once over all stimuli, and each split subtracts
 * the rows that it excludes.
 */
final class PrimalKernel extends LinearKernel {
    private static final int STIMULUS_BLOCK_SIZE = 4096;

    private final MatrixHandle mean;
    private final MatrixHandle scatter;

    /** The equations of one split, with the terms by which they differ from those of all stimuli. */
    final class PrimalEquations extends NormalEquations {
        private final int[] excluded;
        private final MatrixHandle excludedFeatures;
        private final MatrixHandle trainingMean;

        private PrimalEquations(Split split, MatrixScope splitScope) {
            super(split, splitScope, splitScope.copy(scatter, FLOAT64), splitScope.gatherRows(values, split.test()));
            int trainingCount = split.train().length;
            excluded = split.getNonTrainingIndices(getStimulusCount());
            excludedFeatures = scope.gatherRows(values, excluded);
            trainingMean = scope.copy(mean, FLOAT64);
            trainingMean.multiply(
                    -1.0 / trainingCount,
                    scope.createConstant(1, excluded.length, FLOAT64, 1),
                    false,
                    excludedFeatures,
                    false,
                    (double) getStimulusCount() / trainingCount);
            gram.addGram(-1, excludedFeatures, true);
            gram.addGram(-trainingCount, trainingMean, true);
            scope.addToRows(test, -1, trainingMean);
        }

        /**
         * Converts X'Y over all stimuli to that of the centred training set, in place.
         *
         * @param targets Y, centred over all stimuli
         * @return the training mean of Y, allocated in {@code fitScope}
         */
        MatrixHandle restrictCrossProduct(MatrixHandle crossProduct, MatrixHandle targets, MatrixScope fitScope) {
            int trainingCount = split.train().length;
            MatrixHandle excludedTargets = fitScope.gatherRows(targets, excluded);
            MatrixHandle targetMean = fitScope.multiply(
                    fitScope.createConstant(1, excluded.length, FLOAT64, -1.0 / trainingCount),
                    false,
                    excludedTargets,
                    false);
            crossProduct.multiply(-1, excludedFeatures, true, excludedTargets, false, 1);
            crossProduct.multiply(-trainingCount, trainingMean, true, targetMean, false, 1);
            return targetMean;
        }

        @Override
        LinearPredictor createPredictor(MatrixHandle readout) {
            return new LinearPredictor(readout, gatherCentered(split.train(), scope), true);
        }

        @Override
        PrincipalAxes computeAxes(MatrixHandle eigenvectors, double[] eigenvalues) {
            int rank = eigenvalues.length;
            MatrixHandle readout = scope.multiply(test, false, eigenvectors, true);
            double[] norms = Arrays.stream(eigenvalues).map(Math::sqrt).toArray();
            readout.multiplyElements(readout, scope.upload(1, rank, FLOAT64, norms));
            eigenvectors.divideByOuterSum(norms, new double[eigenvectors.getColumnCount()]);
            MatrixHandle axes = scope.allocate(rank, split.train().length, FLOAT64);
            Blocks.forEach(split.train().length, STIMULUS_BLOCK_SIZE, 1, (from, to) -> {
                try (MatrixScope blockScope = new MatrixScope(scope.getEngine())) {
                    MatrixHandle block = gatherCentered(Arrays.copyOfRange(split.train(), from, to), blockScope);
                    axes.sliceColumns(from, to).multiply(1, eigenvectors, false, block, true, 0);
                }
            });
            return new PrincipalAxes(axes, eigenvalues, readout);
        }

        private MatrixHandle gatherCentered(int[] stimuli, MatrixScope owner) {
            MatrixHandle rows = owner.gatherRows(values, stimuli);
            owner.addToRows(rows, -1, trainingMean);
            return rows;
        }
    }

    PrimalKernel(MatrixScope scope, MatrixHandle features) {
        super(scope, features, Arrays.stream(features.sumColumnSquares()).sum());
        mean = scope.computeMeanRow(features);
        scatter = scope.allocate(features.getColumnCount(), features.getColumnCount(), FLOAT64);
        scatter.addGram(1, features, true);
    }

    @Override
    public LinearKernel select(int[] indices) {
        MatrixScope selectionScope = new MatrixScope(scope.getEngine());
        return new PrimalKernel(selectionScope, selectionScope.gatherRows(values, indices));
    }

    @Override
    PrimalEquations createEquations(Split split, MatrixScope splitScope) {
        return new PrimalEquations(split, splitScope);
    }
}
