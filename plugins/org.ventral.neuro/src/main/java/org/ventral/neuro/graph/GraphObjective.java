package org.ventral.neuro.graph;

/**
 * The objective of every graph search: the sum over regions of a smoothed correlation between predicted and measured
 * responses, minus a cost for each edge.
 *
 * @param smoothing the correlation below which the reward is quadratic
 */
record GraphObjective(double smoothing, double edgeCost) {
    private static final double STANDARD_ERRORS = 2.5;

    /** Divided by the stimulus count and added to the edge cost, to offset the reward of chance correlations. */
    private static final double CHANCE_EDGE_COST = 0.5;

    /** @param stimulusCount the sample size of the correlations, which determines their standard error */
    static GraphObjective forStimulusCount(int stimulusCount, double edgeCost) {
        return new GraphObjective(
                STANDARD_ERRORS / Math.sqrt(stimulusCount), edgeCost + CHANCE_EDGE_COST / stimulusCount);
    }

    /** Pooled over neuroids and stimuli, from sums of products and squares. An all-zero prediction gives 0. */
    static double computeCorrelation(double products, double predictedSquares, double measuredSquares) {
        double scale = predictedSquares * measuredSquares;
        return scale <= 0 ? 0 : products / Math.sqrt(scale);
    }

    /** A signed square near zero, so that a chance correlation stays below the edge cost; asymptotically linear. */
    double computeReward(double correlation) {
        return Math.copySign(Math.sqrt(correlation * correlation + smoothing * smoothing) - smoothing, correlation);
    }
}
