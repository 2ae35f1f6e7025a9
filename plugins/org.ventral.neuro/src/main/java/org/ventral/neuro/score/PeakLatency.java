package org.ventral.neuro.score;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ventral.neuro.recordings.TimeSpan;

/**
 * The centre of the time window with the highest score.
 *
 * @param low the 2.5th percentile of that time over the bootstrap draws, which all windows share
 * @param high the 97.5th percentile
 */
public record PeakLatency(double time, double low, double high) {
    public static final PeakLatency NONE = new PeakLatency(Double.NaN, Double.NaN, Double.NaN);

    /** {@link #NONE} if there are fewer than two windows, or none has a score. */
    public static PeakLatency of(Map<TimeSpan, ScoreSummary> scores) {
        Map<TimeSpan, ScoreSummary> sorted = new TreeMap<>(scores);
        double time = findPeak(sorted, ScoreSummary::raw);
        if (scores.size() < 2 || Double.isNaN(time)) {
            return NONE;
        }
        double[] draws = IntStream.range(0, sorted.values().iterator().next().resampled().length)
                .mapToDouble(draw -> findPeak(sorted, score -> score.resampled()[draw]))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        int tailCount = draws.length / 40;
        return draws.length == 0
                ? new PeakLatency(time, Double.NaN, Double.NaN)
                : new PeakLatency(time, draws[tailCount], draws[draws.length - 1 - tailCount]);
    }

    /** The earliest of equal peaks. */
    private static double findPeak(Map<TimeSpan, ScoreSummary> sorted, ToDoubleFunction<ScoreSummary> getValue) {
        double time = Double.NaN;
        double max = Double.NEGATIVE_INFINITY;
        for (Map.Entry<TimeSpan, ScoreSummary> entry : sorted.entrySet()) {
            double value = getValue.applyAsDouble(entry.getValue());
            if (value > max) {
                max = value;
                time = entry.getKey().getCenter();
            }
        }
        return time;
    }
}
