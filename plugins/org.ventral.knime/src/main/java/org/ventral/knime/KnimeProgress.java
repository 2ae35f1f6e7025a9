package org.ventral.knime;

import java.util.concurrent.CancellationException;
import org.knime.core.node.CanceledExecutionException;
import org.knime.core.node.ExecutionMonitor;
import org.ventral.core.Progress;
import org.ventral.core.RemainingTimeEstimator;

/** Updates a node's progress bar, and propagates KNIME's cancellation. */
final class KnimeProgress implements Progress {
    private final ExecutionMonitor monitor;
    private final RemainingTimeEstimator remainingTimeEstimator = new RemainingTimeEstimator(System::nanoTime);

    KnimeProgress(ExecutionMonitor monitor) {
        this.monitor = monitor;
    }

    @Override
    public void report(double fraction, String message) {
        checkCancelled();
        monitor.setProgress(
                fraction,
                message
                        + remainingTimeEstimator
                                .updateEstimate(fraction)
                                .map(remainingTime -> " (" + remainingTime + ")")
                                .orElse(""));
    }

    @Override
    public void checkCancelled() {
        try {
            monitor.checkCanceled();
        } catch (CanceledExecutionException e) {
            throw new CancellationException();
        }
    }
}
