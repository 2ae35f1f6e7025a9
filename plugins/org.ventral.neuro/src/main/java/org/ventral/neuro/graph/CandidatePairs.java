package org.ventral.neuro.graph;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The pairs of regions that the policy may select, numbered in the order of {@link UndirectedGraph#listPairs}. Training
 * takes time in proportion to their number.
 */
final class CandidatePairs {
    /** All pairs of 25 regions. */
    private static final int MIN_CANDIDATE_COUNT = 300;

    private static final double CHANCE_QUANTILE = 0.999;

    /** Most of the edge cost serves to reject chance correlations, which the screening has already done. */
    private static final double SCREENED_COST_FRACTION = 1.0 / 3;

    private final boolean isTruncated;
    private final int[] pairs;
    private final int[][] neighborhoods;
    private final int[][] candidateIndices;

    private CandidatePairs(UndirectedGraph graph, boolean isTruncated) {
        this.isTruncated = isTruncated;
        pairs = graph.bits().stream().toArray();
        int regionCount = graph.regionCount();
        neighborhoods = new int[regionCount][];
        candidateIndices = new int[regionCount][];
        for (int index = 0; index < regionCount; index++) {
            int region = index;
            BitSet members = graph.getNeighbors(region);
            members.set(region);
            neighborhoods[region] = members.stream().toArray();
            candidateIndices[region] = members.stream()
                    .map(other -> other == region
                            ? -1
                            : Arrays.binarySearch(pairs, UndirectedGraph.getPairIndex(regionCount, region, other)))
                    .toArray();
        }
    }

    /**
     * All pairs if they are few. Otherwise those whose partial correlation or nonlinear dependence on the training
     * stimuli exceeds chance. If they are too many, the two rankings alternate in adding their best remaining pair.
     *
     * @param candidatesPerRegion the maximum candidate count over the region count
     */
    static CandidatePairs screen(RegionDataset regions, int candidatesPerRegion, int seed) {
        int regionCount = regions.getRegionCount();
        long candidateCount = Math.max(MIN_CANDIDATE_COUNT, (long) candidatesPerRegion * regionCount);
        if (UndirectedGraph.getPairCount(regionCount) <= candidateCount) {
            return new CandidatePairs(UndirectedGraph.of(regionCount, pair -> true), false);
        }
        PairAssociations measured = new PairAssociations(regions, regions.getTrainingCount());
        PairAssociations shuffled = measured.shuffleRegions(new Random(seed));
        List<int[]> orders = List.of(
                rankAboveChance(measured.measurePartialCorrelation(1), shuffled.measurePartialCorrelation(1)),
                rankAboveChance(measured.measureNonlinearDependence(), shuffled.measureNonlinearDependence()));
        int[] ranked = IntStream.range(0, Math.max(orders.get(0).length, orders.get(1).length))
                .flatMap(rank ->
                        orders.stream().filter(order -> rank < order.length).mapToInt(order -> order[rank]))
                .distinct()
                .toArray();
        BitSet selected = new BitSet();
        IntStream.of(ranked).limit(candidateCount).forEach(selected::set);
        return new CandidatePairs(new UndirectedGraph(regionCount, selected), ranked.length > candidateCount);
    }

    /** The pairs above {@link #CHANCE_QUANTILE} of the {@code nullStrengths}, the strongest first; at least one. */
    private static int[] rankAboveChance(double[] strengths, double[] nullStrengths) {
        Arrays.sort(nullStrengths);
        double threshold = nullStrengths[(int) (CHANCE_QUANTILE * nullStrengths.length)];
        int[] ranked = PairAssociations.rankPairs(strengths);
        return IntStream.of(ranked)
                .filter(pair -> strengths[pair] > threshold || pair == ranked[0])
                .toArray();
    }

    /** The cost of an edge among these candidates, given that among all pairs. */
    double adjustEdgeCost(double edgeCost) {
        return pairs.length < UndirectedGraph.getPairCount(neighborhoods.length)
                ? SCREENED_COST_FRACTION * edgeCost
                : edgeCost;
    }

    boolean isTruncated() {
        return isTruncated;
    }

    int getCount() {
        return pairs.length;
    }

    /** The index in {@link UndirectedGraph#listPairs} of a candidate. */
    int getPair(int candidate) {
        return pairs[candidate];
    }

    /** {@code region} and those with which it forms a candidate, ascending. An index into it is called a slot. */
    int[] getNeighborhood(int region) {
        return neighborhoods[region];
    }

    /** For each slot of the neighbourhood of {@code region}, the index of that candidate; -1 for its own slot. */
    int[] getCandidateIndices(int region) {
        return candidateIndices[region];
    }

    /** The slot of {@code member} in the neighbourhood of {@code region}. */
    int findSlot(int region, int member) {
        return Arrays.binarySearch(neighborhoods[region], member);
    }

    int getMaxNeighborhoodSize() {
        return Arrays.stream(neighborhoods)
                .mapToInt(members -> members.length)
                .max()
                .orElseThrow();
    }
}
