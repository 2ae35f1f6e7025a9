package org.ventral.neuro.graph;

/**
 * The hyperparameters of graph learning.
 *
 * @param batchSize the number of graphs that the policy samples in a step, and of stimuli that the reward network
 *     trains on
 * @param edgeCost what an edge must add to the sum of the regions' correlations
 * @param hiddenUnitCount of each region in the reward network; 0 makes it linear
 * @param candidatesPerRegion limits the pairs that the policy may select to this many times the region count
 */
public record GraphTrainingConfig(
        int episodeCount,
        int batchSize,
        double learningRate,
        double klWeight,
        double edgeCost,
        int hiddenUnitCount,
        int candidatesPerRegion,
        int restartCount,
        int seed) {}
