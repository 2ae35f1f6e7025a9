package org.ventral.nodes.brain;

import java.util.List;
import java.util.function.IntPredicate;
import org.ventral.core.InputException;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.SplitDesign;
import org.ventral.neuro.split.Splitter;
import org.ventral.node.api.TableSpec;

/**
 * The type of splits that the settings and the recordings' columns specify.
 *
 * @param column the column that determines the splits; unused for random splits
 */
record SplitStrategy(SplitType kind, String column, Splitter splitter) {
    enum SplitType {
        RANDOM,
        STRATIFIED,
        GROUPED,
        FIXED
    }

    static SplitStrategy of(SplitSettings settings, TableSpec recordings) {
        Splitter splitter = new Splitter(settings.splitCount(), settings.trainingFraction(), settings.splitSeed());
        if (namesColumn(settings.testSet())) {
            return new SplitStrategy(SplitType.FIXED, settings.testSet(), splitter);
        } else if (namesColumn(settings.group())) {
            return new SplitStrategy(SplitType.GROUPED, settings.group(), splitter);
        } else if (namesColumn(settings.stratify())) {
            return new SplitStrategy(SplitType.STRATIFIED, settings.stratify(), splitter);
        }
        boolean hasStratumColumn = settings.stratify().isEmpty()
                && recordings.findColumn(LoadedRecordings.STRATUM_COLUMN).isPresent();
        return new SplitStrategy(
                hasStratumColumn ? SplitType.STRATIFIED : SplitType.RANDOM, LoadedRecordings.STRATUM_COLUMN, splitter);
    }

    static boolean namesColumn(String setting) {
        return !setting.isEmpty() && !setting.equals("none");
    }

    List<String> getColumns() {
        return kind == SplitType.RANDOM ? List.of() : List.of(column);
    }

    /** Whether the stimulus at an index of {@code table} can be in a test set. */
    IntPredicate getScoredStimuli(LoadedRecordings table) {
        if (kind != SplitType.FIXED) {
            return stimulus -> true;
        }
        List<String> labels = table.getLabels(column);
        // A missing label is reported by createDesign().
        return stimulus -> labels.get(stimulus).isEmpty() || Splitter.isTestLabel(labels.get(stimulus));
    }

    /** @param copies among the region's stimuli */
    SplitDesign createDesign(MatchedRecordings recordings, RegionResponses region, CopyGroups copies) {
        if (isRandom(recordings, region)) {
            return SplitDesign.createRandom(splitter, copies);
        }
        List<String> labels = recordings.getLabels(region, column);
        if (labels.contains("")) {
            throw new InputException(
                    "Stimulus '" + recordings.getIds(region).get(labels.indexOf("")) + "' has no value of '" + column
                            + "', by which the stimuli are split. Fill it in, or choose another column.");
        }
        return switch (kind) {
            case GROUPED -> SplitDesign.createGrouped(splitter, labels, copies);
            case FIXED -> SplitDesign.createFixed(labels, copies, splitter.seed());
            case RANDOM, STRATIFIED -> SplitDesign.createStratified(splitter, labels, copies);
        };
    }

    /** The group with which each of a region's stimuli is held out; empty without grouped splits or copies. */
    List<String> getGroups(MatchedRecordings recordings, RegionResponses region, CopyGroups copies) {
        if (kind == SplitType.GROUPED) {
            return copies.mergeLabels(recordings.getLabels(region, column));
        }
        return copies.isEmpty() ? List.of() : copies.mergeLabels(recordings.getIds(region));
    }

    /** One region's splits in the words of a methods section. */
    String describeSplits(MatchedRecordings recordings, RegionResponses region) {
        if (kind == SplitType.FIXED) {
            return "the fixed training and test sets of column " + column;
        }
        String qualifier = isRandom(recordings, region)
                ? ""
                : (kind == SplitType.GROUPED ? ", grouped by " : ", stratified by ") + column;
        return splitter.splitCount() + " random splits (" + Math.round(100 * splitter.trainingFraction())
                + "% for training" + qualifier + ", seed " + splitter.seed() + ")";
    }

    /** In a table of several data sets, one that has no strata of its own has only missing cells there. */
    private boolean isRandom(MatchedRecordings recordings, RegionResponses region) {
        return kind == SplitType.RANDOM
                || (column.equals(LoadedRecordings.STRATUM_COLUMN)
                        && recordings.getLabels(region, column).stream().allMatch(String::isEmpty));
    }
}
