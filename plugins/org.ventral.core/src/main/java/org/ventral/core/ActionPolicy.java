package org.ventral.core;

import java.util.random.RandomGenerator;

/** Selects an action for an environment's current state. */
public interface ActionPolicy {
    ActionPolicy NOOP = (environment, random) -> Environment.NOOP_ACTION;
    ActionPolicy RANDOM =
            (environment, random) -> random.nextInt(environment.getActions().size());

    int selectAction(Environment environment, RandomGenerator random);

    /** Discards any state from an earlier episode. */
    default void startEpisode() {}
}
