package org.ventral.formats.recordings;

/**
 * The settings for a table of presentations: BIDS events, or NWB intervals.
 *
 * @param stimulusColumn the column of stimulus ids; empty to find it by its name
 */
public record TrialOptions(String stimulusColumn, WindowLimit windowLimit) {
    public static final TrialOptions DEFAULT = new TrialOptions("", WindowLimit.TRIAL);

    /** The interval inside which spikes may be counted. */
    public enum WindowLimit {
        TRIAL,
        RECORDING
    }
}
