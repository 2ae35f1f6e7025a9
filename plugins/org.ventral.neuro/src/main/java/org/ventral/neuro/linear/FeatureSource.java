package org.ventral.neuro.linear;

import java.util.Arrays;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.core.matrix.Precision;

/**
 * A vector for each stimulus: a layer's activations or a region's responses. It may be stored on disk, so it is read in
 * blocks of features.
 */
public abstract class FeatureSource {
    private static final int FEATURE_BLOCK_SIZE = 1024;
    private static final int MODE_SAMPLE_COUNT = 21;
    private static final int STIMULI_PER_TASK = 64;

    private final int stimulusCount;
    private final int featureCount;

    protected FeatureSource(int stimulusCount, int featureCount) {
        this.stimulusCount = stimulusCount;
        this.featureCount = featureCount;
    }

    public final int getStimulusCount() {
        return stimulusCount;
    }

    public final int getFeatureCount() {
        return featureCount;
    }

    /** Fills {@code destination} with the features of {@code stimulus} from {@code offset} on. Called concurrently. */
    protected abstract void readFeatures(int stimulus, int offset, float[] destination);

    /** As {@link #readFeatures}, for a source that may hold float64 values. */
    protected void readDoubles(int stimulus, int offset, double[] destination) {
        float[] floats = new float[destination.length];
        readFeatures(stimulus, offset, floats);
        convert(floats, destination, floats.length);
    }

    /** A view of a matrix with a row for each stimulus. */
    public static FeatureSource of(Matrix matrix) {
        return new FeatureSource(matrix.getRowCount(), matrix.getColumnCount()) {
            @Override
            protected void readFeatures(int stimulus, int offset, float[] destination) {
                convert(readRange(stimulus, offset, offset + destination.length), destination, destination.length);
            }

            @Override
            protected void readDoubles(int stimulus, int offset, double[] destination) {
                for (int j = 0; j < destination.length; j++) {
                    destination[j] = matrix.get(stimulus, offset + j);
                }
            }
        };
    }

    /** A view of {@code stimuli}, in that order, and of the ascending {@code features}. */
    public final FeatureSource select(int[] stimuli, int[] features) {
        return new FeatureSelection(this, stimuli, features);
    }

    /** A row for each of {@code stimuli}, of the features from {@code from}, inclusive, to {@code to}, exclusive. */
    public final double[][] readBlock(int[] stimuli, int from, int to) {
        double[][] rows = new double[stimuli.length][];
        Arrays.setAll(rows, i -> readRange(stimuli[i], from, to));
        return rows;
    }

    /** The features of one stimulus from {@code from}, inclusive, to {@code to}, exclusive. */
    public final double[] readRange(int stimulus, int from, int to) {
        double[] values = new double[to - from];
        readDoubles(stimulus, from, values);
        return values;
    }

    /** Overwrites {@code block} with a row for each of {@code stimuli}, of the features from {@code offset} on. */
    public final void uploadBlock(MatrixHandle block, int[] stimuli, int offset) {
        int width = block.getColumnCount();
        Blocks.forEach(stimuli.length, STIMULI_PER_TASK, (from, to) -> {
            if (block.getPrecision() == Precision.FLOAT32) {
                float[] row = new float[width];
                float[] values = new float[(to - from) * width];
                for (int i = from; i < to; i++) {
                    readFeatures(stimuli[i], offset, row);
                    System.arraycopy(row, 0, values, (i - from) * width, width);
                }
                block.sliceRows(from, to).upload(values);
            } else {
                double[] row = new double[width];
                double[] values = new double[(to - from) * width];
                for (int i = from; i < to; i++) {
                    readDoubles(stimuli[i], offset, row);
                    System.arraycopy(row, 0, values, (i - from) * width, width);
                }
                block.sliceRows(from, to).upload(values);
            }
        });
    }

    /**
     * Overwrites {@code block} with a row for each stimulus, of the features from {@code offset} on, each minus its most
     * frequent value. That makes a constant feature exactly zero and a rarely active one sparse, and avoids cancellation
     * from large offsets.
     */
    public final void uploadShiftedBlock(MatrixHandle block, int offset) {
        int width = block.getColumnCount();
        double[] origin = estimateModes(offset, offset + width);
        Blocks.forEach(stimulusCount, STIMULI_PER_TASK, (from, to) -> {
            double[] row = new double[width];
            double[] values = new double[(to - from) * width];
            for (int i = from; i < to; i++) {
                readDoubles(i, offset, row);
                for (int j = 0; j < width; j++) {
                    row[j] -= origin[j];
                }
                System.arraycopy(row, 0, values, (i - from) * width, width);
            }
            block.sliceRows(from, to).upload(values);
        });
    }

