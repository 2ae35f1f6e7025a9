package org.ventral.nodes.train;

import java.util.OptionalInt;
import org.ventral.node.api.Setting;

/** The settings that are particular to PPO. */
public record PpoSettings(
        @Setting(
                key = "environments",
                label = "Environments",
                help = "The number of games that are played in parallel. With ViZDoom, each is a process."
                        + AgentSettings.PRESET_HELP,
                min = 1,
                max = 256,
                group = Trainers.LEARNING)
        OptionalInt environmentCount,

        @Setting(
                key = "rollout_steps",
                label = "Rollout length",
                help =
                        "The maximum number of steps in each environment between two rounds of updates. If empty, 256 divided by the number of environments, and at least 8.",
                min = 2,
                max = 4096,
                unit = "steps",
                group = Trainers.LEARNING)
        OptionalInt rolloutSteps,

        @Setting(
                key = "update_epochs",
                label = "Epochs per rollout",
                help = "The number of passes over each rollout.",
                value = "4",
                min = 1,
                max = 100,
                group = Trainers.LEARNING)
        int updateEpochs,

        @Setting(
                key = "entropy_coefficient",
                label = "Entropy coefficient",
                help =
                        "The weight of the policy's entropy in the objective. Raise it if `entropy` falls before the return rises.",
                value = "0.01",
                min = 0,
                group = Trainers.LEARNING)
        double entropyCoefficient,

        @Setting(
                key = "minibatch_size",
                label = "Minibatch size",
                help = "The maximum number of samples in one update. Batch norm takes its statistics from them.",
                value = "64",
                min = 4,
                max = 512,
                group = Trainers.LEARNING,
                advanced = true)
        int minibatchSize,

        @Setting(
                key = "clip_range",
                label = "Clip range",
                help =
                        "A sample stops contributing to the policy gradient once its probability ratio has moved this far from 1.",
                value = "0.2",
                min = 0.001,
                max = 1,
                group = Trainers.LEARNING,
                advanced = true)
        double clipRange,

        @Setting(
                key = "gae_lambda",
                label = "GAE lambda",
                help =
                        "The decay of generalised advantage estimation: 0 gives one-step temporal differences, and 1 gives Monte Carlo returns.",
                value = "0.95",
                min = 0,
                max = 1,
                group = Trainers.LEARNING,
                advanced = true)
        double gaeLambda,

        @Setting(
                key = "value_coefficient",
                label = "Value coefficient",
                help = "The weight of the value's mean squared error in the loss.",
                value = "0.5",
                min = 0,
                group = Trainers.LEARNING,
                advanced = true)
        double valueCoefficient) {}
