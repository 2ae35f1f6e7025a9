package org.ventral.nodes.brain;

import java.util.List;
import java.util.OptionalDouble;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Setting.Chooser;

/** The settings of {@link BandedRidge}. */
public record BandedRidgeSettings(
        @Setting(
                key = "region",
                label = "Regions",
                help = PredictivitySettings.REGIONS_HELP,
                chooser = Chooser.REGIONS,
                port = "recordings")
        List<String> regions,

        @Setting(
                key = "neuroids",
                label = "Neuroids",
                help = PredictivitySettings.NEUROIDS_HELP,
                chooser = Chooser.COLUMNS,
                port = "recordings",
                advanced = true)
        List<String> neuroids,

        @Setting(
                key = "reliability",
                label = "Reliability threshold",
                help = "Excludes neuroids whose own ceiling is this or less. Empty keeps all.",
                min = -1,
                max = 1)
        OptionalDouble reliability,

        @Setting(
                key = "subject",
                label = "Subject column",
                help = "A column that names each row's subject, who then gets separate results.",
                chooser = Chooser.COLUMN,
                port = "recordings")
        String subject,

        @Setting(
                key = "stratify",
                label = "Stratify by",
                help = SplitSettings.STRATIFY_HELP,
                group = "Splits",
                chooser = Chooser.COLUMN,
                port = "recordings",
                suggestions = "none",
                visibleWhen = {"test_set=|none", "group=|none"})
        String stratify,

        @Setting(
                key = "group",
                label = "Group by",
                help = SplitSettings.GROUP_HELP,
                group = "Splits",
                chooser = Chooser.COLUMN,
                port = "recordings",
                visibleWhen = "test_set=|none")
        String group,

        @Setting(
                key = "test_set",
                label = "Fixed test set",
                help = SplitSettings.TEST_SET_HELP,
                group = "Splits",
                chooser = Chooser.COLUMN,
                port = "recordings")
        String testSet,

        @Setting(
                key = "split_seed",
                label = "Split seed",
                help = "Seeds the splits, the candidates and the bootstrap.",
                value = "1",
                min = 0,
                group = "Splits")
        int splitSeed,

        @Setting(
                key = "splits",
                label = "Splits",
                help = "The number of random splits.",
                value = "10",
                min = 1,
                max = 1000,
                group = "Splits")
        int splitCount,

        @Setting(
                key = "training_share",
                label = "Training share",
                help = SplitSettings.TRAINING_SHARE_HELP,
                value = "0.9",
                min = 0.01,
                max = 0.99,
                group = "Splits")
        double trainingFraction,

        @Setting(
                key = "detect_copies",
                label = "Detect copies",
                help = SplitSettings.DETECT_COPIES_HELP,
                value = "true",
                group = "Splits",
                advanced = true)
        boolean detectCopies,

        @Setting(
                key = "candidates",
                label = "Candidates",
                help = "The number of weightings of the feature spaces among which each neuroid chooses. The run time"
                        + " grows with it.",
                value = "20",
                min = 1,
                max = 10_000,
                group = "Regression")
        int candidateCount)
        implements SplitSettings {
    public BandedRidgeSettings {
        SplitSettings.checkOneSplitType(stratify, group, testSet);
    }
}
