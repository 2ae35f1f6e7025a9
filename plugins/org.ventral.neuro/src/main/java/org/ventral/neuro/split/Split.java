package org.ventral.neuro.split;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The stimuli on which a map is fitted and those on which it is tested, by index. Some may be in neither. */
public record Split(int[] train, int[] test) {
    static Split of(int[] stimuli, IntPredicate isTest) {
        return new Split(
                IntStream.of(stimuli).filter(isTest.negate()).toArray(),
                IntStream.of(stimuli).filter(isTest).toArray());
    }

    /** Converts this split of groups to a split of stimuli; {@code groups} has the group of each stimulus. */
    Split expandGroups(int[] groups) {
        BitSet testGroups = new BitSet();
        IntStream.of(test).forEach(testGroups::set);
        return of(IntStream.range(0, groups.length).toArray(), i -> testGroups.get(groups[i]));
    }

    /** The indices below {@code stimulusCount} that are not in the training set. */
    public int[] getNonTrainingIndices(int stimulusCount) {
        BitSet indices = new BitSet();
        indices.set(0, stimulusCount);
        for (int stimulus : train) {
            indices.clear(stimulus);
        }
        return indices.stream().toArray();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Split split && Arrays.equals(train, split.train) && Arrays.equals(test, split.test);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(test);
    }
}
