package org.ventral.neuro.similarity;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.ventral.neuro.linear.Matrix;

/** The ranks of one representation's pairwise dissimilarities. Tied pairs share their mean rank. */
final class DissimilarityRanks {
    /** Dissimilarities are quantised to 2^-35, so that rounding error does not break ties. */
    private static final double QUANTIZATION_SCALE = 1L << 35;

    /** Enough for the pair indices of the largest {@link Matrix}. The higher bits of a long hold the dissimilarity. */
    private static final int PAIR_INDEX_BITS = 27;

    /** Twice each pair's centred rank, which is an integer even in a tie. */
    private final int[] ranks;

    private final double sumOfSquares;

    DissimilarityRanks(RepresentationalGeometry geometry) {
        long[] sorted = encodePairs(geometry);
        Arrays.sort(sorted);
        ranks = new int[sorted.length];
        for (int first = 0, end = 0; first < sorted.length; first = end) {
            while (end < sorted.length && areTied(sorted[end], sorted[first])) {
                end++;
            }
            for (int tied = first; tied < end; tied++) {
                ranks[decodePairIndex(sorted[tied])] = first + end - sorted.length;
            }
        }
        sumOfSquares = dot(ranks, ranks);
    }

    /** Spearman's correlation; NaN if either set of dissimilarities is constant. */
    double correlate(DissimilarityRanks other) {
        return dot(ranks, other.ranks) / Math.sqrt(sumOfSquares * other.sumOfSquares);
    }

    /** A key for a primitive sort: {@code value}, from -1 to 1, in the high bits and {@code pairIndex} in the low. */
    static long encodePair(double value, int pairIndex) {
        return (long) Math.rint(QUANTIZATION_SCALE * value) << PAIR_INDEX_BITS | pairIndex;
    }

    static int decodePairIndex(long key) {
        return (int) key & ((1 << PAIR_INDEX_BITS) - 1);
    }

    static boolean areTied(long firstKey, long secondKey) {
        return firstKey >> PAIR_INDEX_BITS == secondKey >> PAIR_INDEX_BITS;
    }

    private static long[] encodePairs(RepresentationalGeometry geometry) {
        int stimulusCount = geometry.gram().getRowCount();
        IntFunction<double[]> rows = geometry.getDissimilarityRows();
        long[] pairs = new long[stimulusCount * (stimulusCount - 1) / 2];
        for (int i = 0, pairIndex = 0; i < stimulusCount; i++) {
            double[] row = rows.apply(i);
            for (int j = 0; j < i; j++, pairIndex++) {
                pairs[pairIndex] = encodePair(row[j] - 1, pairIndex);
            }
        }
        return pairs;
    }

    private static double dot(int[] first, int[] second) {
        double sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += (double) first[i] * second[i];
        }
        return sum;
    }
}
