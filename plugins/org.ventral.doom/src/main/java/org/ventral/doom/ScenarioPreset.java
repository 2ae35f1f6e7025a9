package org.ventral.doom;

import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.ventral.core.ActionPolicy;
import org.ventral.core.Environment;
import org.ventral.core.EpisodeSeeds;
import org.ventral.core.Progress;

/**
 * The default reward shaping and hyperparameters of a scenario. docs/training.md gives the reasons.
 *
 * @param returnSteps for DQN, like {@code targetPeriod}
 */
public record ScenarioPreset(
        double discount,
        RewardShaping rewardShaping,
        Schedule dqn,
        Schedule ppo,
        int returnSteps,
        int targetPeriod,
        int ppoEnvironmentCount) {
    /** The length of training and its learning rates, for one algorithm. */
    public record Schedule(int stepCount, double learningRate, double denseLearningRate) {}

    private static final Map<String, ScenarioPreset> PRESETS = Map.of(
            "simpler_basic",
                    new ScenarioPreset(
                            0.92,
                            new RewardShaping(0.01, 0, 0, 0, 0),
                            new Schedule(4_000, 1e-3, 5e-5),
                            new Schedule(8_000, 5e-4, 2e-5),
                            3,
                            100,
                            8),
            "defend_the_center", createLongRun(50_000, 0.95, 5, new RewardShaping(1, 0, 0, 0.1, 0), 8),
            "health_gathering", createLongRun(16_000, 0.93, 5, new RewardShaping(0.001, 0.04, 0, 0, 0.03), 8),
            "take_cover", createLongRun(100_000, 0.92, 8, new RewardShaping(0.01, 0, 0.02, 0, 0), 8),
            "predict_position", createLongRun(20_000, 0.99, 12, new RewardShaping(1, 0, 0, 0, 0), 8),
            "my_way_home", createLongRun(20_000, 0.95, 5, new RewardShaping(1, 0, 0, 0, 0.05), 32));

    private static final int ESTIMATION_STEP_COUNT = 1000;

    public static Optional<ScenarioPreset> findByName(String scenario) {
        return Optional.ofNullable(PRESETS.get(scenario));
    }

    /** For a scenario without a preset: no shaping terms, and a scale that limits a random policy's rewards to ±1. */
    public static ScenarioPreset estimateFromRandomPolicy(Environment environment, Progress progress) {
        Random random = new Random(0);
        double maxAbsoluteReward = 1;
        int episodeIndex = 0;
        for (int step = 0; step < ESTIMATION_STEP_COUNT; step++) {
            progress.checkCancelled();
            if (step == 0 || environment.getStatus() != Environment.Status.RUNNING) {
                environment.reset(EpisodeSeeds.getTrainingSeed(0, episodeIndex++));
            }
            double reward = environment.step(ActionPolicy.RANDOM.selectAction(environment, random));
            maxAbsoluteReward = Math.max(maxAbsoluteReward, Math.abs(reward));
        }
        return createLongRun(30_000, 0.95, 5, new RewardShaping(1 / maxAbsoluteReward, 0, 0, 0, 0), 8);
    }

    /** Lower learning rates and a longer target period keep more dense units live. A PPO step costs half of a DQN step. */
    private static ScenarioPreset createLongRun(
            int dqnStepCount, double discount, int returnSteps, RewardShaping shaping, int ppoEnvironmentCount) {
        return new ScenarioPreset(
                discount,
                shaping,
                new Schedule(dqnStepCount, 5e-4, 3e-5),
                new Schedule(2 * dqnStepCount, 2.5e-4, 1.5e-5),
                returnSteps,
                200,
                ppoEnvironmentCount);
    }
}
