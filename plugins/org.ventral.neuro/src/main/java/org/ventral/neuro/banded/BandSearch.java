package org.ventral.neuro.banded;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The hyperparameters among which each target chooses. A subset of the groups is a bit mask, and is fitted with the
 * candidates that have no weight outside it.
 *
 * @param groups each feature space's group, numbered from 0
 * @param candidates each has a weight for the kernel of every feature space, and the weights sum to 1
 * @param penalties in units of a kernel's mean eigenvalue
 */
public record BandSearch(int[] groups, List<double[]> candidates, double[] penalties) {
    /**
     * The candidates are each space alone, then equal weights within each subset, then random weights. Those alternate
     * between all spaces and the smaller subsets, and between uniform and sparse draws from the simplex.
     *
     * @param candidateCount it is exceeded if the candidates that are not random need more
     */
    public static BandSearch create(int[] groups, int candidateCount, long seed) {
        int fullMask = getFullMask(groups);
        List<double[]> candidates = new ArrayList<>();
        for (int space = 0; space < groups.length; space++) {
            candidates.add(new double[groups.length]);
            candidates.get(space)[space] = 1;
        }
        int[] masks = IntStream.rangeClosed(1, fullMask)
                .filter(mask -> IntStream.of(groups)
                                .filter(group -> (mask >> group & 1) == 1)
                                .count()
                        > 1)
                .toArray();
        SplittableRandom random = new SplittableRandom(seed);
        IntStream.of(masks).forEach(mask -> candidates.add(sampleWeights(groups, mask, 0, random)));
        for (int draw = 0; masks.length > 0 && candidates.size() < candidateCount; draw++) {
            int mask = draw % 2 == 0 || masks.length == 1 ? fullMask : masks[draw / 2 % (masks.length - 1)];
            candidates.add(sampleWeights(groups, mask, draw / 2 % 2 == 0 ? 3 : 1, random));
        }
        // Three steps a decade, from 1e-4 to 1e5.
        return new BandSearch(
                groups,
                candidates,
                IntStream.rangeClosed(-12, 15)
                        .mapToDouble(step -> Math.pow(10, step / 3.0))
                        .toArray());
    }

    public int getSpaceCount() {
        return groups.length;
    }

    /** The subset of all groups, which is also the number of subsets that are not empty. */
    public int getFullMask() {
        return getFullMask(groups);
    }

    /** Whether all the weight of {@code candidate} is on the groups in {@code mask}. */
    boolean isEligible(int candidate, int mask) {
        return IntStream.range(0, groups.length)
                .allMatch(space -> candidates.get(candidate)[space] == 0 || (mask >> groups[space] & 1) == 1);
    }

    private static int getFullMask(int[] groups) {
        return (2 << IntStream.of(groups).max().orElseThrow()) - 1;
    }

    /** Normalised powers of exponential variates: equal for an {@code exponent} of 0, and uniform on the simplex for 1. */
    private static double[] sampleWeights(int[] groups, int mask, int exponent, SplittableRandom random) {
        double[] weights = IntStream.of(groups)
                .mapToDouble(group -> (mask >> group & 1) * Math.pow(random.nextExponential(), exponent))
                .toArray();
        double sum = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / sum).toArray();
    }
}
