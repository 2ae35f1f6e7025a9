package org.ventral.neuro.split;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ventral.core.InputException;

/**
 * One region's cross-validation design: the scored splits, and the folds inside their training sets on which layers are
 * compared.
 *
 * @param groups each stimulus's group; no fold divides a group
 * @param copies each group of them lies within one of {@code groups}
 */
public record SplitDesign(List<Split> splits, int[] groups, CopyGroups copies, int seed) {
    /** A correlation over two stimuli is always 1 or -1. */
    private static final int MIN_SET_SIZE = 3;

    private static final int FOLD_COUNT = 4;

    /** No further fold is created once the folds have this many validation stimuli. */
    private static final int SUFFICIENT_VALIDATION_COUNT = 250;

    public SplitDesign {
        for (Split split : splits) {
            if (split.test().length < MIN_SET_SIZE || split.train().length < MIN_SET_SIZE) {
                throw new InputException("A split of the " + groups.length + " stimuli has " + split.train().length
                        + " for training and " + split.test().length + " for testing, and each needs " + MIN_SET_SIZE
                        + ". Use more stimuli, or change training_share."
                        + (copies.isEmpty()
                                ? ""
                                : " Only " + copies.getGroupCount() + " stimuli are distinct; if the others are"
                                        + " not copies, set detect_copies to false."));
            }
        }
    }

    public static SplitDesign createRandom(Splitter splitter, CopyGroups copies) {
        return new SplitDesign(
                copies.expandSplits(splitter.splitRandomly(copies.getGroupCount())),
                copies.getGroups(),
                copies,
                splitter.seed());
    }

    /** A group of copies is in the stratum of its original. */
    public static SplitDesign createStratified(Splitter splitter, List<String> labels, CopyGroups copies) {
        return new SplitDesign(
                copies.expandSplits(splitter.splitStratified(copies.selectOriginals(labels))),
                copies.getGroups(),
                copies,
                splitter.seed());
    }

    /** Groups that share a copy are merged. */
    public static SplitDesign createGrouped(Splitter splitter, List<String> labels, CopyGroups copies) {
        List<String> merged = copies.mergeLabels(labels);
        return new SplitDesign(splitter.splitGrouped(merged), LabelOrder.encodeLabels(merged), copies, splitter.seed());
    }

    /** The test set is the one that {@code labels} marks. Its copies are removed from the training set. */
    public static SplitDesign createFixed(List<String> labels, CopyGroups copies, int seed) {
        return new SplitDesign(
                List.of(copies.removeLeakage(Splitter.splitByLabel(labels))), copies.getGroups(), copies, seed);
    }

    /** Folds of one split's training stimuli. None if there are too few stimuli or groups to fit and test on. */
    public List<Split> createFolds(Split split) {
        int[] shuffledGroups = new NumpyRandom(seed)
                .shuffle(IntStream.of(split.train()).map(i -> groups[i]).distinct());
        int[] foldByGroup = new int[groups.length];
        for (int i = 0; i < shuffledGroups.length; i++) {
            foldByGroup[shuffledGroups[i]] = i % FOLD_COUNT;
        }
        List<Split> folds = new ArrayList<>();
        int validationCount = 0;
        for (int i = 0; i < FOLD_COUNT && validationCount < SUFFICIENT_VALIDATION_COUNT; i++) {
            int foldIndex = i;
            Split fold = Split.of(split.train(), stimulus -> foldByGroup[groups[stimulus]] == foldIndex);
            if (fold.test().length >= MIN_SET_SIZE && fold.train().length >= MIN_SET_SIZE) {
                folds.add(fold);
                validationCount += fold.test().length;
            }
        }
        return folds;
    }

    /** The permutation of the shuffled control. Its seed differs from the splits', so that the two are independent. */
    public int[] createControlPermutation() {
        return new NumpyRandom(~seed).nextPermutation(groups.length);
    }
}
