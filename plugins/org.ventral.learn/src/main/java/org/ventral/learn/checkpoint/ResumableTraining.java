package org.ventral.learn.checkpoint;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Training that can be saved between any two steps and resumed in another process, with an identical result.
 *
 * @param <R> the trained model and its history
 */
public interface ResumableTraining<R extends ResumableTraining.Result> extends AutoCloseable {
    /** The stored result of finished training. */
    interface Result {
        void write(DataOutput out) throws IOException;
    }

    /** Creates the training in its initial state. */
    interface Factory<R extends Result> {
        ResumableTraining<R> createTraining() throws IOException;
    }

    boolean isFinished();

    /** Runs one step, which must be short because cancellation is checked between steps. */
    void runStep() throws IOException;

    void saveState(DataOutput out) throws IOException;

    /**
     * Restores what {@link #saveState} wrote. Must be called before the first step.
     *
     * @return false if the state cannot be restored, in which case this instance must be discarded
     */
    boolean restoreState(DataInput in) throws IOException;

    R getResult();

    @Override
    void close() throws IOException;
}
