package org.ventral.learn.checkpoint;

/** A training result, and whether it was computed, resumed from a checkpoint or read from the cache. */
public record TrainingOutcome<R>(R result, Origin origin) {
    /** The result is identical for every origin. */
    public enum Origin {
        TRAINED,
        RESUMED,
        REUSED
    }
}
