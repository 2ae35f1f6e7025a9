package org.ventral.neuro.graph;

import java.util.Arrays;

/**
 * Scores any graph without another pass of the reward network. A prediction is a sum over neighbours, so its
 * correlation with the measured responses follows from the dot products of those terms with each other and with the
 * responses.
 */
final class RewardTable {
    private final CandidatePairs candidates;
    private final FloatMatrix[] products;
    private final double[] squares;
    private final GraphObjective objective;
    private final int regionCount;
    private final boolean[] isNeighbor;
    private final double[] overlaps;

    /** A graph's reward and its plain correlation, each as a mean over regions. */
    record GraphScore(double reward, double correlation) {}

    /**
     * @param products for each target region, slots x slots of its neighbourhood; its own slot refers to its measured
     *     responses
     * @param squares the sum of squares of each region's measured responses
     */
    RewardTable(CandidatePairs candidates, FloatMatrix[] products, double[] squares, GraphObjective objective) {
        this.candidates = candidates;
        this.products = products;
        this.squares = squares;
        this.objective = objective;
        regionCount = squares.length;
        isNeighbor = new boolean[candidates.getMaxNeighborhoodSize()];
        overlaps = new double[isNeighbor.length];
    }

    /**
     * Scores the graph in one {@code row} of {@code graphs}, where an edge is positive.
     *
     * @param gains receives, in that row, the summed reward with each edge minus that without it
     */
    GraphScore scoreGraph(FloatMatrix graphs, int row, FloatMatrix gains) {
        int offset = row * graphs.columnCount();
        Arrays.fill(gains.values(), offset, offset + graphs.columnCount(), (float) -objective.edgeCost());
        double reward = 0;
        double correlations = 0;
        for (int target = 0; target < regionCount; target++) {
            int[] indices = candidates.getCandidateIndices(target);
            for (int slot = 0; slot < indices.length; slot++) {
                isNeighbor[slot] = indices[slot] >= 0 && graphs.values()[offset + indices[slot]] > 0;
                reward -= isNeighbor[slot] ? objective.edgeCost() / 2 : 0;
            }
            double correlation = computeCorrelationAndGains(target, gains.values(), offset);
            correlations += correlation;
            reward += objective.computeReward(correlation);
        }
        return new GraphScore(reward / regionCount, correlations / regionCount);
    }

    /** The correlation of {@code target} given its neighbours. Adds its term of each edge's gain to {@code gains}. */
    private double computeCorrelationAndGains(int target, float[] gains, int offset) {
        int[] indices = candidates.getCandidateIndices(target);
        int size = indices.length;
        int ownSlot = candidates.findSlot(target, target);
        float[] dotProducts = products[target].values();
        Arrays.fill(overlaps, 0);
        for (int slot = 0; slot < size; slot++) {
            if (isNeighbor[slot]) {
                for (int other = 0; other < size; other++) {
                    overlaps[other] += dotProducts[slot * size + other];
                }
            }
        }
        double predicted = 0;
        for (int slot = 0; slot < size; slot++) {
            predicted += isNeighbor[slot] ? overlaps[slot] : 0;
        }
        double correlation = GraphObjective.computeCorrelation(overlaps[ownSlot], predicted, squares[target]);
        double reward = objective.computeReward(correlation);
        for (int slot = 0; slot < size; slot++) {
            if (slot != ownSlot) {
                int change = isNeighbor[slot] ? -1 : 1;
                double toggledCorrelation = GraphObjective.computeCorrelation(
                        overlaps[ownSlot] + change * (double) dotProducts[slot * size + ownSlot],
                        predicted + 2 * change * overlaps[slot] + dotProducts[slot * size + slot],
                        squares[target]);
                gains[offset + indices[slot]] +=
                        (float) (change * (objective.computeReward(toggledCorrelation) - reward));
            }
        }
        return correlation;
    }
}
