package org.ventral.neuro.similarity;

import java.util.Arrays;

/**
 * The pairs of an RDM in ascending order of dissimilarity. The ranks in any bootstrap sample follow from it in linear
 * time, so an RDM is sorted only once.
 *
 * @param pairs pair indices
 * @param levels for each element of {@code pairs}, the position of the first pair that is tied with it
 */
record PairOrder(int[] pairs, int[] levels) {
    static PairOrder of(Rdm rdm) {
        double max = Arrays.stream(rdm.values()).map(Math::abs).max().orElse(0);
        // A power of two, so that scaling is exact and integer dissimilarities keep their ties.
        double scale = Math.scalb(1.0, -Math.getExponent(Math.max(max, Double.MIN_NORMAL)) - 1);
        long[] keys = new long[rdm.values().length];
        Arrays.setAll(keys, pair -> DissimilarityRanks.encodePair(scale * rdm.values()[pair], pair));
        Arrays.sort(keys);
        int[] pairs = new int[keys.length];
        int[] levels = new int[keys.length];
        for (int i = 0; i < keys.length; i++) {
            pairs[i] = DissimilarityRanks.decodePairIndex(keys[i]);
            levels[i] = i > 0 && DissimilarityRanks.areTied(keys[i], keys[i - 1]) ? levels[i - 1] : i;
        }
        return new PairOrder(pairs, levels);
    }

    /** The order of the pairs of {@code sample}, by their indices in it. */
    PairOrder select(StimulusSample sample) {
        int[] pairIndices = sample.pairIndices();
        int pairCount = sample.weights().length;
        int[] selectedPairs = new int[pairCount];
        int[] selectedLevels = new int[pairCount];
        // Without a branch, since whether a pair is sampled is unpredictable.
        for (int i = 0, count = 0; count < pairCount; i++) {
            int pair = pairIndices[pairs[i]];
            selectedPairs[count] = pair;
            selectedLevels[count] = levels[i];
            count += ~pair >>> (Integer.SIZE - 1);
        }
        for (int i = 0, previous = -1, first = 0; i < pairCount; i++) {
            first = selectedLevels[i] == previous ? first : i;
            previous = selectedLevels[i];
            selectedLevels[i] = first;
        }
        return new PairOrder(selectedPairs, selectedLevels);
    }

    /** The position after the last pair that is tied with the one at {@code first}. */
    int findTieEnd(int first) {
        int end = first + 1;
        while (end < levels.length && levels[end] == first) {
            end++;
        }
        return end;
    }

    /** By pair index, twice the centred rank in {@code sample}, whose order this is. Ties share their mean rank. */
    double[] computeRanks(StimulusSample sample) {
        int[] weights = sample.weights();
        double[] ranks = new double[pairs.length];
        long lowerWeight = 0;
        for (int first = 0, end; first < pairs.length; first = end) {
            end = findTieEnd(first);
            long tiedWeight = 0;
            for (int i = first; i < end; i++) {
                tiedWeight += weights[pairs[i]];
            }
            for (int i = first; i < end; i++) {
                ranks[pairs[i]] = (double) (2 * lowerWeight + tiedWeight - sample.totalWeight());
            }
            lowerWeight += tiedWeight;
        }
        return ranks;
    }
}
