package org.ventral.nodes.train;

import java.util.OptionalInt;
import org.ventral.node.api.Setting;

/** The settings that are particular to DQN. */
public record DqnSettings(
        @Setting(
                key = "return_steps",
                label = "Return steps",
                help = "The n of n-step returns." + AgentSettings.PRESET_HELP,
                min = 1,
                max = 1000,
                group = Trainers.LEARNING)
        OptionalInt returnSteps,

        @Setting(
                key = "double_q",
                label = "Double Q-learning",
                help =
                        "The online network selects the action that the target network evaluates. That reduces overestimation,"
                                + " for one more forward pass in each update.",
                value = "false",
                group = Trainers.LEARNING)
        boolean doubleQ,

        @Setting(
                key = "replay",
                label = "Replay size",
                help =
                        "The capacity of the replay buffer, in frames. Each takes 49 KB in the temporary directory, and no heap.",
                value = "100000",
                min = 10,
                group = Trainers.LEARNING,
                unit = "frames")
        int replay,

        @Setting(
                key = "final_epsilon",
                label = "Final epsilon",
                help = "The probability of a random action after the decay.",
                value = "0.05",
                min = 0,
                max = 1,
                group = Trainers.LEARNING,
                advanced = true)
        double finalEpsilon,

        @Setting(
                key = "exploration_share",
                label = "Exploration share",
                help = "The fraction of training over which epsilon decays from 1.",
                value = "0.3",
                min = 0,
                max = 1,
                group = Trainers.LEARNING,
                advanced = true)
        double explorationShare,

        @Setting(
                key = "batch_size",
                label = "Batch size",
                help = "The number of transitions sampled for one update.",
                value = "32",
                min = 2,
                max = 512,
                group = Trainers.LEARNING,
                advanced = true)
        int batchSize,

        @Setting(
                key = "update_period",
                label = "Steps per update",
                help = "The number of environment steps between two updates.",
                value = "4",
                min = 1,
                group = Trainers.LEARNING,
                advanced = true)
        int updatePeriod,

        @Setting(
                key = "warm_up",
                label = "Warm-up steps",
                help = "The number of random steps before the first update.",
                value = "300",
                min = 0,
                group = Trainers.LEARNING,
                advanced = true)
        int warmUp,

        @Setting(
                key = "target_period",
                label = "Steps per target copy",
                help = "The number of environment steps between two updates of the target network."
                        + AgentSettings.PRESET_HELP,
                min = 1,
                group = Trainers.LEARNING,
                advanced = true)
        OptionalInt targetPeriod) {}
