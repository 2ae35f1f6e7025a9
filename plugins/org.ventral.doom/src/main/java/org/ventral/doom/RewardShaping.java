package org.ventral.doom;

/**
 * The training reward: the scenario's reward times {@code scale}, plus unscaled shaping terms. Reported returns include
 * neither.
 *
 * @param healingReward per point of health gained
 * @param damagePenalty per point of health lost
 * @param shotPenalty per round of ammunition used
 * @param explorationReward per grid cell of the map entered for the first time in an episode
 */
public record RewardShaping(
        double scale, double healingReward, double damagePenalty, double shotPenalty, double explorationReward) {}
