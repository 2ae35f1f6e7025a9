package org.ventral.nodes.brain;

import java.util.List;
import java.util.OptionalDouble;
import org.ventral.core.InputException;
import org.ventral.neuro.recordings.TimeSpan;
import org.ventral.neuro.recordings.TimeWindows;
import org.ventral.neuro.regression.Pls;
import org.ventral.neuro.regression.Regression;
import org.ventral.neuro.regression.Ridge;
import org.ventral.neuro.regression.RidgeCv;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Setting.Chooser;

/** The settings of {@link NeuralPredictivity}. The defaults are Brain-Score's. */
public record PredictivitySettings(
        @Setting(
                key = "method",
                label = "Method",
                help =
                        "The regression from a layer to the neuroids. `pls` is Brain-Score's partial least squares, `ridge`"
                                + " has a fixed penalty, and `ridgecv` chooses the penalty on the training stimuli.",
                value = "pls")
        RegressionMethod method,

        @Setting(key = "region", label = "Regions", help = REGIONS_HELP, chooser = Chooser.REGIONS, port = "recordings")
        List<String> regions,

        @Setting(
                key = "neuroids",
                label = "Neuroids",
                help = NEUROIDS_HELP,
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
                help = "Seeds the splits, the shuffled control and the bootstrap. Compare models only under one seed.",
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
                key = "components",
                label = "Components",
                help = "The number of `pls` components, limited by the layer's rank.",
                value = "25",
                min = 1,
                max = 1000,
                group = "Regression",
                visibleWhen = "method=pls")
        int componentCount,

        @Setting(
                key = "alpha",
                label = "Alpha",
                help = "The penalty of `ridge`.",
                value = "1",
                min = 1e-12,
                group = "Regression",
                visibleWhen = "method=ridge")
        double alpha,

        @Setting(
                key = "penalty",
                label = "Penalty",
                help = "Whether `ridgecv` chooses one penalty for a region or one for each neuroid.",
                value = "shared",
                group = "Regression",
                visibleWhen = "method=ridgecv")
        PenaltyScope penalty,

        @Setting(
                key = "subject",
                label = "Subject column",
                help = "A column that names each row's subject. Each subject then gets its own fit and ceiling, and the"
                        + " group their mean. Vector columns that name their subject need none.",
                group = "Statistics",
                chooser = Chooser.COLUMN,
                port = "recordings")
        String subject,

        @Setting(
                key = "permutations",
                label = "Permutations",
                help = "The number of permutations in each neuroid's significance test; 0 for no test. 1000 is usual.",
                value = "0",
                min = 0,
                max = 1_000_000,
                group = "Statistics")
        int permutationCount,

        @Setting(
                key = "false_discovery_rate",
                label = "False discovery rate",
                help = "A neuroid is `significant` if its Benjamini-Hochberg `q` is at most this.",
                value = "0.05",
                min = 0,
                max = 1,
                group = "Statistics",
                visibleWhen = "permutations!=0")
        double falseDiscoveryRate,

        @Setting(
                key = "window_width",
                label = "Window width",
                help = "The width of the sliding window over which time bins are averaged. Empty scores each bin.",
                min = 1e-6,
                unit = "ms",
                group = "Time")
        OptionalDouble windowWidth,

        @Setting(
                key = "window_step",
                label = "Window step",
                help = "The time between the starts of two windows. Empty means their width.",
                min = 1e-6,
                unit = "ms",
                group = "Time")
        OptionalDouble windowStep,

        @Setting(
                key = "time_start",
                label = "Start",
                help = "The start of the first window. Empty means the start of the trial's first bin.",
                unit = "ms",
                group = "Time")
        OptionalDouble timeStart,

        @Setting(
                key = "time_end",
                label = "End",
                help = "No window ends later. Empty means the end of the trial's last bin.",
                unit = "ms",
                group = "Time")
        OptionalDouble timeEnd)
        implements SplitSettings {

    static final String REGIONS_HELP =
            "The regions to score; empty for all. Where the columns name no regions, the name of the one that they form.";
    static final String NEUROIDS_HELP =
            "The neuroids to use, by names such as `V4:12`, where `*` matches any text; empty for all.";

    /** The kind of regression. */
    public enum RegressionMethod {
        PLS,
        RIDGE,
        RIDGECV
    }

    /** Whether a penalty is selected for each region or for each neuroid. */
    public enum PenaltyScope {
        SHARED,
        PER_NEUROID
    }

    public PredictivitySettings {
        SplitSettings.checkOneSplitType(stratify, group, testSet);
        if (windowStep.isPresent() && windowWidth.isEmpty()) {
            throw new InputException("window_step needs a window_width. Set both, or neither to score each time bin.");
        }
    }

    /** The time windows to score, given the recordings' {@code bins}; none if there are no bins. */
    List<TimeSpan> createWindows(List<TimeSpan> bins) {
        TimeWindows windows = new TimeWindows(timeStart, timeEnd, windowWidth, windowStep);
        if (bins.isEmpty() && !windows.isDefault()) {
            throw new InputException("window_width, time_start and time_end need recordings with time bins, in the"
                    + " columns time_start and time_end. Set the reader's time_bins to keep, or clear these settings.");
        }
        return bins.isEmpty() ? List.of() : windows.createWindows(bins);
    }

    /** Empty if there is none. */
    String getSubjectColumn() {
        return SplitStrategy.namesColumn(subject) ? subject : "";
    }

    Regression createRegression() {
        return switch (method) {
            case PLS -> new Pls(componentCount);
            case RIDGE -> new Ridge(alpha);
            case RIDGECV -> new RidgeCv(penalty == PenaltyScope.PER_NEUROID);
        };
    }

    /** Describes the regression for the methods section. */
    String describeRegression() {
        return switch (method) {
            case PLS -> "partial least squares with up to " + componentCount + " components";
            case RIDGE -> "ridge regression with a penalty of " + LoadedRecordings.formatCell(alpha);
            case RIDGECV ->
                "ridge regression with one penalty per " + (penalty == PenaltyScope.SHARED ? "region" : "neuroid")
                        + ", chosen by leave-one-out error on the training stimuli";
        };
    }
}
