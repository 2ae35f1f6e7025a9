package org.ventral.core;

import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * Extrapolates the remaining time from the rate of progress. Each host appends it to a node's {@link Progress}
 * messages.
 */
public final class RemainingTimeEstimator {
    /** Earlier estimates are too noisy to be useful. */
    private static final Duration MIN_ELAPSED_TIME = Duration.ofSeconds(3);

    private final LongSupplier nanoClock;
    private long startTime;
    private double startFraction;

    public RemainingTimeEstimator(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    /** Records {@code fraction}, and returns a text such as {@code 4 min left} once the rate is known. */
    public synchronized Optional<String> updateEstimate(double fraction) {
        long now = nanoClock.getAsLong();
        if (startFraction <= 0) {
            // The rate is measured from the first nonzero fraction: a job may wait for a CPU permit, or resume from a
            // checkpoint.
            startTime = now;
            startFraction = fraction;
        }
        if (now - startTime < MIN_ELAPSED_TIME.toNanos() || fraction <= startFraction || fraction >= 1) {
            return Optional.empty();
        }
        long seconds = Math.round((now - startTime) / 1e9 * (1 - fraction) / (fraction - startFraction));
        long minutes = Math.round(seconds / 60.0);
        if (seconds < 90) {
            return Optional.of(seconds + " s left");
        }
        return Optional.of((minutes < 90 ? minutes : minutes / 60 + " h " + minutes % 60) + " min left");
    }
}
