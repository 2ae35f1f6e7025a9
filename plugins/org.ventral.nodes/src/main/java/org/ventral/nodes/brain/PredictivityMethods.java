package org.ventral.nodes.brain;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.neuro.recordings.TimeSpan;
import org.ventral.neuro.score.EvaluationPlan;
import org.ventral.neuro.score.NoiseCeiling;
import org.ventral.neuro.score.RegionBenchmark;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.node.api.Execution;

/** The methods section and the facts of one Neural Predictivity run. */
final class PredictivityMethods {
    private PredictivityMethods() {}

    static void describeRun(
            PredictivitySettings settings,
            SplitStrategy splitStrategy,
            PredictivityScorer scorer,
            Execution execution) {
        describeFit(settings, splitStrategy, scorer, execution);
        describeCeilings(splitStrategy, scorer, execution);
        describeSubjectsAndTime(scorer, execution);
        describeSignificance(settings, scorer, execution);
        describeCopies(splitStrategy, scorer, execution);
    }

    private static void describeFit(
            PredictivitySettings settings,
            SplitStrategy splitStrategy,
            PredictivityScorer scorer,
            Execution execution) {
        MatchedRecordings recordings = scorer.getRecordings();
        execution.recordFact("ceiled", "raw^2 / ceiling");
        execution.recordFact("ceiled_before_2026", "(raw / ceiling)^2");
        execution.recordMethod("Each layer was mapped to each region's trial-averaged responses by "
                + settings.describeRegression() + ", on "
                + recordings.getRegions().stream()
                        .map(region -> splitStrategy.describeSplits(recordings, region))
                        .distinct()
                        .collect(Collectors.joining(" or "))
                + ". The score is the median over neuroids of Pearson's r on the held-out stimuli, averaged over"
                + " splits, with a 95% interval from " + EvaluationPlan.BOOTSTRAP_DRAW_COUNT + " resamples of the "
                + (splitStrategy.kind() == SplitStrategy.SplitType.GROUPED ? "groups." : "stimuli."));
        if (scorer.getEntries().size() > scorer.selectLayers().size()) {
            execution.recordMethod("A model's best layer was chosen in each split on folds of the training stimuli.");
        }
        if (scorer.getEntries().stream().anyMatch(entry -> entry.score().isPenaltyEstimated())) {
            execution.recordMethod("In large regions, the leave-one-out error was approximated by generalised"
                    + " cross-validation with each stimulus's own leverage.");
        }
        if (scorer.getBenchmarks().stream().anyMatch(RegionBenchmark::isControlSampled)) {
            execution.recordFact(
                    "neuroids in the shuffled control of a large region", RegionBenchmark.CONTROL_NEUROID_COUNT);
        }
        settings.reliability()
                .ifPresent(threshold -> execution.recordMethod(
                        "Neuroids with a reliability of " + threshold + " or less were excluded."));
    }

    private static void describeSubjectsAndTime(PredictivityScorer scorer, Execution execution) {
        List<RegionKey> keys = scorer.getRecordings().getRegions().stream()
                .map(RegionResponses::key)
                .toList();
        long subjectCount = keys.stream()
                .map(RegionKey::subject)
                .filter(subject -> !subject.isEmpty())
                .distinct()
                .count();
        if (subjectCount > 1) {
            execution.recordMethod(
                    "Each of the " + subjectCount + " subjects was fitted and scored separately, with its"
                            + " own ceiling. The group score is the mean over subjects, with a 95% Student's t interval.");
        }
        List<TimeSpan> windows = keys.stream()
                .map(RegionKey::time)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (windows.size() > 1) {
            execution.recordMethod("Each of " + windows.size() + " time windows (the first from " + windows.get(0)
                    + ", the last from " + windows.get(windows.size() - 1)
                    + ") was fitted separately, on the same splits."
                    + " The peak latency is the centre of the window with the highest score.");
        }
    }

    private static void describeSignificance(
            PredictivitySettings settings, PredictivityScorer scorer, Execution execution) {
        if (settings.permutationCount() == 0) {
            return;
        }
        execution.recordMethod("Each neuroid's correlation was tested with " + settings.permutationCount()
                + " permutations of the held-out responses (one-sided), and the false discovery rate over each subject's"
                + " tests of a layer was controlled at " + settings.falseDiscoveryRate() + " (Benjamini-Hochberg).");
        execution.addCitation("Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and"
                + " powerful approach to multiple testing. Journal of the Royal Statistical Society B 57(1), 289-300.");
        Map<LayerId, DoubleSummaryStatistics> outcomes = new LinkedHashMap<>();
        for (PredictivityScorer.Entry entry : scorer.getEntries()) {
            Arrays.stream(entry.significance().q())
                    .filter(Double::isFinite)
                    .map(q -> q <= settings.falseDiscoveryRate() ? 1 : 0)
                    .forEach(outcomes.computeIfAbsent(entry.layer(), layer -> new DoubleSummaryStatistics()));
        }
        outcomes.forEach((layer, outcome) -> execution.printResult(String.format(
                Locale.ROOT,
                "%,.0f of %,d neuroid scores are significant for %s.",
                outcome.getSum(),
                outcome.getCount(),
                layer)));
    }

    private static void describeCeilings(SplitStrategy splitStrategy, PredictivityScorer scorer, Execution execution) {
        List<RegionResponses> regions = scorer.getRecordings().getRegions();
        regions.stream()
                .filter(region -> !Double.isNaN(region.ceiling().getValue()))
                .collect(Collectors.groupingBy(
                        region -> region.ceiling().estimator(),
                        TreeMap::new,
                        Collectors.mapping(RegionResponses::name, Collectors.toList())))
                .forEach((estimator, names) -> execution.recordMethod("The ceiling"
                        + (names.size() < regions.size() ? " of " + ExclusionWarnings.formatNames(names) : "") + " is "
                        + (estimator == NoiseCeiling.Estimator.SPLIT_HALF
                                ? "the split-half correlation with the Spearman-Brown correction"
                                : "the reliability that the variance between trials and the repeat counts imply")
                        + (splitStrategy.kind() == SplitStrategy.SplitType.FIXED ? ", over the test stimuli" : "")
                        + ", and the ceiled score is the squared score over the ceiling."));
    }

    private static void describeCopies(SplitStrategy splitStrategy, PredictivityScorer scorer, Execution execution) {
        CopyReport copies = new CopyReport();
        for (RegionBenchmark benchmark : scorer.getBenchmarks()) {
            copies.addDesign(
                    benchmark.getPlan().design(), scorer.getRecordings().getIds(benchmark.getRegion()));
        }
        copies.recordCopies(splitStrategy, execution);
    }
}
