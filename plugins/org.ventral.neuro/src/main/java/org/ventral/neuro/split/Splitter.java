package org.ventral.neuro.split;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;

/**
 * Independent draws of a training and a test set, index for index those of scikit-learn's {@code ShuffleSplit}, {@code
 * StratifiedShuffleSplit} and {@code GroupShuffleSplit}. They are not folds: test sets overlap.
 */
public record Splitter(int splitCount, double trainingFraction, int seed) {
    public List<Split> splitRandomly(int stimulusCount) {
        int tested = stimulusCount - getTrainingCount(stimulusCount);
        return drawSplits(random -> {
            int[] order = random.nextPermutation(stimulusCount);
            return new Split(Arrays.copyOfRange(order, tested, stimulusCount), Arrays.copyOf(order, tested));
        });
    }

    /** Each stratum contributes the same fraction of its stimuli to every test set. */
    public List<Split> splitStratified(List<String> labels) {
        int[] classes = LabelOrder.encodeLabels(labels);
        List<String> strata = LabelOrder.sortDistinct(labels);
        int[] sizes = new int[strata.size()];
        IntStream.of(classes).forEach(stratum -> sizes[stratum]++);
        int trainingCount = getTrainingCount(classes.length);
        checkStrata(strata, sizes, Math.min(trainingCount, classes.length - trainingCount));
        List<int[]> members = IntStream.range(0, sizes.length)
                .mapToObj(stratum -> IntStream.range(0, classes.length)
                        .filter(i -> classes[i] == stratum)
                        .toArray())
                .toList();
        return drawSplits(random -> {
            int[] trainingCounts = apportionDraws(sizes, trainingCount, random);
            int[] remaining = IntStream.range(0, sizes.length)
                    .map(stratum -> sizes[stratum] - trainingCounts[stratum])
                    .toArray();
            int[] tested = apportionDraws(remaining, classes.length - trainingCount, random);
            IntStream.Builder train = IntStream.builder();
            IntStream.Builder test = IntStream.builder();
            for (int stratum = 0; stratum < sizes.length; stratum++) {
                int[] order = random.shuffle(IntStream.of(members.get(stratum)));
                Arrays.stream(order, 0, trainingCounts[stratum]).forEach(train);
                Arrays.stream(order, trainingCounts[stratum], trainingCounts[stratum] + tested[stratum])
                        .forEach(test);
            }
            return new Split(random.shuffle(train.build()), random.shuffle(test.build()));
        });
    }

    /** Whole groups are held out, so {@code trainingFraction} applies to groups. */
    public List<Split> splitGrouped(List<String> labels) {
        int[] groups = LabelOrder.encodeLabels(labels);
        return splitRandomly(LabelOrder.sortDistinct(labels).size()).stream()
                .map(split -> split.expandGroups(groups))
                .toList();
    }

    /** The single split that {@code labels} specifies. */
    public static Split splitByLabel(List<String> labels) {
        return Split.of(IntStream.range(0, labels.size()).toArray(), i -> isTestLabel(labels.get(i)));
    }

    /** Whether {@code label} marks a stimulus of the fixed test set. */
    public static boolean isTestLabel(String label) {
        return switch (label.toLowerCase(Locale.ROOT)) {
            case "test", "true", "1" -> true;
            case "train", "training", "false", "0" -> false;
            default ->
                throw new InputException(
                        "The test_set column holds '" + label + "'. Use train and test, false and true, or 0 and 1.");
        };
    }

    private int getTrainingCount(int itemCount) {
        return (int) (trainingFraction * itemCount);
    }

    private List<Split> drawSplits(Function<NumpyRandom, Split> drawSplit) {
        NumpyRandom random = new NumpyRandom(seed);
        return Stream.generate(() -> drawSplit.apply(random)).limit(splitCount).toList();
    }

    private static void checkStrata(List<String> strata, int[] sizes, int smallerSetSize) {
        for (int stratum = 0; stratum < sizes.length; stratum++) {
            if (sizes[stratum] < 2) {
                throw new InputException("Stratum '" + strata.get(stratum)
                        + "' has only one stimulus. Stratify by a coarser column, or set stratify to none.");
            }
        }
        if (smallerSetSize < sizes.length) {
            throw new InputException("A set of " + smallerSetSize + " stimuli cannot hold all " + sizes.length
                    + " strata. Stratify by a coarser column, or set stratify to none.");
        }
    }

    /** Allocates {@code drawCount} by the largest remainder method, breaking ties at random. */
    private static int[] apportionDraws(int[] sizes, int drawCount, NumpyRandom random) {
        double total = IntStream.of(sizes).sum();
        int[] counts = new int[sizes.length];
        double[] remainders = new double[sizes.length];
        for (int i = 0; i < sizes.length; i++) {
            double exact = sizes[i] / total * drawCount;
            counts[i] = (int) exact;
            remainders[i] = exact - counts[i];
        }
        int remaining = drawCount - IntStream.of(counts).sum();
        List<Double> levels = new ArrayList<>(
                Arrays.stream(remainders).boxed().distinct().sorted().toList());
        while (remaining > 0) {
            double level = levels.remove(levels.size() - 1);
            int[] tied = random.shuffle(IntStream.range(0, sizes.length).filter(i -> remainders[i] == level));
            for (int i = 0; i < tied.length && remaining > 0; i++, remaining--) {
                counts[tied[i]]++;
            }
        }
        return counts;
    }
}
