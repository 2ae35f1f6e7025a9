package org.ventral.neuro.recordings;

import java.util.Arrays;
import java.util.List;

/**
 * One presentation of a stimulus.
 *
 * @param responses one for each neuroid; NaN where it was not recorded
 */
public record Trial(int repetition, double[] responses) {
    /** The mean of each of the given neuroids over the trials that recorded it; NaN if none did. */
    public static double[] computeMean(List<Trial> trials, int[] neuroids) {
        double[] sums = new double[neuroids.length];
        int[] counts = new int[neuroids.length];
        for (Trial trial : trials) {
            for (int j = 0; j < neuroids.length; j++) {
                double response = trial.responses[neuroids[j]];
                if (!Double.isNaN(response)) {
                    sums[j] += response;
                    counts[j]++;
                }
            }
        }
        for (int j = 0; j < sums.length; j++) {
            sums[j] /= counts[j];
        }
        return sums;
    }

    /** Whether any of the given neuroids has a response. */
    public boolean hasResponse(int[] neuroids) {
        return Arrays.stream(neuroids).anyMatch(neuroid -> !Double.isNaN(responses[neuroid]));
    }
}
