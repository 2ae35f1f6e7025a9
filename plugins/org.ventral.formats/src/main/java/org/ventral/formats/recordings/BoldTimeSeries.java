package org.ventral.formats.recordings;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.nifti.BidsRuns;
import org.ventral.formats.nifti.EventTables;
import org.ventral.formats.nifti.NiftiImage;

/**
 * Averages fMRI time series over a window after each event. Volume {@code v} covers the interval from {@code v} to
 * {@code v + 1} repetition times, and is weighted by its overlap with the window. Only the open windows are in memory.
 */
final class BoldTimeSeries {
    private static final double MILLISECONDS_PER_SECOND = 1000;

    /** One time bin of one trial, from {@code start} to {@code end} in volumes. */
    private record VolumeWindow(int trial, RecordingsRequest.TimeWindow bin, double start, double end) {}

    /** Each voxel's least-squares line over the volumes, and the standard deviation of its residuals. */
    private record LinearTrend(double centre, double[] means, double[] slopes, double[] deviations) {
        /** The transform is linear, so it commutes with averaging. {@code time} is the window's mean volume index. */
        void standardize(double[] values, double time) {
            for (int i = 0; i < values.length; i++) {
                values[i] =
                        deviations[i] == 0 ? 0 : (values[i] - means[i] - slopes[i] * (time - centre)) / deviations[i];
            }
        }
    }

    /** The weighted sums of the volumes, and of their indices, that a window has received. */
    private static final class WindowSum {
        final VolumeWindow window;
        final double[] values;
        double time;

        WindowSum(VolumeWindow window, int voxelCount) {
            this.window = window;
            values = new double[voxelCount];
        }

        void addVolume(double[] volume, int index) {
            double weight =
                    (Math.min(window.end, index + 1) - Math.max(window.start, index)) / (window.end - window.start);
            for (int i = 0; i < values.length; i++) {
                values[i] += weight * volume[i];
            }
            time += weight * index;
        }
    }

    private final List<NiftiImage> runs;
    private final EventTables events;
    private final RecordingsRequest request;
    private final double[] repetitionTimes;

    /** For each run, sorted by start. */
    private final List<List<VolumeWindow>> windows = new ArrayList<>();

    /** {@code events} has one table for each of {@code runs}. */
    BoldTimeSeries(List<NiftiImage> runs, EventTables events, RecordingsRequest request) throws IOException {
        this.runs = runs;
        this.events = events;
        this.request = request;
        repetitionTimes = new double[runs.size()];
        OptionalDouble repetitionTime = request.nifti().repetitionTime();
        for (int run = 0; run < runs.size(); run++) {
            repetitionTimes[run] = repetitionTime.isPresent()
                    ? repetitionTime.getAsDouble()
                    : BidsRuns.readRepetitionTime(runs.get(run));
            windows.add(new ArrayList<>());
        }
        IntStream.range(0, events.trials().getIds().size()).forEach(this::addWindows);
        windows.forEach(runWindows -> runWindows.sort(Comparator.comparingDouble(VolumeWindow::start)));
    }

    String describeMethod() {
        RecordingsRequest.TimeWindow window = request.window();
        String times = Arrays.stream(repetitionTimes)
                .mapToObj(NameStrings::formatNumber)
                .distinct()
                .collect(Collectors.joining(" or "));
        return "The time series (" + runs.size() + (runs.size() == 1 ? " run" : " runs") + ", repetition time " + times
                + " s) were "
                + (request.nifti().standardize() ? "linearly detrended and z-scored within each run, and " : "")
                + "averaged "
                + (request.binning().isKept()
                        ? "in bins of "
                                + NameStrings.formatNumber(
                                        request.binning().width().orElseThrow()) + " ms "
                        : "")
                + "from " + NameStrings.formatNumber(window.withDefaults(0).start())
                + " ms after each event's onset to "
                + (Double.isFinite(window.end()) ? NameStrings.formatNumber(window.end()) + " ms" : "its end")
                + ", with a haemodynamic delay of "
                + NameStrings.formatNumber(request.nifti().delay()) + " s.";
    }

    /** A run's trials are in the order in which their windows end. */
    void readTrials(int[] voxels, Progress progress, Consumer<RecordingsSource.Trial> action) throws IOException {
        for (int run = 0; run < runs.size(); run++) {
            Progress runProgress = progress.createSubrange((double) run / runs.size(), (run + 1.0) / runs.size());
            LinearTrend trend = request.nifti().standardize()
                    ? fitTrend(runs.get(run), voxels, runProgress.createSubrange(0, 0.5))
                    : null;
            Deque<VolumeWindow> pending = new ArrayDeque<>(windows.get(run));
            List<WindowSum> open = new ArrayList<>();
            runs.get(run).readVolumes(voxels, runProgress.createSubrange(0.5, 1), (volume, index) -> {
                while (!pending.isEmpty() && pending.getFirst().start < index + 1) {
                    open.add(new WindowSum(pending.removeFirst(), voxels.length));
                }
                for (WindowSum sum : open) {
                    sum.addVolume(volume, index);
                    if (sum.window.end <= index + 1) {
                        action.accept(createTrial(sum, trend));
                    }
                }
                open.removeIf(sum -> sum.window.end <= index + 1);
            });
        }
    }

