package org.ventral.neuro.recordings;

import java.math.BigDecimal;

/** A time bin, or a window of several, from {@code start}, inclusive, to {@code end}, exclusive. */
public record TimeSpan(double start, double end) implements Comparable<TimeSpan> {
    /** Times in seconds, converted to milliseconds, are rarely exact. */
    private static final double RELATIVE_TOLERANCE = 1e-4;

    public double getCenter() {
        return (start + end) / 2;
    }

    public boolean contains(TimeSpan other) {
        double tolerance = RELATIVE_TOLERANCE * (other.end - other.start);
        return other.start >= start - tolerance && other.end <= end + tolerance;
    }

    /** The shortest span that contains both. */
    public TimeSpan union(TimeSpan other) {
        return new TimeSpan(Math.min(start, other.start), Math.max(end, other.end));
    }

    @Override
    public int compareTo(TimeSpan other) {
        return start == other.start ? Double.compare(end, other.end) : Double.compare(start, other.start);
    }

    @Override
    public String toString() {
        return formatTime(start) + " to " + formatTime(end);
    }

    public static String formatTime(double time) {
        return BigDecimal.valueOf(Math.round(time * 1e6), 6)
                .stripTrailingZeros()
                .toPlainString();
    }
}
