package org.ventral.core;

import org.ventral.core.Environment.Status;

/**
 * The outcome of one episode.
 *
 * @param totalReward the {@link Environment#getEpisodeReturn() return}, without reward shaping
 * @param status {@code RUNNING} if the episode was stopped at a step limit
 */
public record EpisodeResult(int seed, int stepCount, double totalReward, Status status) {}
