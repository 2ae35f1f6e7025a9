package org.ventral.neuro.score;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.neuro.linear.Blocks;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.linear.StoredRows;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.neuro.recordings.RegionTrials;
import org.ventral.neuro.recordings.StoredTrial;
import org.ventral.neuro.score.RegionResponses.ExclusionReason;

/**
 * Averages a region's trials, and selects the stimuli and neuroids that can be scored. Stimuli to which the region has
 * no response at all belong to another data set, and are skipped without a warning.
 */
public final class ResponseSelector {
    /** The means of a larger region are stored in float32. */
    private static final long MAX_FLOAT64_VALUE_COUNT = 1 << 23;

    private static final int STIMULI_PER_TASK = 64;
    private static final int NEUROIDS_PER_TASK = 4096;

    private final RegionTrials region;
    private final IntPredicate isScored;
    private final Map<ExclusionReason, List<String>> exclusions = new EnumMap<>(ExclusionReason.class);
    private final int[] stimuli;

    /** Of {@link #stimuli} and all neuroids. */
    private final FeatureSource means;

    /**
     * @param isScored whether the stimulus at an index of {@code region} can be in a test set; ceilings use those alone
     * @param store receives the means
     */
    public ResponseSelector(RegionTrials region, IntPredicate isScored, VectorStore store) {
        this.region = region;
        this.isScored = isScored;
        int neuroidCount = region.neuroids().size();
        int[] counts = new int[region.stimuli().size()];
        var rows = new VectorStore.VectorHandle[counts.length];
        boolean isLarge = (long) counts.length * neuroidCount > MAX_FLOAT64_VALUE_COUNT;
        Blocks.forEach(counts.length, STIMULI_PER_TASK, (from, to) -> {
            for (int i = from; i < to; i++) {
                List<StoredTrial> trials = region.trials().get(i);
                if (trials.isEmpty()) {
                    continue;
                }
                double[] mean = StoredTrial.computeMean(trials, neuroidCount);
                counts[i] = countResponses(mean);
                if (trials.size() == 1 && trials.get(0).bins().size() == 1) {
                    rows[i] = trials.get(0).bins().get(0);
                } else {
                    rows[i] = isLarge ? store.addRounded(mean) : store.add(mean);
                }
            }
        });
        stimuli = selectStimuli(counts);
        if (stimuli.length == 0) {
            throw new InputException("Region " + region.key().formatLabel() + " has no responses to these stimuli."
                    + " Add their activations, or exclude it with the region setting.");
        }
        means = new StoredRows(IntStream.of(stimuli).mapToObj(i -> rows[i]).toList(), neuroidCount);
    }

    /** Excludes the neuroids that are incomplete, constant, or whose own ceiling is at most {@code threshold}. */
    public RegionResponses select(OptionalDouble threshold) {
        int[] usable = findUsableNeuroids(true, Set.of());
        NoiseCeiling ceiling = computeCeiling(usable);
        if (threshold.isPresent() && usable.length > 0 && Double.isNaN(ceiling.getValue())) {
            throw new InputException("A reliability threshold needs repeated trials, and region "
                    + region.key().formatLabel() + " has none. Clear the threshold, or read the single trials.");
        }
        int[] reliable = IntStream.range(0, usable.length)
                .filter(j -> threshold.isEmpty()
                        || ceiling.getReliability(j) > threshold.getAsDouble()
                        || excludeNeuroid(ExclusionReason.UNRELIABLE_NEUROIDS, usable[j]))
                .toArray();
        return createResponses(IntStream.of(reliable).map(j -> usable[j]).toArray(), ceiling.select(reliable));
    }

    /**
     * For one of several time windows, which must score the same neuroids to be comparable. It keeps those that are
     * constant in this window, as a neuron is that never fires before the stimulus.
     *
     * @param skippedNeuroids the names of those that were excluded from all windows
     */
    public RegionResponses selectWindow(Set<String> skippedNeuroids) {
        int[] usable = findUsableNeuroids(false, skippedNeuroids);
        return createResponses(usable, computeCeiling(usable));
    }

    private NoiseCeiling computeCeiling(int[] neuroids) {
        return NoiseCeiling.of(
                region.select(IntStream.of(stimuli).filter(isScored).toArray()).trials(),
                region.select(stimuli).trials(),
                neuroids);
    }

    private RegionResponses createResponses(int[] neuroids, NoiseCeiling ceiling) {
        if (neuroids.length == 0) {
            throw new InputException("Region " + region.key().formatLabel() + " has only "
                    + exclusions.keySet().stream()
                            .filter(reason -> reason != ExclusionReason.SPARSE_STIMULI)
                            .map(ExclusionReason::getDescription)
                            .collect(Collectors.joining(" and "))
                    + ". Check its columns, or exclude it with the region setting.");
        }
        return new RegionResponses(
                region.key(),
                stimuli,
                IntStream.of(neuroids).mapToObj(region.neuroids()::get).toList(),
                means.select(IntStream.range(0, stimuli.length).toArray(), neuroids),
                ceiling,
                exclusions);
    }

    /** Excludes stimuli that few neuroids have, since every neuroid that lacks a retained stimulus is excluded. */
    private int[] selectStimuli(int[] counts) {
        int max = IntStream.of(counts).max().orElse(0);
        return IntStream.range(0, counts.length)
                .filter(i -> counts[i] > 0)
                .filter(i -> 2 * counts[i] > max
                        || recordExclusion(
                                ExclusionReason.SPARSE_STIMULI, region.stimuli().get(i)))
                .toArray();
    }

    private int[] findUsableNeuroids(boolean excludesConstant, Set<String> skippedNeuroids) {
        double[] min = means.readRange(0, 0, means.getFeatureCount());
        double[] max = min.clone();
        Blocks.forEach(min.length, NEUROIDS_PER_TASK, (from, to) -> {
            for (int i = 1; i < stimuli.length; i++) {
                widenRanges(means.readRange(i, from, to), from, min, max);
            }
        });
        // Means of one value over different numbers of trials can differ in their last digit.
        return IntStream.range(0, min.length)
                .filter(j -> !skippedNeuroids.contains(region.neuroids().get(j)))
                .filter(j -> !Double.isNaN(min[j]) || excludeNeuroid(ExclusionReason.MISSING_NEUROIDS, j))
                .filter(j -> !excludesConstant
                        || max[j] - min[j] > 1e-12 * Math.abs(max[j])
                        || excludeNeuroid(ExclusionReason.CONSTANT_NEUROIDS, j))
                .toArray();
    }

    /** A NaN among {@code values} stays in {@code min}. */
    private static void widenRanges(double[] values, int offset, double[] min, double[] max) {
        for (int j = 0; j < values.length; j++) {
            double value = values[j];
            if (value < min[offset + j] || Double.isNaN(value)) {
                min[offset + j] = value;
            } else if (value > max[offset + j]) {
                max[offset + j] = value;
            }
        }
    }

    private static int countResponses(double[] responses) {
        int count = 0;
        for (double response : responses) {
            count += Double.isNaN(response) ? 0 : 1;
        }
        return count;
    }

    private boolean excludeNeuroid(ExclusionReason reason, int neuroid) {
        return recordExclusion(reason, region.neuroids().get(neuroid));
    }

    /** Returns false, for use in a filter. */
    private boolean recordExclusion(ExclusionReason reason, String name) {
        exclusions.computeIfAbsent(reason, key -> new ArrayList<>()).add(name);
        return false;
    }
}
