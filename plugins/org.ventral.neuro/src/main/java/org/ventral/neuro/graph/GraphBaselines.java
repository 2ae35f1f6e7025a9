package org.ventral.neuro.graph;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.ventral.core.ParallelExecutor;

/** Baseline graph estimators. Each maximises the policy's reward on the reward stimuli, under the common refit. */
final class GraphBaselines {
    /** 7 regions have 2^21 graphs, and 8 have 2^28. */
    static final int MAX_EXHAUSTIVE_REGION_COUNT = 7;

    /** The threshold is lowered until this many consecutive edges have not improved the best reward. */
    private static final int MAX_EDGES_WITHOUT_IMPROVEMENT = 21;

    private final RegionDataset regions;
    private final RidgeRefit refit;
    private final PairAssociations associations;

    GraphBaselines(RegionDataset regions, RidgeRefit refit) {
        this.regions = regions;
        this.refit = refit;
        associations = new PairAssociations(regions, regions.getFitCount());
    }

    UndirectedGraph thresholdCorrelation() {
        return findBestThreshold(associations.measureCorrelation());
    }

    UndirectedGraph thresholdPartialCorrelation() {
        return findBestThreshold(associations.measurePartialCorrelation(0.1));
    }

    /** Enumerates all graphs in Gray-code order, so that consecutive graphs differ in one edge. */
    UndirectedGraph searchExhaustively() {
        int regionCount = regions.getRegionCount();
        double[][] rewards = ParallelExecutor.map(regionCount, this::computeRewardsByNeighborMask)
                .toArray(double[][]::new);
        List<UndirectedGraph.Pair> pairs = UndirectedGraph.listPairs(regionCount);
        int[] neighborMasks = new int[regionCount];
        double best = 0;
        int bestMask = 0;
        for (int step = 1; step < 1 << pairs.size(); step++) {
            UndirectedGraph.Pair flipped = pairs.get(Integer.numberOfTrailingZeros(step));
            neighborMasks[flipped.source()] ^= 1 << flipped.target();
            neighborMasks[flipped.target()] ^= 1 << flipped.source();
            double reward = 0;
            for (int region = 0; region < regionCount; region++) {
                reward += rewards[region][neighborMasks[region]];
            }
            if (reward > best) {
                best = reward;
                bestMask = step ^ (step >> 1);
            }
        }
        return new UndirectedGraph(regionCount, toBitSet(bestMask));
    }

    private double[] computeRewardsByNeighborMask(int target) {
        return IntStream.range(0, 1 << regions.getRegionCount())
                .mapToDouble(mask -> (mask >> target & 1) == 1 ? 0 : refit.computeReward(target, toBitSet(mask)))
                .toArray();
    }

    /** Ranks the pairs by their {@code strengths}, and returns the prefix with the highest reward. */
    private UndirectedGraph findBestThreshold(double[] strengths) {
        int[] ranked = PairAssociations.rankPairs(strengths);
        UndirectedGraph best = new UndirectedGraph(regions.getRegionCount(), new BitSet());
        for (int edgeCount = 1;
                edgeCount <= Math.min(ranked.length, best.getEdgeCount() + MAX_EDGES_WITHOUT_IMPROVEMENT);
                edgeCount++) {
            BitSet bits = new BitSet();
            IntStream.of(ranked).limit(edgeCount).forEach(bits::set);
            UndirectedGraph graph = new UndirectedGraph(regions.getRegionCount(), bits);
            if (refit.computeReward(graph) > refit.computeReward(best)) {
                best = graph;
            }
        }
        return best;
    }

    private static BitSet toBitSet(int mask) {
        return BitSet.valueOf(new long[] {mask});
    }
}
