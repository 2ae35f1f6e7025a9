package org.ventral.learn.agent;

/** The part of a learning curve's row that every reinforcement learning algorithm has. */
public interface AgentCurvePoint {
    int RETURN_WINDOW_SIZE = 20;

    int updateCount();

    int stepCount();

    /** Over the last {@value #RETURN_WINDOW_SIZE} episodes; NaN before the first has ended. */
    double meanReturn();

    /** The dense units with a positive activation in the last batch. */
    int liveUnitCount();
}
