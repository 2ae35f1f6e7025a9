package org.ventral.neuro.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.recordings.Recordings;
import org.ventral.neuro.recordings.Trial;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.neuro.split.Split;

/**
 * Recordings preprocessed for graph learning. The stimuli are shuffled, and the last fifth are the test set. Each
 * region is reduced to its first principal components over the training stimuli. Copies of a stimulus are adjacent, and
 * every split boundary is between two groups of copies.
 */
public final class RegionDataset {
    private static final int MIN_STIMULUS_COUNT = 30;
    private static final int STIMULI_PER_COMPONENT = 16;

    private final List<String> names;
    private final List<String> stimuli;

    /** The index in {@code stimuli} at which each group of copies starts, followed by the stimulus count. */
    private final int[] groupStarts;

    private final int componentCount;
    private final List<PrincipalComponents> components = new ArrayList<>();
    private final List<double[]> meanResponses = new ArrayList<>();
    private final Exclusions exclusions;

    /**
     * The data that were excluded or imputed.
     *
     * @param stimuli those to which some region has no response
     * @param sparseNeuroids those that lack more than a tenth of the stimuli
     * @param regions those with no remaining neuroid
     * @param imputedCount the number of missing responses replaced by their neuroid's mean
     */
    public record Exclusions(
            List<String> stimuli,
            List<String> sparseNeuroids,
            List<String> constantNeuroids,
            List<String> regions,
            long imputedCount) {}

    private record ReducedRegion(
            @Nullable PrincipalComponents components,
            double[] means,
            int[] sparse,
            int[] constant,
            long imputedCount) {}

    /**
     * @param copies among the stimuli of {@code recordings}
     * @param maxComponentCount for each region; the count is lower with few stimuli
     */
    public RegionDataset(Recordings recordings, CopyGroups copies, int maxComponentCount, int seed, Progress progress) {
        List<Map.Entry<String, int[]>> candidates =
                List.copyOf(recordings.regions().entrySet());
        checkRegionCount(List.copyOf(recordings.regions().keySet()), "");
        int[] complete = findCompleteStimuli(recordings);
        List<int[]> groups = shuffleGroups(complete, copies.select(complete), seed);
        groupStarts = new int[groups.size() + 1];
        for (int i = 0; i < groups.size(); i++) {
            groupStarts[i + 1] = groupStarts[i] + groups.get(i).length;
        }
        Recordings shuffled =
                recordings.select(groups.stream().flatMapToInt(IntStream::of).toArray());
        stimuli = shuffled.stimuli();
        componentCount = Math.min(maxComponentCount, Math.max(2, getTrainingCount() / STIMULI_PER_COMPONENT));
        List<ReducedRegion> reduced = ParallelExecutor.map(candidates.size(), i -> {
            progress.report((double) i / candidates.size(), "finding each region's components");
            return reduceRegion(shuffled.trials(), candidates.get(i).getValue(), seed);
        });
        names = new ArrayList<>();
        for (int i = 0; i < candidates.size(); i++) {
            PrincipalComponents regionComponents = reduced.get(i).components();
            if (regionComponents != null) {
                names.add(candidates.get(i).getKey());
                components.add(regionComponents);
                meanResponses.add(reduced.get(i).means());
            }
        }
        checkRegionCount(names, " whose neuroids vary and have responses to at least 90% of the stimuli");
        exclusions = new Exclusions(
                subtract(recordings.stimuli(), stimuli),
                getNeuroidNames(recordings, reduced, ReducedRegion::sparse),
                getNeuroidNames(recordings, reduced, ReducedRegion::constant),
                subtract(List.copyOf(recordings.regions().keySet()), names),
                reduced.stream().mapToLong(ReducedRegion::imputedCount).sum());
    }

    public List<String> getNames() {
        return List.copyOf(names);
    }

    /** The ids of the stimuli in use, those for training first. */
    public List<String> getStimuli() {
        return stimuli;
    }

    public int getTrainingCount() {
        return groupStarts[getTrainingGroupCount()];
    }

    /** The number of components of each region. */
    public int getComponentCount() {
        return componentCount;
    }

    public Exclusions getExclusions() {
        return exclusions;
    }

    /** Each region's mean standardised response to one of {@link #getStimuli}. */
    public double[] getMeanResponses(int stimulus) {
        return meanResponses.stream().mapToDouble(means -> means[stimulus]).toArray();
    }

    int getRegionCount() {
        return names.size();
    }

    PrincipalComponents getComponents(int region) {
        return components.get(region);
    }

    /** The number of training stimuli that the networks fit. The reward is computed on the rest. */
    int getFitCount() {
        return groupStarts[getFittedGroupCount()];
    }

    /**
     * The training stimuli that {@code restart} fits, and as the test set those that give its reward. The sets rotate
     * from restart to restart; restart 0 fits the first {@link #getFitCount}.
     */
    Split getRestartSplit(int restart, int restartCount) {
        int groupCount = getTrainingGroupCount();
        int shift = (int) ((long) groupCount * restart / restartCount);
        IntFunction<IntStream> members = index -> {
            int group = (index + shift) % groupCount;
            return IntStream.range(groupStarts[group], groupStarts[group + 1]);
        };
        return new Split(
                IntStream.range(0, getFittedGroupCount()).flatMap(members).toArray(),
                IntStream.range(getFittedGroupCount(), groupCount)
                        .flatMap(members)
                        .toArray());
    }

