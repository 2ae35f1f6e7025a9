package org.ventral.neuro.score;

import java.util.List;
import org.ventral.neuro.recordings.Trial;

/**
 * The reliability of trial-averaged responses with any repeat counts: {@code 1 - s² mean(1 / n) / var(y)}, where s² is
 * the pooled variance between trials of one stimulus, and n and y are a stimulus's repeat count and mean response. With
 * equal counts, it estimates the same quantity as the split-half correlation with the Spearman-Brown correction.
 */
final class NoiseVariance {
    /** With fewer degrees of freedom, the standard error of s² is about half of s² or more. */
    private static final int MIN_DEGREES_OF_FREEDOM = 10;

    private NoiseVariance() {}

    /**
     * One reliability for each of {@code neuroids}; NaN where there are too few repeats.
     *
     * @param scoredTrials the trials of each scored stimulus
     * @param allTrials those of all stimuli, which give s² if {@code scoredTrials} has too few repeats
     */
    static double[] estimateReliabilities(List<List<Trial>> scoredTrials, List<List<Trial>> allTrials, int[] neuroids) {
        double[] reliabilities = new double[neuroids.length];
        for (int j = 0; j < neuroids.length; j++) {
            Moments scored = computeMoments(scoredTrials, neuroids[j]);
            double noiseVariance = Double.isNaN(scored.noiseVariance)
                    ? computeMoments(allTrials, neuroids[j]).noiseVariance
                    : scored.noiseVariance;
            reliabilities[j] = scored.totalVariance > 0
                    ? 1 - noiseVariance * scored.meanInverseCount / scored.totalVariance
                    : Double.NaN;
        }
        return reliabilities;
    }

    private record Moments(double noiseVariance, double meanInverseCount, double totalVariance) {}

    /** The neuroid must have a response to every stimulus. */
    private static Moments computeMoments(List<List<Trial>> trials, int neuroid) {
        double[] means = new double[trials.size()];
        double sumOfSquares = 0;
        double inverseCountSum = 0;
        int degreesOfFreedom = 0;
        for (int i = 0; i < means.length; i++) {
            int count = 0;
            for (Trial trial : trials.get(i)) {
                double response = trial.responses()[neuroid];
                if (!Double.isNaN(response)) {
                    // Welford's update.
                    double delta = response - means[i];
                    count++;
                    means[i] += delta / count;
                    sumOfSquares += delta * (response - means[i]);
                }
            }
            degreesOfFreedom += count - 1;
            inverseCountSum += 1.0 / count;
        }
        double standardDeviation = Correlations.computeStandardDeviation(means);
        return new Moments(
                degreesOfFreedom < MIN_DEGREES_OF_FREEDOM ? Double.NaN : sumOfSquares / degreesOfFreedom,
                inverseCountSum / means.length,
                standardDeviation * standardDeviation * means.length / (means.length - 1));
    }
}
