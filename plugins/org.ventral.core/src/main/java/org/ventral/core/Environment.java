package org.ventral.core;

import java.util.List;

/** An episodic reinforcement learning environment with pixel observations. Not thread-safe. */
public interface Environment extends AutoCloseable {
    /** The action that presses no button. It is not an index into {@link #getActions()}. */
    int NOOP_ACTION = -1;

    /** The episode's status. {@code DEATH} and {@code EXIT} are terminal states; {@code TIMEOUT} is a truncation. */
    enum Status {
        RUNNING,
        DEATH,
        EXIT,
        TIMEOUT;

        /** Whether no further reward could follow, so that a value estimate must not bootstrap. */
        public boolean isTerminal() {
            return this == DEATH || this == EXIT;
        }
    }

    List<String> getActions();

    /** Starts an episode. The same seed and actions give the same frames and rewards. */
    void reset(long seed);

    /** Applies {@code action} and returns its reward. */
    double step(int action);

    Status getStatus();

    /** The current observation, also after the last step. The next step or reset overwrites it. */
    RgbImage getFrame();

    /** The sum of the task's own rewards since the last reset. Reward shaping by a wrapper does not change it. */
    double getEpisodeReturn();

    @Override
    void close();
}
