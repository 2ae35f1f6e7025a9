package org.ventral.runner.host;

import java.io.PrintWriter;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.Progress;
import org.ventral.core.RemainingTimeEstimator;

/** Prints results on standard output, and progress on standard error: a bar on a terminal, lines otherwise. */
public final class Console {
    private static final long NANOS_PER_SECOND = 1_000_000_000L;
    private static final int LINE_WIDTH = 79;
    private static final int BAR_WIDTH = 16;

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean isTerminal;
    private final BooleanSupplier cancelled;

    public Console(PrintWriter out, PrintWriter err, boolean isTerminal, BooleanSupplier cancelled) {
        this.out = out;
        this.err = err;
        this.isTerminal = isTerminal;
        this.cancelled = cancelled;
    }

    /** Prints to standard output. */
    public synchronized void printResult(String text) {
        overwriteLine("");
        out.println(text);
        out.flush();
    }

    /** Prints progress, a warning or an error to standard error. */
    public synchronized void printDiagnostic(String text) {
        overwriteLine("");
        err.println(text);
        err.flush();
    }

    public void checkCancelled() {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    Progress createProgress(String title) {
        long intervalNanos = isTerminal ? NANOS_PER_SECOND / 5 : 10 * NANOS_PER_SECOND;
        RemainingTimeEstimator remainingTimeEstimator = new RemainingTimeEstimator(System::nanoTime);
        return new Progress() {
            private volatile long lastUpdateNanos = System.nanoTime();

            @Override
            public void report(double fraction, String message) {
                checkCancelled();
                String remainingTime = remainingTimeEstimator
                        .updateEstimate(fraction)
                        .map(estimate -> ", " + estimate)
                        .orElse("");
                long now = System.nanoTime();
                if (now - lastUpdateNanos >= intervalNanos) {
                    lastUpdateNanos = now;
                    printProgress(title, Math.max(0, Math.min(1, fraction)), remainingTime, message);
                }
            }

            @Override
            public void checkCancelled() {
                Console.this.checkCancelled();
            }
        };
    }

    private synchronized void printProgress(String title, double fraction, String remainingTime, String message) {
        String state = (int) (100 * fraction) + "%" + remainingTime + ": " + message;
        if (isTerminal) {
            overwriteLine(
                    "[" + StringUtils.rightPad("#".repeat((int) (BAR_WIDTH * fraction)), BAR_WIDTH) + "] " + state);
        } else {
            printDiagnostic("  " + title + " " + state);
        }
    }

    private void overwriteLine(String line) {
        if (isTerminal) {
            err.print("\r" + StringUtils.rightPad(StringUtils.truncate(line, LINE_WIDTH), LINE_WIDTH) + "\r");
            err.flush();
        }
    }
}
