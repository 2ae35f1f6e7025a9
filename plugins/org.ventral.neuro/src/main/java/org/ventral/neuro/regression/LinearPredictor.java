package org.ventral.neuro.regression;

import org.jspecify.annotations.Nullable;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;

/**
 * Predicts {@code readout op(projection) Y} from centred responses Y, the same way for every neuroid.
 *
 * @param projection null for the identity
 */
record LinearPredictor(MatrixHandle readout, @Nullable MatrixHandle projection, boolean transposeProjection) {
    /** @param stimuli those of the rows of Y */
    void predict(Regression.Task task, int[] stimuli, MatrixEngine engine, Progress progress) {
        try (MatrixScope scope = new MatrixScope(engine)) {
            LinearPredictor predictor = mergeIfFaster(task.responses().getFeatureCount(), stimuli.length, scope);
            TargetBlock.forEach(
                    task.responses(),
                    stimuli,
                    engine,
                    readout.getPrecision(),
                    progress,
                    block -> block.emit(predictor.apply(block), task.sink()));
        }
    }

    private MatrixHandle apply(TargetBlock block) {
        MatrixHandle projected = projection == null
                ? block.centered()
                : block.scope().multiply(projection, transposeProjection, block.centered(), false);
        return block.scope().multiply(readout, false, projected, false);
    }

    private LinearPredictor mergeIfFaster(double neuroidCount, double stimulusCount, MatrixScope scope) {
        double testCount = readout.getRowCount();
        double rank = readout.getColumnCount();
        boolean isFaster =
                testCount * stimulusCount * (rank + neuroidCount) < rank * neuroidCount * (stimulusCount + testCount);
        return projection != null && isFaster
                ? new LinearPredictor(scope.multiply(readout, false, projection, transposeProjection), null, false)
                : this;
    }
}
