package org.ventral.nodes.train;

import static org.ventral.nodes.train.Trainers.formatNumber;

import java.util.StringJoiner;
import org.ventral.doom.RewardShaping;
import org.ventral.learn.training.LearningRates;
import org.ventral.node.api.Execution;

/** Records the resolved hyperparameters that the reinforcement learning algorithms share. */
final class AgentProvenance {
    private AgentProvenance() {}

    static void recordConfig(InitialNetwork network, LearningRates rates, RewardShaping rewards, Execution execution) {
        execution.recordFact("learning_rate", rates.general());
        execution.recordFact("dense_learning_rate", rates.dense());
        execution.recordFact("reward_scale", rewards.scale());
        StringJoiner shaping = new StringJoiner(", ", " and shaped with ", "").setEmptyValue("");
        recordShapingTerm(
                "healing_reward",
                rewards.healingReward(),
                "a reward of %s per point of health gained",
                shaping,
                execution);
        recordShapingTerm(
                "damage_penalty",
                rewards.damagePenalty(),
                "a penalty of %s per point of health lost",
                shaping,
                execution);
        recordShapingTerm("shot_penalty", rewards.shotPenalty(), "a penalty of %s per shot", shaping, execution);
        recordShapingTerm(
                "new_ground_reward",
                rewards.explorationReward(),
                "a reward of %s per new square of the map",
                shaping,
                execution);
        execution.recordMethod("Training rewards were scaled by " + formatNumber(rewards.scale()) + shaping
                + "; reported returns are the scenario's own.");
        int frameCount = network.preprocessing().getFrameCount();
        if (frameCount > 1) {
            execution.recordMethod("An observation was a stack of the last " + frameCount
                    + " frames, and a still stimulus was repeated through the stack.");
        }
        execution.recordMethod(network.formatMethod(rates));
    }

    private static void recordShapingTerm(
            String key, double weight, String template, StringJoiner shaping, Execution execution) {
        execution.recordFact(key, weight);
        if (weight != 0) {
            shaping.add(template.replace("%s", formatNumber(weight)));
        }
    }
}
