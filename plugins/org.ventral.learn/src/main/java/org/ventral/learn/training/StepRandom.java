package org.ventral.learn.training;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** An independent random number stream per training step, so that a checkpoint needs no generator state. */
public final class StepRandom {
    private StepRandom() {}

    public static RandomGenerator of(int seed, int step) {
        return new SplittableRandom(new SplittableRandom(seed).nextLong() + step);
    }
}
