package org.ventral.learn.dqn;

import org.ventral.learn.agent.AgentCurvePoint;

/**
 * A row of DQN's learning curve. The mean of an empty set is NaN.
 *
 * @param loss the mean over the updates since the previous row
 * @param meanQ likewise, of Q(s, a) of the sampled transitions, in units of training reward
 */
public record DqnCurvePoint(
        int updateCount,
        int stepCount,
        double loss,
        double meanReturn,
        int episodeCount,
        double epsilon,
        double meanQ,
        int liveUnitCount)
        implements AgentCurvePoint {}
