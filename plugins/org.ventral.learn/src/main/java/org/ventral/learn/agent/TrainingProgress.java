package org.ventral.learn.agent;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.ventral.core.EpisodeResult;

/** Summarises an agent's training so far, for its learning curve and its progress message. */
public final class TrainingProgress {
    /** The approximate number of rows of a long run's learning curve. */
    public static final int CURVE_ROW_COUNT = 100;

    private TrainingProgress() {}

    /** See {@link AgentCurvePoint#meanReturn()}. */
    public static double computeRecentReturn(List<EpisodeResult> episodes) {
        int firstIndex = Math.max(0, episodes.size() - AgentCurvePoint.RETURN_WINDOW_SIZE);
        return computeMean(episodes.subList(firstIndex, episodes.size()), EpisodeResult::totalReward);
    }

    /** NaN if {@code items} is empty. */
    public static <T> double computeMean(List<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).average().orElse(Double.NaN);
    }

    public static String formatMessage(int stepCount, int totalStepCount, List<EpisodeResult> episodes) {
        return String.format(Locale.ROOT, "step %,d of %,d", stepCount, totalStepCount)
                + (episodes.isEmpty()
                        ? ""
                        : String.format(Locale.ROOT, ", recent return %.2f", computeRecentReturn(episodes)));
    }
}
