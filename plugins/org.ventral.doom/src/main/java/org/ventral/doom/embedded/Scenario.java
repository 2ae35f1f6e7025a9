package org.ventral.doom.embedded;

import java.util.List;

/** A task: its map, its actors and its rewards. An instance serves one episode at a time. */
interface Scenario {
    /**
     * The values of ViZDoom's .cfg file for the scenario.
     *
     * @param firstTic the number of tics before the agent's first action
     * @param timeoutTics the maximum number of tics after that
     * @param livingReward the reward for each of those tics
     */
    record ScenarioRules(
            List<PlayerButton> buttons,
            int firstTic,
            int timeoutTics,
            double livingReward,
            double deathPenalty,
            boolean hasStatusBar) {
        static final int NO_TIMEOUT = Integer.MAX_VALUE;
    }

    ScenarioRules getRules();

    LevelMap getLevel();

    /** Positions the player and spawns the other actors, before the first tic. */
    void onEpisodeStart(GameWorld world);

    /** Runs in each tic, after the actors have moved. */
    default void onTicEnd(GameWorld world) {}

    /** Runs in each tic, before the player moves. */
    default void onPlayerTic(GameWorld world) {}

    default void onWeaponFired(GameWorld world) {}

    default void onMonsterKilled(GameWorld world, Actor monster) {}

    /** Called when the player overlaps an item. Returns whether the item is consumed. */
    default boolean tryPickUpItem(GameWorld world) {
        return false;
    }
}
