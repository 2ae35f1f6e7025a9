package org.ventral.learn.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.ventral.core.Progress;
import org.ventral.learn.checkpoint.CheckpointStore;
import org.ventral.learn.checkpoint.ResumableTraining;
import org.ventral.learn.checkpoint.TrainingOutcome;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.spec.ModelSpec;

/**
 * The resources and callbacks of a training run.
 *
 * @param curveListener receives the learning curve whenever a row is added
 * @param <P> a row of that curve
 */
public record TrainingContext<P>(
        CheckpointStore checkpoints,
        Path temporaryDirectory,
        BackendSelector backends,
        Progress progress,
        Consumer<List<P>> curveListener) {

    /** A result with its learning curve. */
    public interface ResultWithCurve<P> extends ResumableTraining.Result {
        List<P> curve();
    }

    public Backend selectBackend(ModelSpec spec) {
        return backends.selectForTraining(spec);
    }

    /**
     * See {@link CheckpointStore#completeTraining}. Back ends round differently, so {@code identity} must name the one
     * in use.
     */
    public <R extends ResultWithCurve<P>> TrainingOutcome<R> completeTraining(
            List<?> identity, ResumableTraining.Factory<R> factory, CheckpointStore.Deserializer<R> deserializer)
            throws IOException {
        TrainingOutcome<R> outcome = checkpoints.completeTraining(identity, factory, deserializer, progress);
        curveListener.accept(outcome.result().curve());
        return outcome;
    }
}