    int[] getAllStimulusIndices() {
        return IntStream.range(0, stimuli.size()).toArray();
    }

    /** Transposes each region's {@code block} of features x stimuli, and concatenates them along the columns. */
    Matrix concatenateColumns(IntFunction<FloatMatrix> block) {
        List<FloatMatrix> blocks =
                IntStream.range(0, getRegionCount()).mapToObj(block).toList();
        int width = blocks.get(0).rowCount();
        Matrix matrix = Matrix.zeros(stimuli.size(), getRegionCount() * width);
        for (int region = 0; region < getRegionCount(); region++) {
            float[] values = blocks.get(region).values();
            for (int i = 0; i < values.length; i++) {
                matrix.set(i % stimuli.size(), region * width + i / stimuli.size(), values[i]);
            }
        }
        return matrix;
    }

    /** Stimuli x the measured components of all regions. */
    Matrix concatenateTargets() {
        return concatenateColumns(region -> getComponents(region).getTargets(getAllStimulusIndices()));
    }

    private int getTrainingGroupCount() {
        int groupCount = groupStarts.length - 1;
        return groupCount - groupCount / 5;
    }

    private int getFittedGroupCount() {
        return getTrainingGroupCount() - getTrainingGroupCount() / 4;
    }

    /** The members of each group of copies, as elements of {@code stimuli}, with the groups in random order. */
    private static List<int[]> shuffleGroups(int[] stimuli, CopyGroups copies, int seed) {
        if (copies.getGroupCount() < MIN_STIMULUS_COUNT) {
            throw new InputException("A graph needs at least " + MIN_STIMULUS_COUNT + " distinct stimuli, and the "
                    + stimuli.length + " are copies of " + copies.getGroupCount()
                    + ". Use recordings of more stimuli.");
        }
        int[] groups = copies.getGroups();
        List<IntStream.Builder> members = Stream.generate(IntStream::builder)
                .limit(copies.getGroupCount())
                .toList();
        for (int i = 0; i < stimuli.length; i++) {
            members.get(groups[i]).add(stimuli[i]);
        }
        return IntStream.of(RandomPermutation.of(members.size(), new Random(seed)))
                .mapToObj(group -> members.get(group).build().toArray())
                .toList();
    }

    private ReducedRegion reduceRegion(List<List<Trial>> trials, int[] neuroids, int seed) {
        StandardizedResponses region = new StandardizedResponses(trials, neuroids, getTrainingCount());
        int[] sparse = region.getSparseNeuroids().toArray();
        int[] constant = region.getConstantNeuroids().toArray();
        if (region.isEmpty()) {
            return new ReducedRegion(null, new double[0], sparse, constant, 0);
        }
        Matrix responses = region.toMatrix();
        Matrix meanWeights = Matrix.filled(responses.getColumnCount(), 1.0 / responses.getColumnCount());
        return new ReducedRegion(
                new PrincipalComponents(responses, getTrainingCount(), componentCount, new SplittableRandom(seed)),
                meanWeights.multiply(responses.transpose()).getRow(0),
                sparse,
                constant,
                region.getImputedCount());
    }

    /** A region with no response at all is excluded later, and so is ignored here. */
    private static int[] findCompleteStimuli(Recordings recordings) {
        List<int[]> recorded = recordings.regions().values().stream()
                .filter(region ->
                        recordings.trials().stream().anyMatch(stimulusTrials -> hasResponse(stimulusTrials, region)))
                .toList();
        int stimulusCount = recordings.stimuli().size();
        int[] complete = IntStream.range(0, stimulusCount)
                .filter(s -> recorded.stream()
                        .allMatch(region -> hasResponse(recordings.trials().get(s), region)))
                .toArray();
        if (complete.length < MIN_STIMULUS_COUNT) {
            String requirement = "A graph needs at least " + MIN_STIMULUS_COUNT + " stimuli, ";
            throw new InputException(
                    stimulusCount < MIN_STIMULUS_COUNT
                            ? requirement + "and the recordings have " + stimulusCount
                                    + ". Use recordings of more stimuli."
                            : requirement + "and only " + complete.length + " of the " + stimulusCount
                                    + " have responses in every"
                                    + " region. Choose regions that were recorded with the same stimuli.");
        }
        return complete;
    }

    private static boolean hasResponse(List<Trial> stimulusTrials, int[] region) {
        return stimulusTrials.stream().anyMatch(trial -> trial.hasResponse(region));
    }

    private static void checkRegionCount(List<String> regions, String qualifier) {
        if (regions.size() < 2) {
            throw new InputException("A graph needs two or more regions" + qualifier + ", but there is "
                    + (regions.isEmpty() ? "none" : "only '" + regions.get(0) + "'")
                    + ". Use recordings of more regions, with columns named like V4:12.");
        }
    }

    private static List<String> subtract(List<String> candidates, List<String> used) {
        List<String> difference = new ArrayList<>(candidates);
        difference.removeAll(Set.copyOf(used));
        return difference;
    }

    private static List<String> getNeuroidNames(
            Recordings recordings, List<ReducedRegion> regions, Function<ReducedRegion, int[]> selector) {
        return regions.stream()
                .map(selector)
                .flatMapToInt(IntStream::of)
                .mapToObj(recordings.neuroids()::get)
                .toList();
    }
}
