package org.ventral.learn.ppo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RolloutTest {
    /** An observation is its own value here. */
    private static Rollout.Transition createTransition(
            float value, double reward, boolean endsEpisode, int... nextObservation) {
        return new Rollout.Transition(
                new int[0],
                0,
                0,
                value,
                new VectorEnvironment.StepResult(
                        reward, endsEpisode, nextObservation.length == 0 ? null : nextObservation));
    }

    @Test
    void minibatchesPartitionSamplesEquallyByEnvironment() {
        List<Rollout.Sample> samples = IntStream.range(0, 12)
                .mapToObj(index -> new Rollout.Sample(createTransition(0, 0, true), index % 3, index))
                .toList();

        List<Minibatch> minibatches = Minibatch.partition(samples, 3, 2, new Random(1));

        assertThat(minibatches).flatExtracting(Minibatch::samples).containsExactlyInAnyOrderElementsOf(samples);
        assertThat(minibatches)
                .hasSize(2)
                .allSatisfy(minibatch -> assertThat(minibatch.samples())
                        .extracting(Rollout.Sample::advantage)
                        .containsExactly(0.0, 0.0, 1.0, 1.0, 2.0, 2.0));
        assertThat(Minibatch.partition(samples, 3, 2, new Random(2))).isNotEqualTo(minibatches);
    }

    /**
     * Environment 0 is truncated at its second step, and environment 1 terminates at its first. The expected values are
     * from Stable-Baselines3's {@code RolloutBuffer}, with its timeout bootstrap added to the reward.
     */
    @Test
    void advantagesBootstrapAfterTruncationAndNeverCrossEpisodes() {
        Rollout rollout = new Rollout(new PpoConfig.RolloutConfig(2, 3, 0.5, 0.75));
        rollout.add(createTransition(1, 1, false, 2));
        rollout.add(createTransition(4, 3, true));
        rollout.add(createTransition(2, 0, true, 8));
        rollout.add(createTransition(-1, 2, false, 3));
        rollout.add(createTransition(5, -1, false, 6));
        rollout.add(createTransition(3, 0, false, -2));

        List<Rollout.Sample> samples = rollout.estimateAdvantages(observations -> observations.stream()
                .map(observation -> new float[] {0, observation[0]})
                .toArray(float[][]::new));

        assertThat(samples).extracting(Rollout.Sample::advantage).containsExactly(1.75, -1.0, 2.0, 3.0, -3.0, -4.0);
        assertThat(samples).extracting(Rollout.Sample::valueTarget).containsExactly(2.75, 3.0, 4.0, 2.0, 2.0, -1.0);
    }
}
