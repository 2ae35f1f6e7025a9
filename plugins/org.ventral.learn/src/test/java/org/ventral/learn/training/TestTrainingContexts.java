package org.ventral.learn.training;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.ventral.backend.onednn.OneDnnBackend;
import org.ventral.core.Progress;
import org.ventral.learn.checkpoint.CheckpointStore;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.BackendSelector;

/** Training contexts for tests. */
public final class TestTrainingContexts {
    public static final Backend BACKEND = new OneDnnBackend();
    public static final BackendSelector BACKENDS = new BackendSelector(List.of(BACKEND), BackendSelector.AUTO);

    private TestTrainingContexts() {}

    /** Writes no intermediate checkpoints. */
    public static <P> TrainingContext<P> create(Path directory, String cacheName) {
        CheckpointStore checkpoints =
                new CheckpointStore(directory.resolve(cacheName), Duration.ofDays(1), Long.MAX_VALUE);
        return new TrainingContext<>(checkpoints, directory, BACKENDS, Progress.NONE, curve -> {});
    }

    /** Writes a checkpoint before every step, and cancels once progress exceeds {@code cancelFraction}. */
    public static <P> TrainingContext<P> createCancelling(double cancelFraction, Path directory, String cacheName) {
        Progress progress = new Progress() {
            @Override
            public void report(double fraction, String message) {
                if (fraction > cancelFraction) {
                    throw new CancellationException();
                }
            }

            @Override
            public void checkCancelled() {}
        };
        CheckpointStore checkpoints = new CheckpointStore(directory.resolve(cacheName), Duration.ZERO, Long.MAX_VALUE);
        return new TrainingContext<>(checkpoints, directory, BACKENDS, progress, curve -> {});
    }
}
