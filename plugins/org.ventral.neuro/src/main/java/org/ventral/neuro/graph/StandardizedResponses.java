package org.ventral.neuro.graph;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ventral.core.ParallelExecutor;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.recordings.Trial;

/** One region's trial-averaged responses, z-scored by each neuroid's statistics over the training stimuli. */
final class StandardizedResponses {
    /** A neuroid that lacks a larger fraction of the stimuli is excluded. In the others, its mean is imputed. */
    private static final double MAX_MISSING_FRACTION = 0.1;

    private static final double RELATIVE_TOLERANCE = 1e-12;

    private final int[] neuroids;
    private final double[][] responses;

    /** Where the region starts in each row of the responses. */
    private final int columnOffset;

    private final int[] missingCounts;
    private final double[] means;
    private final double[] standardDeviations;
    private final int[] kept;

    /** @param trials of each stimulus, those for training first */
    StandardizedResponses(List<List<Trial>> trials, int[] neuroids, int trainingCount) {
        this.neuroids = neuroids;
        // Most recordings have one trial per stimulus and contiguous neuroids per region, which needs no copy.
        boolean inPlace = neuroids[neuroids.length - 1] - neuroids[0] == neuroids.length - 1
                && trials.stream().allMatch(stimulusTrials -> stimulusTrials.size() == 1);
        columnOffset = inPlace ? neuroids[0] : 0;
        responses = trials.stream()
                .map(stimulusTrials ->
                        inPlace ? stimulusTrials.get(0).responses() : Trial.computeMean(stimulusTrials, neuroids))
                .toArray(double[][]::new);
        missingCounts = new int[neuroids.length];
        means = new double[neuroids.length];
        standardDeviations = new double[neuroids.length];
        for (int s = 0; s < trainingCount; s++) {
            addToMeans(responses[s]);
        }
        int[] counts = Arrays.stream(missingCounts)
                .map(missing -> trainingCount - missing)
                .toArray();
        Arrays.setAll(means, j -> means[j] / counts[j]);
        for (int s = 0; s < trainingCount; s++) {
            addToDeviations(responses[s]);
        }
        Arrays.setAll(standardDeviations, j -> Math.sqrt(standardDeviations[j] / counts[j]));
        for (int s = trainingCount; s < responses.length; s++) {
            countMissing(responses[s]);
        }
        kept = IntStream.range(0, neuroids.length)
                .filter(j -> !isSparse(j) && !isConstant(j))
                .toArray();
    }

    boolean isEmpty() {
        return kept.length == 0;
    }

    /** The neuroids excluded for missing responses. */
    IntStream getSparseNeuroids() {
        return IntStream.range(0, neuroids.length).filter(this::isSparse).map(j -> neuroids[j]);
    }

    IntStream getConstantNeuroids() {
        return IntStream.range(0, neuroids.length).filter(this::isConstant).map(j -> neuroids[j]);
    }

    /** The number of missing responses that were replaced by their neuroid's mean. */
    long getImputedCount() {
        return Arrays.stream(kept).mapToLong(j -> missingCounts[j]).sum();
    }

    /** Stimuli x kept neuroids. */
    Matrix toMatrix() {
        Matrix.checkMemoryLimit((long) responses.length * kept.length, 2, "The responses of one region");
        Matrix matrix = Matrix.zeros(responses.length, kept.length);
        ParallelExecutor.forEach(responses.length, s -> matrix.setRow(s, standardizeRow(responses[s])));
        return matrix;
    }

    private void addToMeans(double[] row) {
        countMissing(row);
        for (int j = 0; j < neuroids.length; j++) {
            means[j] += Double.isNaN(row[columnOffset + j]) ? 0 : row[columnOffset + j];
        }
    }

    private void countMissing(double[] row) {
        for (int j = 0; j < neuroids.length; j++) {
            if (Double.isNaN(row[columnOffset + j])) {
                missingCounts[j]++;
            }
        }
    }

    private void addToDeviations(double[] row) {
        for (int j = 0; j < neuroids.length; j++) {
            double offset = row[columnOffset + j] - means[j];
            standardDeviations[j] += Double.isNaN(offset) ? 0 : offset * offset;
        }
    }

    private double[] standardizeRow(double[] row) {
        double[] standardized = new double[kept.length];
        for (int i = 0; i < kept.length; i++) {
            int j = kept[i];
            standardized[i] = Double.isNaN(row[columnOffset + j])
                    ? 0
                    : (row[columnOffset + j] - means[j]) / standardDeviations[j];
        }
        return standardized;
    }

    private boolean isSparse(int j) {
        return missingCounts[j] > MAX_MISSING_FRACTION * responses.length;
    }

    private boolean isConstant(int j) {
        return !isSparse(j) && standardDeviations[j] <= RELATIVE_TOLERANCE * Math.abs(means[j]);
    }
}
