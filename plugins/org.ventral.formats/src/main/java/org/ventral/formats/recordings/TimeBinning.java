package org.ventral.formats.recordings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.table.MetadataField;

/**
 * Whether time bins are averaged or kept.
 *
 * @param width the width of the kept bins, in the unit of the window; empty for the file's own bins
 */
public record TimeBinning(Mode mode, OptionalDouble width) {
    public static final TimeBinning AVERAGE = new TimeBinning(Mode.AVERAGE, OptionalDouble.empty());

    /** Relative to a bin's width. It admits the rounding errors of decimal times. */
    static final double TOLERANCE = 1e-6;

    private static final int MAX_BIN_COUNT = 100_000;

    public enum Mode {
        AVERAGE,
        KEEP
    }

    public boolean isKept() {
        return mode == Mode.KEEP;
    }

    /** The metadata fields that {@link #createMetadata} adds. */
    public List<MetadataField> getFields() {
        return isKept() ? List.of(MetadataField.TIME_START, MetadataField.TIME_END) : List.of();
    }

    /** A trial's {@code metadata}, with the edges of {@code bin} if bins are kept. */
    public Map<String, Object> createMetadata(Map<String, Object> metadata, RecordingsRequest.TimeWindow bin) {
        Map<String, Object> binMetadata = new HashMap<>(metadata);
        if (isKept()) {
            binMetadata.put(MetadataField.TIME_START.name(), bin.start());
            binMetadata.put(MetadataField.TIME_END.name(), bin.end());
        }
        return binMetadata;
    }

    /** Consecutive bins that cover {@code window}; the window itself if bins are averaged. */
    public List<RecordingsRequest.TimeWindow> divideWindow(RecordingsRequest.TimeWindow window) {
        if (!isKept()) {
            return List.of(window);
        }
        double binWidth = width.orElseThrow(() -> new InputException(
                "The recordings have no time bins of their own. Set bin_width, or set time_bins to average."));
        double count = (window.end() - window.start()) / binWidth;
        if (!(count > 0.5 && count <= MAX_BIN_COUNT) || Math.abs(count - Math.rint(count)) > TOLERANCE) {
            throw new InputException("The window from " + window.formatRange() + " is not a whole number of bins of "
                    + NameStrings.formatNumber(binWidth) + ", from 1 to " + MAX_BIN_COUNT
                    + ". Change bin_width, window_start or window_end.");
        }
        return IntStream.range(0, (int) Math.rint(count))
                .mapToObj(bin -> new RecordingsRequest.TimeWindow(
                        window.start() + bin * binWidth, window.start() + (bin + 1) * binWidth))
                .toList();
    }
}
