package org.ventral.neuro.graph;

import java.util.Random;
import org.apache.commons.rng.sampling.PermutationSampler;

/** Uniformly random permutations. */
final class RandomPermutation {
    private RandomPermutation() {}

    /** A permutation of the integers from 0 to {@code count - 1}. */
    static int[] of(int count, Random random) {
        return new PermutationSampler(random::nextLong, count, count).sample();
    }
}
