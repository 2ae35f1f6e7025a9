package org.ventral.neuro.score;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The reported values of a score: one subject's, or a group's.
 *
 * @param low the lower end of a 95% interval: over stimuli for one subject, and over subjects for a group
 * @param resampled {@code raw} in each bootstrap draw, of stimuli or of subjects likewise
 */
public record ScoreSummary(
        double raw,
        double error,
        double ceiling,
        double ceiled,
        double ceiledBefore2026,
        double low,
        double high,
        double shuffled,
        List<String> flags,
        double[] resampled) {

    public static ScoreSummary of(PredictivityScore score) {
        double raw = score.getRaw();
        return new ScoreSummary(
                raw,
                score.getStandardError(),
                score.ceiling(),
                PredictivityScore.computeCeiled(raw, score.ceiling()),
                PredictivityScore.computeCeiledBefore2026(raw, score.ceiling()),
                score.getLowerBound(),
                score.getUpperBound(),
                score.getShuffled(),
                score.getFlags(),
                score.getResampled());
    }

    /**
     * The mean of each value over the subjects that have it, with Student's interval for {@code raw}. A single subject
     * keeps its own interval.
     *
     * @param seed of the bootstrap over subjects; equal seeds and subject counts give the same draws
     */
    public static ScoreSummary ofGroup(List<ScoreSummary> subjects, long seed) {
        if (subjects.size() == 1) {
            return subjects.get(0);
        }
        double[] raws = subjects.stream().mapToDouble(ScoreSummary::raw).toArray();
        double raw = Correlations.computeMean(raws);
        int degreesOfFreedom =
                (int) Arrays.stream(raws).filter(Double::isFinite).count() - 1;
        double error = Correlations.computeStandardDeviation(raws) / Math.sqrt(degreesOfFreedom);
        double margin = degreesOfFreedom < 1
                ? Double.NaN
                : error * TDistribution.of(degreesOfFreedom).inverseSurvivalProbability(0.025);
        SplittableRandom random = new SplittableRandom(seed);
        double[] resampled = new double[subjects.get(0).resampled.length];
        Arrays.setAll(
                resampled,
                draw -> Correlations.computeMean(random.ints(raws.length, 0, raws.length)
                        .mapToDouble(i -> raws[i])
                        .toArray()));
        return new ScoreSummary(
                raw,
                error,
                average(subjects, ScoreSummary::ceiling),
                average(subjects, ScoreSummary::ceiled),
                average(subjects, ScoreSummary::ceiledBefore2026),
                Math.max(-1, raw - margin),
                Math.min(1, raw + margin),
                average(subjects, ScoreSummary::shuffled),
                subjects.stream()
                        .flatMap(subject -> subject.flags.stream())
                        .distinct()
                        .toList(),
                resampled);
    }

    private static double average(List<ScoreSummary> subjects, ToDoubleFunction<ScoreSummary> value) {
        return Correlations.computeMean(subjects.stream().mapToDouble(value).toArray());
    }
}
