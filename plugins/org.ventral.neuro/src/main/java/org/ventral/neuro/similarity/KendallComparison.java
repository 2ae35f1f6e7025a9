package org.ventral.neuro.similarity;

import java.util.List;

/** Kendall's tau-a: concordant minus discordant pairs of dissimilarities, over all pairs. Ties count as neither. */
final class KendallComparison implements RdmMetric.Comparison {
    private final List<PairOrder> first;
    private final List<PairOrder> second;

    KendallComparison(List<Rdm> first, List<Rdm> second) {
        this.first = CosineComparison.sortPairs(first);
        this.second = CosineComparison.sortPairs(second);
    }

    @Override
    public double[][] compare(StimulusSample sample) {
        List<int[]> columns = second.stream()
                .map(order -> getLevelsByPair(order.select(sample)))
                .toList();
        double totalCount = sample.totalWeight() * (sample.totalWeight() - 1.0) / 2;
        return first.stream()
                .map(order -> order.select(sample))
                .map(order -> columns.stream()
                        .mapToDouble(levels -> computeConcordance(order, levels, sample.weights()) / totalCount)
                        .toArray())
                .toArray(double[][]::new);
    }

    private static int[] getLevelsByPair(PairOrder order) {
        int[] levels = new int[order.pairs().length];
        for (int i = 0; i < levels.length; i++) {
            levels[order.pairs()[i]] = order.levels()[i];
        }
        return levels;
    }

    /** Visits the pairs in {@code order}, and keeps the weight visited at each of {@code levels} in a Fenwick tree. */
    private static long computeConcordance(PairOrder order, int[] levels, int[] weights) {
        int[] pairs = order.pairs();
        int[] tree = new int[pairs.length + 1];
        int[] levelWeights = new int[pairs.length];
        long visitedWeight = 0;
        long concordance = 0;
        for (int start = 0, end; start < pairs.length; start = end) {
            end = order.findTieEnd(start);
            for (int i = start; i < end; i++) {
                int level = levels[pairs[i]];
                long lowerWeight = 0;
                for (int node = level; node > 0; node &= node - 1) {
                    lowerWeight += tree[node];
                }
                concordance += weights[pairs[i]] * (2 * lowerWeight + levelWeights[level] - visitedWeight);
            }
            for (int i = start; i < end; i++) {
                int level = levels[pairs[i]];
                int weight = weights[pairs[i]];
                for (int node = level + 1; node < tree.length; node += node & -node) {
                    tree[node] += weight;
                }
                levelWeights[level] += weight;
                visitedWeight += weight;
            }
        }
        return concordance;
    }
}
