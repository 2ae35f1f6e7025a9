package org.ventral.report.figure;

/**
 * The noise ceiling on the scale of r. The column {@code ceiling} is a reliability, which bounds r squared, so the
 * bound of r is its square root.
 */
public final class CorrelationCeiling {
    /** A sentence for captions, after a space. */
    public static final String CAPTION =
            " The ceiling of r is the square root of the reliability in the column 'ceiling'.";

    static final String LABEL = "ceiling";

    private CorrelationCeiling() {}

    /** NaN if {@code reliability} is missing or negative. */
    public static double fromReliability(double reliability) {
        return Math.sqrt(reliability);
    }
}
