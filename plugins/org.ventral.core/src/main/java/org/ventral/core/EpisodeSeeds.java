package org.ventral.core;

import java.util.SplittableRandom;

/**
 * Derives episode seeds from a run's seed. Training and evaluation use disjoint ranges, so that no agent is evaluated
 * on a training episode, whatever the seeds of the two runs. Every seed fits ViZDoom's 32 bits.
 */
public final class EpisodeSeeds {
    private static final int RANGE_SIZE = 1 << 30;

    private EpisodeSeeds() {}

    public static int getTrainingSeed(long runSeed, int episodeIndex) {
        return RANGE_SIZE + getEvaluationSeed(runSeed, episodeIndex);
    }

    public static int getEvaluationSeed(long runSeed, int episodeIndex) {
        return Math.floorMod(new SplittableRandom(runSeed).nextInt(RANGE_SIZE) + (long) episodeIndex, RANGE_SIZE);
    }
}
