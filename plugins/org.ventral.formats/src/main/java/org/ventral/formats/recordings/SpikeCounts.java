package org.ventral.formats.recordings;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.nwb.NwbPresentations;
import org.ventral.formats.nwb.NwbUnits;
import org.ventral.formats.table.TrialTable;

/** Counts each unit's spikes in half-open time bins after each presentation, in blocks of presentations. */
final class SpikeCounts {
    private static final double MILLISECONDS_PER_SECOND = 1000;

    /**
     * In seconds. It is added to each spike time, so that a spike on a bin's edge is in the later bin although the
     * edge has a rounding error.
     */
    private static final double EDGE_TOLERANCE = 1e-9;

    /** In milliseconds, by which a window may exceed its trial: a display's timing jitters by about that much. */
    private static final double DURATION_TOLERANCE = 1;

    private final NwbUnits units;
    private final NwbPresentations presentations;
    private final int[] selectedUnits;
    private final TimeBinning binning;
    private final RecordingsRequest.TimeWindow window;
    private final List<RecordingsRequest.TimeWindow> bins;

    /** Without an end, the window lasts as long as the shortest trial. */
    SpikeCounts(
            NwbUnits units,
            NwbPresentations presentations,
            int[] selectedUnits,
            RecordingsRequest request,
            String source) {
        this.units = units;
        this.presentations = presentations;
        this.selectedUnits = selectedUnits;
        binning = request.binning();
        double shortest = Arrays.stream(presentations.durations()).min().orElseThrow() * MILLISECONDS_PER_SECOND;
        window = request.window().withDefaults(Math.rint(shortest * 1000) / 1000);
        if (!(window.end() > window.start())) {
            throw new InputException("The window in which spikes are counted after each presentation of " + source
                    + " needs an end after its start. Set window_start and window_end, in milliseconds.");
        }
        bins = binning.divideWindow(window);
        for (int trial = 0; trial < presentations.onsets().length; trial++) {
            checkTrial(trial, request.trials().windowLimit(), source);
        }
    }

    String describeMethod() {
        return "Spikes were counted " + (binning.isKept() ? "in " + bins.size() + " time bins " : "") + "from "
                + window.formatRange() + " ms after each onset in " + presentations.path() + ".";
    }

    void readTrials(Progress progress, Consumer<RecordingsSource.Trial> action) {
        TrialTable trials = presentations.trials();
        int trialCount = trials.getIds().size();
        int blockLength = ReadLimits.computeBlockLength(
                "the spike counts of one trial", 4.0 * bins.size() * selectedUnits.length);
        List<double[]> observedIntervals = units.readObservationIntervals();
        for (int first = 0; first < trialCount; first += blockLength) {
            int end = (int) Math.min(trialCount, (long) first + blockLength);
            int[] counts = countSpikes(
                    first, end, progress.createSubrange((double) first / trialCount, (double) end / trialCount));
            for (int trial = first, offset = 0; trial < end; trial++) {
                progress.checkCancelled();
                for (RecordingsRequest.TimeWindow bin : bins) {
                    double[] responses = new double[selectedUnits.length];
                    for (int i = 0; i < responses.length; i++, offset++) {
                        boolean isObserved = observedIntervals.isEmpty()
                                || isObserved(trial, bin, observedIntervals.get(selectedUnits[i]));
                        responses[i] = isObserved ? counts[offset] : Double.NaN;
                    }
                    action.accept(new RecordingsSource.Trial(
                            trials.getIds().get(trial),
                            binning.createMetadata(trials.getMetadata(trial), bin),
                            responses));
                }
            }
        }
    }

    /** The counts of the trials from {@code first} to {@code end}, with the axes trial, bin and unit. */
    private int[] countSpikes(int first, int end, Progress progress) {
        int[] order = IntStream.range(first, end)
                .boxed()
                .sorted(Comparator.comparingDouble(trial -> presentations.onsets()[trial]))
                .mapToInt(Integer::intValue)
                .toArray();
        double[] starts = Arrays.stream(order)
                .mapToDouble(trial -> computeTime(trial, window.start()))
                .toArray();
        double binsPerSecond = bins.size() * MILLISECONDS_PER_SECOND / (window.end() - window.start());
        int[] positions = new int[units.getIds().size()];
        Arrays.fill(positions, -1);
        IntStream.range(0, selectedUnits.length).forEach(position -> positions[selectedUnits[position]] = position);
        int[] counts = new int[(end - first) * bins.size() * selectedUnits.length];
        units.readSpikes(progress, (unit, spikeTime) -> {
            if (positions[unit] < 0 || Double.isNaN(spikeTime)) {
                return;
            }
            double time = spikeTime + EDGE_TOLERANCE;
            // Windows may overlap, so every earlier window that still contains the spike counts it.
            for (int i = countStartsUpTo(starts, time) - 1;
                    i >= 0 && (time - starts[i]) * binsPerSecond < bins.size();
                    i--) {
                int bin = (int) ((time - starts[i]) * binsPerSecond);
                counts[((order[i] - first) * bins.size() + bin) * selectedUnits.length + positions[unit]]++;
            }
        });
        return counts;
    }

    private static int countStartsUpTo(double[] sortedStarts, double time) {
        int index = Arrays.binarySearch(sortedStarts, time);
        int count = index < 0 ? -index - 1 : index;
        while (count < sortedStarts.length && sortedStarts[count] == time) {
            count++;
        }
        return count;
    }

    private double computeTime(int trial, double milliseconds) {
        return presentations.onsets()[trial] + milliseconds / MILLISECONDS_PER_SECOND;
    }

    private boolean isObserved(int trial, RecordingsRequest.TimeWindow bin, double[] intervals) {
        double start = computeTime(trial, bin.start()) + EDGE_TOLERANCE;
        double end = computeTime(trial, bin.end()) - EDGE_TOLERANCE;
        for (int i = 0; i < intervals.length; i += 2) {
            if (intervals[i] <= start && end <= intervals[i + 1]) {
                return true;
            }
        }
        return false;
    }

    private void checkTrial(int trial, TrialOptions.WindowLimit limit, String source) {
        String subject = "row " + (presentations.trials().getRowIndex(trial) + 1) + " of " + source;
        double duration = presentations.durations()[trial] * MILLISECONDS_PER_SECOND;
        if (!Double.isFinite(presentations.onsets()[trial])) {
            throw new InputException("There is no start time in " + subject + ". Correct the file.");
        } else if (computeTime(trial, window.start()) < 0 && presentations.onsets()[trial] >= 0) {
            throw new InputException("The window from " + window.formatRange() + " ms starts before the session in "
                    + subject + ". Increase window_start.");
        } else if (limit == TrialOptions.WindowLimit.TRIAL
                && !Double.isNaN(duration)
                && (window.start() < 0 || window.end() > duration + DURATION_TOLERANCE)) {
            throw new InputException("The window from " + window.formatRange() + " ms is outside the trial in "
                    + subject
                    + ", which lasts " + NameStrings.formatNumber(duration) + " ms. Shorten the window or, if spikes"
                    + " were also recorded between the trials, set window_limit to recording.");
        }
    }
}
