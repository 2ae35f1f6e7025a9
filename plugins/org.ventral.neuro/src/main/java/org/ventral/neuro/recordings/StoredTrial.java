package org.ventral.neuro.recordings;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ventral.neuro.linear.VectorStore;

/**
 * One region's responses to one presentation of a stimulus, which may be on disk.
 *
 * @param bins the responses in each time bin, which are averaged; one if the recordings have no time bins
 */
public record StoredTrial(int repetition, List<VectorStore.VectorHandle> bins) {
    /** The responses of the neuroids from {@code from}, inclusive, to {@code to}, exclusive; NaN where missing. */
    public double[] readRange(int from, int to) {
        return averageRows(bins.size(), bin -> {
            double[] responses = new double[to - from];
            bins.get(bin).read(from, responses);
            return responses;
        });
    }

    /** Whether any of the ascending {@code neuroids} has a response. */
    public boolean hasResponse(int[] neuroids) {
        return !Double.isNaN(readRange(neuroids[0], neuroids[0] + 1)[0])
                || Arrays.stream(read(neuroids).responses()).anyMatch(response -> !Double.isNaN(response));
    }

    /** The mean of each neuroid over the trials that recorded it. {@code trials} must not be empty. */
    public static double[] computeMean(List<StoredTrial> trials, int neuroidCount) {
        return averageRows(trials.size(), trial -> trials.get(trial).readRange(0, neuroidCount));
    }

    /** The trials of each stimulus in memory, with the responses of the ascending {@code neuroids} alone. */
    public static List<List<Trial>> readAll(List<List<StoredTrial>> trials, int[] neuroids) {
        return trials.stream()
                .map(stimulusTrials -> stimulusTrials.stream()
                        .map(trial -> trial.read(neuroids))
                        .toList())
                .toList();
    }

    private Trial read(int[] neuroids) {
        double[] range = readRange(neuroids[0], neuroids[neuroids.length - 1] + 1);
        return new Trial(
                repetition,
                range.length == neuroids.length
                        ? range
                        : IntStream.of(neuroids)
                                .mapToDouble(neuroid -> range[neuroid - neuroids[0]])
                                .toArray());
    }

    /** Skips NaN, and holds one row at a time. */
    private static double[] averageRows(int rowCount, IntFunction<double[]> readRow) {
        double[] first = readRow.apply(0);
        if (rowCount == 1) {
            return first;
        }
        double[] sums = new double[first.length];
        int[] counts = new int[first.length];
        for (int i = 0; i < rowCount; i++) {
            double[] row = i == 0 ? first : readRow.apply(i);
            for (int j = 0; j < row.length; j++) {
                if (!Double.isNaN(row[j])) {
                    sums[j] += row[j];
                    counts[j]++;
                }
            }
        }
        for (int j = 0; j < sums.length; j++) {
            sums[j] /= counts[j];
        }
        return sums;
    }
}