    /** The float64 Gram matrix of the stimuli about an arbitrary origin. One block of features is in memory at a time. */
    public final MatrixHandle computeGram(MatrixScope scope, Progress progress) {
        MatrixHandle gram = scope.allocate(stimulusCount, stimulusCount, Precision.FLOAT64);
        int blockSize = Math.min(featureCount, 2 * scope.getEngine().getBlockSize());
        try (MatrixHandle buffer = scope.allocate(stimulusCount, blockSize, Precision.FLOAT64)) {
            for (int offset = 0; offset < featureCount; offset += blockSize) {
                progress.report((double) offset / featureCount, "computing the Gram matrix");
                MatrixHandle block = buffer.sliceColumns(0, Math.min(blockSize, featureCount - offset));
                uploadShiftedBlock(block, offset);
                gram.addGram(1, block, false);
            }
        }
        gram.mirrorLower();
        return gram;
    }

    public static void convert(float[] source, double[] destination, int count) {
        for (int j = 0; j < count; j++) {
            destination[j] = source[j];
        }
    }

    public static void convert(double[] source, float[] destination, int count) {
        for (int j = 0; j < count; j++) {
            destination[j] = (float) source[j];
        }
    }

    /** All the features of one stimulus. */
    public final float[] readVector(int stimulus) {
        float[] vector = new float[featureCount];
        readFeatures(stimulus, 0, vector);
        return vector;
    }

    /** A row for each stimulus, minus {@code origin}. */
    public final Matrix readMatrix(float[] origin) {
        checkMemoryLimit(featureCount);
        Matrix matrix = Matrix.zeros(stimulusCount, featureCount);
        loadBlock(matrix, 0, origin);
        return matrix;
    }

    /** The Gram matrix of the stimuli, each minus {@code origin}. Only one block of features is in memory at a time. */
    public final Matrix computeGram(float[] origin, Progress progress) {
        checkMemoryLimit(stimulusCount);
        Matrix gram = Matrix.zeros(stimulusCount, stimulusCount);
        Matrix buffer = Matrix.zeros(stimulusCount, Math.min(featureCount, FEATURE_BLOCK_SIZE));

        for (int offset = 0; offset < featureCount; offset += FEATURE_BLOCK_SIZE) {
            progress.report((double) offset / featureCount, "computing the Gram matrix");
            Matrix block = buffer.sliceColumns(0, Math.min(FEATURE_BLOCK_SIZE, featureCount - offset));
            loadBlock(block, offset, origin);
            TiledProducts.addLowerGram(block, gram);
        }
        return gram.mirrorLower();
    }

    /** Boyer and Moore's majority vote among a few stimuli. Without a majority, it gives one of the values. */
    private double[] estimateModes(int from, int to) {
        double[] modes = new double[to - from];
        int[] votes = new int[modes.length];
        for (int sample = 0; sample < MODE_SAMPLE_COUNT; sample++) {
            double[] row = readRange((int) ((long) sample * stimulusCount / MODE_SAMPLE_COUNT), from, to);
            for (int j = 0; j < modes.length; j++) {
                modes[j] = votes[j] == 0 ? row[j] : modes[j];
                votes[j] += row[j] == modes[j] ? 1 : -1;
            }
        }
        return modes;
    }

    private void loadBlock(Matrix block, int offset, float[] origin) {
        ParallelExecutor.forEach((stimulusCount + STIMULI_PER_TASK - 1) / STIMULI_PER_TASK, task -> {
            double[] doubles = new double[block.getColumnCount()];
            for (int stimulus = task * STIMULI_PER_TASK;
                    stimulus < Math.min(stimulusCount, (task + 1) * STIMULI_PER_TASK);
                    stimulus++) {
                readDoubles(stimulus, offset, doubles);
                subtract(doubles, origin, offset);
                block.setRow(stimulus, doubles);
            }
        });
    }

    private static void subtract(double[] values, float[] origin, int offset) {
        for (int j = 0; j < values.length; j++) {
            values[j] -= origin[offset + j];
        }
    }

    /** The fits copy parts of the matrix, which doubles the memory. */
    private void checkMemoryLimit(int columnCount) {
        Matrix.checkMemoryLimit(
                (long) stimulusCount * columnCount, 2, stimulusCount + " stimuli of " + featureCount + " features");
    }
}
