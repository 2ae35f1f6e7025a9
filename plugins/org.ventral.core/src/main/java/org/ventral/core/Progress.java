package org.ventral.core;

import java.util.concurrent.CancellationException;

/** Progress reporting and cancellation for a long operation. Calls are cheap and thread-safe. */
public interface Progress {
    Progress NONE = new Progress() {
        @Override
        public void report(double fraction, String message) {}

        @Override
        public void checkCancelled() {}
    };

    /**
     * Reports that {@code fraction}, from 0 to 1, of the work is complete. The host appends the remaining time.
     *
     * @throws CancellationException if the user has cancelled
     */
    void report(double fraction, String message);

    /** Throws {@link CancellationException} if the user has cancelled. */
    void checkCancelled();

    /** Returns a view that maps 0 to 1 onto {@code startFraction} to {@code endFraction} of this progress. */
    default Progress createSubrange(double startFraction, double endFraction) {
        Progress parent = this;
        return new Progress() {
            @Override
            public void report(double fraction, String message) {
                parent.report(startFraction + fraction * (endFraction - startFraction), message);
            }

            @Override
            public void checkCancelled() {
                parent.checkCancelled();
            }
        };
    }

    /** Returns a view that puts {@code subject}, such as a model's name, before each message. */
    default Progress withSubject(String subject) {
        Progress parent = this;
        return new Progress() {
            @Override
            public void report(double fraction, String message) {
                parent.report(fraction, subject + ", " + message);
            }

            @Override
            public void checkCancelled() {
                parent.checkCancelled();
            }
        };
    }
}
