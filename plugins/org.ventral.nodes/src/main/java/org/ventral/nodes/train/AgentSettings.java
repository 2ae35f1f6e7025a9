package org.ventral.nodes.train;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.ventral.doom.RewardShaping;
import org.ventral.doom.ScenarioPreset;
import org.ventral.learn.training.LearningRates;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Setting;
import org.ventral.nodes.model.ArchitectureSettings;
import org.ventral.nodes.model.Backends;

/** The settings of an agent's training that do not depend on the algorithm. */
public record AgentSettings(
        @Setting(
                key = "steps",
                label = "Steps",
                help = "The number of environment steps in training." + PRESET_HELP,
                min = 1,
                max = 1e7)
        OptionalInt steps,

        @Setting(
                key = "seed",
                label = "Seed",
                help = "Determines the initial weights, the episodes and all random sampling.",
                value = "1")
        int seed,

        @Setting(
                key = "name",
                label = "Model name",
                help = "The agent's name in result tables. If empty, its scenario's name.")
        String name,

        @Setting(
                key = "snapshots",
                label = "Snapshots",
                help =
                        "The number of intermediate weight snapshots in the model, evenly spaced from the initial weights on."
                                + " The Activation Extractor can read each.",
                value = "0",
                min = 0,
                max = 100)
        int snapshots,

        @Setting(
                key = "reward_scale",
                label = "Reward scale",
                help = "Multiplies the scenario's rewards in training." + PRESET_HELP,
                min = 0,
                group = REWARDS_GROUP)
        OptionalDouble rewardScale,

        @Setting(
                key = "healing_reward",
                label = "Healing reward",
                help = "Added in training for each point of health gained." + PRESET_HELP,
                group = REWARDS_GROUP)
        OptionalDouble healingReward,

        @Setting(
                key = "damage_penalty",
                label = "Damage penalty",
                help = "Subtracted in training for each point of health lost." + PRESET_HELP,
                group = REWARDS_GROUP)
        OptionalDouble damagePenalty,

        @Setting(
                key = "shot_penalty",
                label = "Shot penalty",
                help = "Subtracted in training for each round of ammunition used." + PRESET_HELP,
                group = REWARDS_GROUP)
        OptionalDouble shotPenalty,

        @Setting(
                key = "new_ground_reward",
                label = "New ground reward",
                help = "Added in training for each grid cell of 32 map units first entered in an episode."
                        + PRESET_HELP,
                group = REWARDS_GROUP)
        OptionalDouble newGroundReward,

        @Setting(
                key = "discount",
                label = "Discount",
                help = "The discount factor per step." + PRESET_HELP,
                min = 0,
                max = 1,
                group = Trainers.LEARNING)
        OptionalDouble discount,

        @Setting(
                key = "learning_rate",
                label = "Learning rate",
                help = Trainers.RATE_HELP + PRESET_HELP,
                min = 0,
                group = Trainers.LEARNING)
        OptionalDouble learningRate,

        @Setting(
                key = "dense_learning_rate",
                label = "Dense learning rate",
                help = Trainers.DENSE_RATE_HELP + PRESET_HELP,
                min = 0,
                group = Trainers.LEARNING)
        OptionalDouble denseLearningRate,

        @Setting(
                key = "frame_stack",
                label = "Frame stack",
                help =
                        "The number of consecutive frames in an observation. More than one shows motion. A still stimulus is repeated through the stack.",
                value = "1",
                min = 1,
                max = ArchitectureSettings.MAX_FRAME_STACK,
                unit = "frames",
                group = Trainers.NETWORK)
        int frameStack,

        @Setting(
                key = "architecture",
                label = ArchitectureSettings.ARCHITECTURE_LABEL,
                help = ArchitectureSettings.ARCHITECTURE_HELP,
                value = ArchitectureSettings.DEFAULT_ARCHITECTURE,
                group = Trainers.NETWORK)
        ArchitectureSettings.Preset architecture,

        @Setting(
                key = "maps",
                label = "Maps",
                help = ArchitectureSettings.MAPS_HELP,
                value = StudyArchitecture.DEFAULT_FILTER_COUNTS,
                group = Trainers.NETWORK,
                elementType = int.class,
                visibleWhen = ArchitectureSettings.IS_STUDY)
        List<String> maps,

        @Setting(
                key = "strides",
                label = "Strides",
                help = ArchitectureSettings.STRIDES_HELP,
                value = StudyArchitecture.DEFAULT_STRIDES,
                group = Trainers.NETWORK,
                elementType = int.class,
                visibleWhen = ArchitectureSettings.IS_STUDY)
        List<String> strides,

        @Setting(
                key = "dense_units",
                label = "Dense units",
                help = ArchitectureSettings.DENSE_UNITS_HELP,
                value = StudyArchitecture.DEFAULT_DENSE_UNIT_COUNT,
                min = 1,
                group = Trainers.NETWORK,
                visibleWhen = ArchitectureSettings.IS_STUDY)
        int denseUnits,

        @Setting(
                key = "frozen_layers",
                label = "Frozen layers",
                help = InitialNetwork.FROZEN_LAYERS_HELP,
                group = Trainers.NETWORK,
                chooser = Setting.Chooser.LAYERS,
                port = InitialNetwork.PORT_NAME)
        List<String> frozenLayers,

        @Setting(
                key = "backend",
                label = Backends.LABEL,
                help = Backends.HELP,
                value = BackendSelector.AUTO,
                group = Trainers.NETWORK,
                advanced = true)
        Backends.Choice backend)
        implements ArchitectureSettings {

    static final String PRESET_HELP = " If empty, the scenario's default.";
    static final String REWARDS_GROUP = "Rewards";

    RewardShaping createRewardShaping(ScenarioPreset preset) {
        RewardShaping defaults = preset.rewardShaping();
        return new RewardShaping(
                rewardScale.orElse(defaults.scale()),
                healingReward.orElse(defaults.healingReward()),
                damagePenalty.orElse(defaults.damagePenalty()),
                shotPenalty.orElse(defaults.shotPenalty()),
                newGroundReward.orElse(defaults.explorationReward()));
    }

    InitialNetwork createNetwork(List<String> outputNames, StudyArchitecture.Head head, Execution execution)
            throws IOException {
        return InitialNetwork.create(
                        this, frozenLayers, seed, new InitialNetwork.Task(outputNames, head, frameStack), execution)
                .withoutResampling();
    }

    LearningRates createLearningRates(ScenarioPreset.Schedule preset) {
        return new LearningRates(
                learningRate.orElse(preset.learningRate()), denseLearningRate.orElse(preset.denseLearningRate()));
    }
}
