package org.ventral.formats.recordings;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.formats.array.AxisRole;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;

/**
 * Maps the bins of an assembly's time axis to the output bins, each of which is the mean of its source bins.
 *
 * @param outputIndices for each source bin, its index in {@code outputBins}, or {@link NumericArray#SKIP}
 * @param method what was averaged, as a sentence
 */
record TimeBins(int[] outputIndices, List<RecordingsRequest.TimeWindow> outputBins, String method) {
    /** For an array without a time axis. */
    static final TimeBins NONE = new TimeBins(new int[] {0}, List.of(RecordingsRequest.TimeWindow.UNBOUNDED), "");

    /** Bins without times are numbered from 0, and by default all of them are averaged. */
    static TimeBins of(DataAssembly assembly, RecordingsRequest.TimeWindow window, TimeBinning binning) {
        int binCount = (int) assembly.getLength(AxisRole.TIME);
        Optional<double[]> storedStarts = readBinEdges(assembly, List.of("time_bin_start", "time_bin", "time"));
        double[] starts = storedStarts.orElseGet(
                () -> IntStream.range(0, binCount).asDoubleStream().toArray());
        double binWidth = binCount > 1 ? starts[1] - starts[0] : 1;
        double[] ends = readBinEdges(assembly, List.of("time_bin_end"))
                .orElseGet(() ->
                        Arrays.stream(starts).map(start -> start + binWidth).toArray());
        String unit = storedStarts.isPresent() ? " ms" : " bins";
        List<RecordingsRequest.TimeWindow> bins = IntStream.range(0, binCount)
                .mapToObj(bin -> new RecordingsRequest.TimeWindow(starts[bin], ends[bin]))
                .toList();
        List<RecordingsRequest.TimeWindow> selectedBins =
                bins.stream().filter(bin -> isInside(bin, window)).toList();
        boolean isWindowRequired = window.equals(RecordingsRequest.TimeWindow.UNBOUNDED)
                && storedStarts.isPresent()
                && binCount > 1
                && !binning.isKept();
        if (isWindowRequired || selectedBins.isEmpty()) {
            throw new InputException(assembly.describe() + " has " + binCount + " time bins from "
                    + computeSpan(bins).formatRange() + unit
                    + ". Set window_start and window_end around those to average"
                    + (isWindowRequired ? ", or set time_bins to keep." : "."));
        }
        RecordingsRequest.TimeWindow span = computeSpan(selectedBins);
        boolean keepsSourceBins = binning.isKept() && binning.width().isEmpty();
        List<RecordingsRequest.TimeWindow> outputBins = keepsSourceBins ? selectedBins : binning.divideWindow(span);
        int[] outputIndices = new int[binCount];
        for (int bin = 0, selectedCount = 0; bin < binCount; bin++) {
            if (!isInside(bins.get(bin), window)) {
                outputIndices[bin] = NumericArray.SKIP;
            } else {
                outputIndices[bin] =
                        keepsSourceBins ? selectedCount++ : findOutputIndex(bins.get(bin), outputBins, assembly);
            }
        }
        String action = binning.isKept() ? "kept in " + outputBins.size() + " time bins" : "averaged";
        return new TimeBins(
                outputIndices, outputBins, "Responses were " + action + " from " + span.formatRange() + unit + ".");
    }

    /** Whether some output bin has several source bins. */
    boolean isAveraged() {
        return Arrays.stream(outputIndices)
                        .filter(index -> index != NumericArray.SKIP)
                        .count()
                > outputBins.size();
    }

    private static int findOutputIndex(
            RecordingsRequest.TimeWindow bin, List<RecordingsRequest.TimeWindow> outputBins, DataAssembly assembly) {
        return IntStream.range(0, outputBins.size())
                .filter(index -> isInside(bin, outputBins.get(index)))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "bin_width would split the time bin from " + bin.formatRange() + " of " + assembly.describe()
                                + ". Set it to a multiple of that bin's width, or leave it empty."));
    }

    private static boolean isInside(RecordingsRequest.TimeWindow bin, RecordingsRequest.TimeWindow window) {
        double margin = TimeBinning.TOLERANCE * (bin.end() - bin.start());
        return bin.start() >= window.start() - margin && bin.end() <= window.end() + margin;
    }

    private static Optional<double[]> readBinEdges(DataAssembly assembly, List<String> names) {
        assembly.requireReadable(AxisRole.TIME, names);
        return assembly.findCoordinate(AxisRole.TIME, names)
                .filter(NumericArray.class::isInstance)
                .map(vector -> ((NumericArray) vector).readValues());
    }

    private static RecordingsRequest.TimeWindow computeSpan(List<RecordingsRequest.TimeWindow> bins) {
        return new RecordingsRequest.TimeWindow(
                bins.stream()
                        .mapToDouble(RecordingsRequest.TimeWindow::start)
                        .min()
                        .orElseThrow(),
                bins.stream()
                        .mapToDouble(RecordingsRequest.TimeWindow::end)
                        .max()
                        .orElseThrow());
    }
}
