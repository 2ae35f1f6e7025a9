package org.ventral.learn.ppo;

import org.ventral.learn.agent.AgentCurvePoint;

/**
 * A row of PPO's learning curve. The statistics are means over the iterations since the previous row.
 *
 * @param entropy of the policy, in nats
 * @param approximateKl an estimate of the Kullback-Leibler divergence of the updated policy from the rollout's policy
 * @param clipFraction the fraction of samples whose probability ratio was outside the clip range
 * @param explainedVariance of the returns, by the values that were predicted in the rollout
 */
public record PpoCurvePoint(
        int updateCount,
        int stepCount,
        double loss,
        double meanReturn,
        int episodeCount,
        double entropy,
        double approximateKl,
        double clipFraction,
        double explainedVariance,
        int liveUnitCount)
        implements AgentCurvePoint {}
