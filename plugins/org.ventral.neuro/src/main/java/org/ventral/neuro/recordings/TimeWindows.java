package org.ventral.neuro.recordings;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.ventral.core.InputException;

/**
 * Which windows of a trial's time bins are scored. A window averages the bins that lie wholly inside it.
 *
 * @param start of the first window; empty for the trial's start
 * @param end no window ends later; empty for the trial's end
 * @param width empty for a window per bin
 * @param step between the starts of windows; empty for {@code width}
 */
public record TimeWindows(OptionalDouble start, OptionalDouble end, OptionalDouble width, OptionalDouble step) {
    private static final int MAX_WINDOW_COUNT = 100_000;

    public boolean isDefault() {
        return start.isEmpty() && end.isEmpty() && width.isEmpty();
    }

    /** The span of the bins of each window, in order. {@code bins} must be sorted and not empty. */
    public List<TimeSpan> createWindows(List<TimeSpan> bins) {
        TimeSpan trial = bins.stream().reduce(TimeSpan::union).orElseThrow();
        TimeSpan range = new TimeSpan(start.orElse(trial.start()), end.orElse(trial.end()));
        if (range.start() >= range.end() || !trial.contains(range)) {
            throw new InputException("time_start and time_end select " + range + ", but the trial's time bins cover "
                    + trial + ". Choose a range inside the trial, with its start before its end.");
        }
        if (width.isEmpty()) {
            return selectBins(bins, range);
        }
        List<TimeSpan> windows = new ArrayList<>();
        double stride = step.orElse(width.getAsDouble());
        if ((range.end() - range.start()) / stride > MAX_WINDOW_COUNT) {
            throw new InputException("Steps of " + stride + " give more than " + MAX_WINDOW_COUNT
                    + " windows. Raise window_step or window_width.");
        }
        for (int i = 0; ; i++) {
            double windowStart = range.start() + i * stride;
            TimeSpan window = new TimeSpan(windowStart, windowStart + width.getAsDouble());
            if (!range.contains(window)) {
                break;
            }
            windows.add(
                    selectBins(bins, window).stream().reduce(TimeSpan::union).orElseThrow());
        }
        if (windows.isEmpty()) {
            throw new InputException("A window_width of " + TimeSpan.formatTime(width.getAsDouble())
                    + " exceeds the time range, " + range + ". Choose a shorter window.");
        }
        return windows.stream().distinct().toList();
    }

    private static List<TimeSpan> selectBins(List<TimeSpan> bins, TimeSpan window) {
        List<TimeSpan> selected = bins.stream().filter(window::contains).toList();
        if (selected.isEmpty()) {
            throw new InputException("The window from " + window + " contains no whole time bin; the first bin is from "
                    + bins.get(0) + ". Align time_start, time_end, window_width and window_step with the bins.");
        }
        return selected;
    }
}