    private RecordingsSource.Trial createTrial(WindowSum sum, @Nullable LinearTrend trend) {
        if (trend != null) {
            trend.standardize(sum.values, sum.time);
        }
        int trial = sum.window.trial;
        return new RecordingsSource.Trial(
                events.trials().getIds().get(trial),
                request.binning().createMetadata(events.trials().getMetadata(trial), sum.window.bin),
                sum.values);
    }

    private void addWindows(int trial) {
        int row = events.trials().getRowIndex(trial);
        int run = events.tableIndices()[row];
        NiftiImage image = runs.get(run);
        RecordingsRequest.TimeWindow window =
                request.window().withDefaults(MILLISECONDS_PER_SECOND * events.durations()[row]);
        String event =
                "the event '" + NameStrings.abbreviate(events.trials().getIds().get(trial)) + "' of " + image.getName();
        if (Double.isNaN(events.onsets()[row])) {
            throw new InputException("There is no onset for " + event + ". Give each event its onset in seconds.");
        } else if (!(window.end() >= window.start())
                || (request.binning().isKept()
                        && Double.isInfinite(request.window().end()))) {
            throw new InputException(
                    "The window of " + event + " needs an end after its start. Set window_end, in milliseconds.");
        }
        double origin = events.onsets()[row] + request.nifti().delay();
        for (RecordingsRequest.TimeWindow bin : request.binning().divideWindow(window)) {
            double start = toVolumes(origin + bin.start() / MILLISECONDS_PER_SECOND, run);
            double end = toVolumes(origin + bin.end() / MILLISECONDS_PER_SECOND, run);
            // An event without duration gets the volume that contains it.
            VolumeWindow volumes = end > start
                    ? new VolumeWindow(trial, bin, start, end)
                    : new VolumeWindow(trial, bin, Math.floor(start), Math.floor(start) + 1);
            if (volumes.start < 0 || volumes.end > image.getVolumeCount()) {
                throw new InputException("The window of " + event + ", from "
                        + new RecordingsRequest.TimeWindow(start * repetitionTimes[run], end * repetitionTimes[run])
                                .formatRange()
                        + " s, is outside the run, which lasts "
                        + NameStrings.formatNumber(image.getVolumeCount() * repetitionTimes[run])
                        + " s. Check repetition_time, hrf_delay and the window, or remove the event.");
            }
            windows.get(run).add(volumes);
        }
    }

    /** Rounds to a volume boundary where only the rounding error of {@code seconds} separates them. */
    private double toVolumes(double seconds, int run) {
        double volumes = seconds / repetitionTimes[run];
        return Math.abs(volumes - Math.rint(volumes)) < TimeBinning.TOLERANCE ? Math.rint(volumes) : volumes;
    }

    /** Sums are taken relative to the first volume, so that the baseline does not cancel the variance's digits. */
    private static LinearTrend fitTrend(NiftiImage run, int[] voxels, Progress progress) throws IOException {
        int count = run.getVolumeCount();
        double centre = (count - 1) / 2.0;
        double[] baselines = new double[voxels.length];
        double[] sums = new double[voxels.length];
        double[] products = new double[voxels.length];
        double[] squares = new double[voxels.length];
        run.readVolumes(voxels, progress, (volume, index) -> {
            if (index == 0) {
                System.arraycopy(volume, 0, baselines, 0, volume.length);
            }
            for (int i = 0; i < volume.length; i++) {
                double value = volume[i] - baselines[i];
                sums[i] += value;
                products[i] += value * (index - centre);
                squares[i] += value * value;
            }
        });
        double timeSquares = Math.max(Double.MIN_NORMAL, count * ((double) count * count - 1) / 12);
        LinearTrend trend = new LinearTrend(
                centre, new double[voxels.length], new double[voxels.length], new double[voxels.length]);
        for (int i = 0; i < voxels.length; i++) {
            trend.means[i] = baselines[i] + sums[i] / count;
            trend.slopes[i] = products[i] / timeSquares;
            double residualSquares = squares[i] - sums[i] * sums[i] / count - trend.slopes[i] * products[i];
            trend.deviations[i] = residualSquares <= 1e-12 * squares[i] ? 0 : Math.sqrt(residualSquares / count);
        }
        return trend;
    }
}
