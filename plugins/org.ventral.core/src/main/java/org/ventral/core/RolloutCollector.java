package org.ventral.core;

import java.io.IOException;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.ventral.core.Environment.Status;

/**
 * Runs a policy in one environment, and reports each transition to a listener. A trainer calls {@link #startEpisode} and
 * {@link #step} between its updates; an evaluation calls {@link #runEpisode}. The collector never requests a frame, so
 * only those that the policy or the listener reads are rendered.
 */
public final class RolloutCollector {
    /** During each call, the environment is in the state that the method's name describes. */
    public interface Listener {
        default void afterReset() throws IOException {}

        /** @param stepIndex within the episode, from 0 */
        default void beforeStep(int stepIndex, int action) throws IOException {}

        /** @param reward the result of {@link Environment#step}, which includes any reward shaping */
        default void afterStep(int action, double reward) throws IOException {}
    }

    private final Environment environment;
    private final Listener listener;
    private int seed;
    private int stepCount;

    public RolloutCollector(Environment environment, Listener listener) {
        this.environment = environment;
        this.listener = listener;
    }

    public void startEpisode(int episodeSeed) throws IOException {
        seed = episodeSeed;
        stepCount = 0;
        environment.reset(seed);
        listener.afterReset();
    }

    public boolean isEpisodeRunning() {
        return environment.getStatus() == Status.RUNNING;
    }

    public void step(int action) throws IOException {
        listener.beforeStep(stepCount++, action);
        listener.afterStep(action, environment.step(action));
    }

    /** The current episode, up to its last step. */
    public EpisodeResult getEpisodeResult() {
        return new EpisodeResult(seed, stepCount, environment.getEpisodeReturn(), environment.getStatus());
    }

    /** Runs one episode of at most {@code stepLimit} steps. {@code episodeSeed} also seeds the policy. */
    public EpisodeResult runEpisode(int episodeSeed, ActionPolicy policy, int stepLimit) throws IOException {
        startEpisode(episodeSeed);
        policy.startEpisode();
        // The split decorrelates the policy from an environment that uses the same generator and seed.
        RandomGenerator random = new SplittableRandom(episodeSeed).split();
        while (isEpisodeRunning() && stepCount < stepLimit) {
            step(policy.selectAction(environment, random));
        }
        return getEpisodeResult();
    }
}
