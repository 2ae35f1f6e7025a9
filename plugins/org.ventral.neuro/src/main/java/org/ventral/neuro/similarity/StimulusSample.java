package org.ventral.neuro.similarity;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A bootstrap sample of the stimuli, as weights on the pairs of an {@link Rdm}. A pair occurs as often as the product of
 * its stimuli's counts. Pairs of a stimulus with itself are excluded, since their 0 would agree with every model.
 *
 * @param stimuli the sampled stimuli, ascending and distinct. The sample's pairs are their lower triangle
 * @param counts the multiplicity of each of {@code stimuli}
 * @param pairIndices for each pair of the RDM, its index among the sample's pairs; -1 if it is not sampled
 * @param weights the multiplicity of each of the sample's pairs
 */
record StimulusSample(int[] stimuli, int[] counts, int[] pairIndices, int[] weights, long totalWeight) {
    /** @param allCounts the multiplicity of every stimulus of the RDM */
    static StimulusSample of(int[] allCounts) {
        int[] stimuli = IntStream.range(0, allCounts.length)
                .filter(i -> allCounts[i] > 0)
                .toArray();
        int[] counts = IntStream.of(stimuli).map(i -> allCounts[i]).toArray();
        int[] pairIndices = new int[Rdm.getPairCount(allCounts.length)];
        Arrays.fill(pairIndices, -1);
        int[] weights = new int[Rdm.getPairCount(stimuli.length)];
        long totalWeight = 0;
        for (int i = 0, pair = 0; i < stimuli.length; i++) {
            int rowOffset = Rdm.getPairCount(stimuli[i]);
            for (int j = 0; j < i; j++, pair++) {
                pairIndices[rowOffset + stimuli[j]] = pair;
                weights[pair] = counts[i] * counts[j];
                totalWeight += weights[pair];
            }
        }
        return new StimulusSample(stimuli, counts, pairIndices, weights, totalWeight);
    }

    /** Every stimulus once. */
    static StimulusSample ofAll(int stimulusCount) {
        return of(IntStream.range(0, stimulusCount).map(i -> 1).toArray());
    }
}
