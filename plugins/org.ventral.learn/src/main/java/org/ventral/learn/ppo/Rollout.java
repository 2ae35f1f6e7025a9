package org.ventral.learn.ppo;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.ventral.core.ActorCriticOutputs;

/** The transitions of one iteration, and their generalised advantage estimates (Schulman et al., 2016). */
final class Rollout {
    /** One environment's step, with the log probability of {@code action} and the value that the network gave. */
    record Transition(
            int[] observation, int action, float logProbability, float value, VectorEnvironment.StepResult result) {}

    /** {@code valueTarget} is the lambda-return: {@code advantage} plus the transition's value. */
    record Sample(Transition transition, double advantage, double valueTarget) {}

    private final PpoConfig.RolloutConfig config;
    /** By step and environment. */
    private final List<Transition> transitions = new ArrayList<>();

    Rollout(PpoConfig.RolloutConfig config) {
        this.config = config;
    }

    /** Transitions must be added by step and then by environment. */
    void add(Transition transition) {
        transitions.add(transition);
    }

    /**
     * One sample per transition. A truncated episode and the rollout's end bootstrap from the next observation's value.
     *
     * @param predictOutputs the network's outputs for observations
     */
    List<Sample> estimateAdvantages(Function<List<int[]>, float[][]> predictOutputs) {
        float[] nextValues = computeNextValues(predictOutputs);
        Sample[] samples = new Sample[transitions.size()];
        for (int i = samples.length - 1; i >= 0; i--) {
            Transition transition = transitions.get(i);
            double advantage = transition.result.reward() + config.discount() * nextValues[i] - transition.value;
            if (hasSuccessor(i)) {
                advantage += config.discount() * config.gaeLambda() * samples[i + config.environmentCount()].advantage;
            }
            samples[i] = new Sample(transition, advantage, advantage + transition.value);
        }
        return List.of(samples);
    }

    private float[] computeNextValues(Function<List<int[]>, float[][]> predictOutputs) {
        float[] nextValues = new float[transitions.size()];
        List<Integer> bootstrapIndices = new ArrayList<>();
        List<int[]> bootstrapObservations = new ArrayList<>();
        for (int i = 0; i < nextValues.length; i++) {
            int[] nextObservation = transitions.get(i).result.nextObservation();
            if (hasSuccessor(i)) {
                nextValues[i] = transitions.get(i + config.environmentCount()).value;
            } else if (nextObservation != null) {
                bootstrapIndices.add(i);
                bootstrapObservations.add(nextObservation);
            }
        }
        float[][] outputs = predictOutputs.apply(bootstrapObservations);
        for (int i = 0; i < outputs.length; i++) {
            nextValues[bootstrapIndices.get(i)] = ActorCriticOutputs.getValue(outputs[i]);
        }
        return nextValues;
    }

    /** Whether the rollout has the next step of the same episode. */
    private boolean hasSuccessor(int index) {
        return index + config.environmentCount() < transitions.size()
                && !transitions.get(index).result.endsEpisode();
    }
}
