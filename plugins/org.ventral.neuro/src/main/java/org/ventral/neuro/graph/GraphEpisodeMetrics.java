package org.ventral.neuro.graph;

/**
 * The metrics of one training episode. Each is a mean over its steps and their graphs.
 *
 * @param reward on the reward stimuli, per region, after the edge cost and before the KL term
 * @param correlation Pearson's r, from which {@code reward} is computed
 * @param loss the reward network's mean squared error on its batches, in standardised units
 * @param kl the divergence between the policy and the reward network's edge distribution, in nats per graph
 */
public record GraphEpisodeMetrics(double reward, double correlation, double loss, double kl, double edgeCount) {}
