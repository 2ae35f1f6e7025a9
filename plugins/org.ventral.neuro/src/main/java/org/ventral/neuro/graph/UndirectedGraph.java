package org.ventral.neuro.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * An undirected graph, as the row-major upper triangle of its adjacency matrix.
 *
 * @param bits one for each of {@link #listPairs}; never modified
 */
public record UndirectedGraph(int regionCount, BitSet bits) {
    /** Two region indices, with {@code source < target}. */
    public record Pair(int source, int target) {}

    public static List<Pair> listPairs(int regionCount) {
        List<Pair> pairs = new ArrayList<>();
        for (int source = 0; source < regionCount; source++) {
            for (int target = source + 1; target < regionCount; target++) {
                pairs.add(new Pair(source, target));
            }
        }
        return pairs;
    }

    static int getPairCount(int regionCount) {
        return regionCount * (regionCount - 1) / 2;
    }

    /** The index in {@link #listPairs} of two different regions, in either order. */
    static int getPairIndex(int regionCount, int first, int second) {
        int low = Math.min(first, second);
        return low * (2 * regionCount - low - 1) / 2 + Math.abs(first - second) - 1;
    }

    static UndirectedGraph of(int regionCount, IntPredicate hasPair) {
        BitSet bits = new BitSet();
        IntStream.range(0, getPairCount(regionCount)).filter(hasPair).forEach(bits::set);
        return new UndirectedGraph(regionCount, bits);
    }

    static UndirectedGraph sampleUniform(int regionCount, int edgeCount, Random random) {
        int[] ranks = RandomPermutation.of(getPairCount(regionCount), random);
        return of(regionCount, pair -> ranks[pair] < edgeCount);
    }

    public boolean hasEdge(int pair) {
        return bits.get(pair);
    }

    public int getEdgeCount() {
        return bits.cardinality();
    }

    /** The harmonic mean of the precision and recall of this graph's edges; 1 if both graphs are empty. */
    public double computeF1(UndirectedGraph truth) {
        int totalEdgeCount = getEdgeCount() + truth.getEdgeCount();
        return totalEdgeCount == 0
                ? 1
                : 2.0 * bits.stream().filter(truth::hasEdge).count() / totalEdgeCount;
    }

    BitSet getNeighbors(int region) {
        BitSet neighbors = new BitSet();
        for (int second = 0; second < regionCount; second++) {
            neighbors.set(second, second != region && hasEdge(getPairIndex(regionCount, region, second)));
        }
        return neighbors;
    }
}
