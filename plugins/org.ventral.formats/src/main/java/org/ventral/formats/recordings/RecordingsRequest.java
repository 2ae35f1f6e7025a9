package org.ventral.formats.recordings;

import java.util.List;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.stimuli.PairingOptions;

/**
 * The settings for reading a recordings file. Any of them may be empty.
 *
 * @param variable the array, worksheet or NWB table to read, if the file holds several; for a directory of NIfTI files,
 *     a wildcard pattern of their names
 * @param axes the roles of a plain array's axes
 * @param metadata numeric table columns that are not neuroids
 * @param neuroidColumns names or wildcard patterns of the neuroid columns of a wide table
 * @param subjectVariable the vector of an array file that gives each neuroid's subject
 */
public record RecordingsRequest(
        String variable,
        List<String> axes,
        List<String> regions,
        TimeWindow window,
        List<String> metadata,
        List<String> neuroidColumns,
        PairingOptions pairing,
        String subjectVariable,
        TimeBinning binning,
        TrialOptions trials,
        NiftiOptions nifti) {
    /** An interval after a stimulus's onset, in milliseconds; in bins if the file gives no times. */
    public record TimeWindow(double start, double end) {
        public static final TimeWindow UNBOUNDED = new TimeWindow(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

        /** Replaces an unbounded start by 0, and an unbounded end by {@code duration}. */
        TimeWindow withDefaults(double duration) {
            return new TimeWindow(Double.isFinite(start) ? start : 0, Double.isFinite(end) ? end : duration);
        }

        String formatRange() {
            return NameStrings.formatNumber(start) + " to " + NameStrings.formatNumber(end);
        }
    }

    public RecordingsRequest(
            String variable, List<String> axes, List<String> regions, TimeWindow window, List<String> metadata) {
        this(variable, axes, regions, window, metadata, List.of(), PairingOptions.DEFAULT);
    }

    public RecordingsRequest(
            String variable,
            List<String> axes,
            List<String> regions,
            TimeWindow window,
            List<String> metadata,
            List<String> neuroidColumns,
            PairingOptions pairing) {
        this(
                variable,
                axes,
                regions,
                window,
                metadata,
                neuroidColumns,
                pairing,
                "",
                TimeBinning.AVERAGE,
                TrialOptions.DEFAULT,
                NiftiOptions.DEFAULT);
    }

    public RecordingsRequest withRegions(List<String> newRegions) {
        return new RecordingsRequest(
                variable,
                axes,
                newRegions,
                window,
                metadata,
                neuroidColumns,
                pairing,
                subjectVariable,
                binning,
                trials,
                nifti);
    }

    /** For a public dataset, which has one array of a known layout. Only the subjects and the binning are kept. */
    public RecordingsRequest withLayout(List<String> newAxes, List<String> newRegions, TimeWindow newWindow) {
        return new RecordingsRequest(
                "",
                newAxes,
                newRegions,
                newWindow,
                List.of(),
                List.of(),
                PairingOptions.DEFAULT,
                subjectVariable,
                binning,
                trials,
                nifti);
    }

    /** For recordings without a time axis, on which a window or bins would silently have no effect. */
    public void requireNoTimeSettings(String source) {
        if (!window.equals(TimeWindow.UNBOUNDED)) {
            throw new InputException(source + " has no time axis. Leave window_start and window_end empty.");
        } else if (binning.isKept()) {
            throw new InputException(source + " has no time axis. Set time_bins to average.");
        }
    }
}
