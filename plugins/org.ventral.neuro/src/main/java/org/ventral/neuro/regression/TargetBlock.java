package org.ventral.neuro.regression;

import java.util.Arrays;
import java.util.function.Consumer;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.core.matrix.Precision;
import org.ventral.neuro.linear.Blocks;
import org.ventral.neuro.linear.FeatureSource;

/**
 * The responses of consecutive neuroids on the engine. No solver holds more than a few blocks, or any coefficients.
 *
 * @param scope closed after the block is processed
 * @param centered stimuli by neuroids
 * @param mean the row that was subtracted
 */
record TargetBlock(MatrixScope scope, int firstNeuroid, MatrixHandle centered, MatrixHandle mean) {
    /** Limits the arrays that a sink receives, so that they stay in the CPU cache. */
    private static final int MAX_EMITTED_VALUE_COUNT = 65_536;

    private static final int MIN_EMITTED_WIDTH = 64;

    /** Processes the responses to {@code stimuli} in blocks, several at a time. */
    static void forEach(
            FeatureSource responses,
            int[] stimuli,
            MatrixEngine engine,
            Precision precision,
            Progress progress,
            Consumer<TargetBlock> action) {
        int neuroidCount = responses.getFeatureCount();
        Blocks.forEach(neuroidCount, engine.getBlockSize(), engine.getConcurrency(), (from, to) -> {
            progress.report((double) from / neuroidCount, "fitting");
            try (MatrixScope scope = new MatrixScope(engine)) {
                action.accept(upload(responses, stimuli, from, to, scope, precision));
            }
        });
    }

    static TargetBlock upload(
            FeatureSource responses, int[] stimuli, int from, int to, MatrixScope scope, Precision precision) {
        MatrixHandle values = scope.allocate(stimuli.length, to - from, precision);
        responses.uploadBlock(values, stimuli, from);
        MatrixHandle mean = scope.computeMeanRow(values);
        scope.addToRows(values, -1, mean);
        return new TargetBlock(scope, from, values, mean);
    }

    int getWidth() {
        return centered.getColumnCount();
    }

    /** Passes {@code predicted}, which is test stimuli by this block's neuroids, plus the mean to {@code sink}. */
    void emit(MatrixHandle predicted, Regression.PredictionSink sink) {
        double[] intercepts = mean.download();
        int testCount = predicted.getRowCount();
        Blocks.forEach(getWidth(), Math.max(MIN_EMITTED_WIDTH, MAX_EMITTED_VALUE_COUNT / testCount), (from, to) -> {
            double[] values = predicted.sliceColumns(from, to).download();
            double[][] rows = new double[testCount][];
            for (int i = 0; i < testCount; i++) {
                rows[i] = Arrays.copyOfRange(values, i * (to - from), (i + 1) * (to - from));
                for (int j = 0; j < to - from; j++) {
                    rows[i][j] += intercepts[from + j];
                }
            }
            sink.accept(firstNeuroid + from, rows);
        });
    }
}
