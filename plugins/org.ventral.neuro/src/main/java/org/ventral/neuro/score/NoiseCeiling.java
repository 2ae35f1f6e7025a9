package org.ventral.neuro.score;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.ParallelExecutor;
import org.ventral.neuro.linear.Blocks;
import org.ventral.neuro.recordings.StoredTrial;
import org.ventral.neuro.recordings.Trial;
import org.ventral.neuro.split.Split;
import org.ventral.neuro.split.Splitter;

/**
 * The reliability of the trial-averaged responses that are scored.
 *
 * @param reliabilities for each estimate, one for each neuroid; no estimate at all without repeats
 */
public record NoiseCeiling(Estimator estimator, List<double[]> reliabilities) {
    /** How the reliabilities were estimated. */
    public enum Estimator {
        /** There are too few repeats. */
        NONE,
        /** Brain-Score's internal consistency: ten split-half correlations with the Spearman-Brown correction. */
        SPLIT_HALF,
        /** See {@link NoiseVariance}. It is used where a half would lack some stimuli. */
        NOISE_VARIANCE
    }

    static final NoiseCeiling NONE = new NoiseCeiling(Estimator.NONE, List.of());

    /** Fixed, so that a data set has one ceiling whatever the splits of its stimuli. */
    private static final Splitter HALF_SPLITTER = new Splitter(10, 0.5, 1);

    /** Limits the trials that are in memory at a time. */
    private static final int MAX_BLOCK_VALUE_COUNT = 2_000_000;

    /**
     * @param scoredTrials the trials of each stimulus on which predictions are scored
     * @param allTrials the trials of each stimulus, scored or not
     * @param neuroids ascending
     */
    static NoiseCeiling of(List<List<StoredTrial>> scoredTrials, List<List<StoredTrial>> allTrials, int[] neuroids) {
        if (scoredTrials.isEmpty()
                || neuroids.length == 0
                || allTrials.stream().allMatch(stimulusTrials -> stimulusTrials.size() < 2)) {
            return NONE;
        }
        int blockSize = Math.max(
                16,
                MAX_BLOCK_VALUE_COUNT / allTrials.stream().mapToInt(List::size).sum());
        Optional<List<double[]>> splitHalves = correlateHalves(scoredTrials, neuroids, blockSize);
        if (splitHalves.isPresent()) {
            return new NoiseCeiling(Estimator.SPLIT_HALF, splitHalves.get());
        }
        double[] reliabilities = new double[neuroids.length];
        Blocks.forEach(neuroids.length, blockSize, (from, to) -> {
            int[] block = Arrays.copyOfRange(neuroids, from, to);
            List<List<Trial>> scored = StoredTrial.readAll(scoredTrials, block);
            double[] estimates = NoiseVariance.estimateReliabilities(
                    scored,
                    scoredTrials.size() == allTrials.size() ? scored : StoredTrial.readAll(allTrials, block),
                    IntStream.range(0, block.length).toArray());
            System.arraycopy(estimates, 0, reliabilities, from, estimates.length);
        });
        return Arrays.stream(reliabilities).allMatch(Double::isNaN)
                ? NONE
                : new NoiseCeiling(Estimator.NOISE_VARIANCE, List.of(reliabilities));
    }

    /** The mean over estimates of the median over neuroids; NaN without repeats. */
    public double getValue() {
        return Correlations.computeMean(
                reliabilities.stream().mapToDouble(Correlations::computeMedian).toArray());
    }

    /** One neuroid's mean over the estimates; NaN without repeats. */
    public double getReliability(int neuroid) {
        return Correlations.computeMean(reliabilities.stream()
                .mapToDouble(estimate -> estimate[neuroid])
                .toArray());
    }

    NoiseCeiling select(int[] neuroids) {
        return new NoiseCeiling(
                estimator,
                reliabilities.stream()
                        .map(estimate -> IntStream.of(neuroids)
                                .mapToDouble(j -> estimate[j])
                                .toArray())
                        .toList());
    }

    /**
     * The reliabilities of each random split into halves; empty if a half lacks a neuroid's response to a stimulus.
     */
    private static Optional<List<double[]>> correlateHalves(
            List<List<StoredTrial>> trials, int[] neuroids, int blockSize) {
        Set<Integer> recorded = new TreeSet<>();
        trials.stream().flatMap(List::stream).forEach(trial -> {
            if (!recorded.contains(trial.repetition()) && trial.hasResponse(neuroids)) {
                recorded.add(trial.repetition());
            }
        });
        int[] repetitions = recorded.stream().mapToInt(i -> i).toArray();
        List<Split> halfSplits = HALF_SPLITTER.splitRandomly(repetitions.length);
        double[][] reliabilities = new double[halfSplits.size()][neuroids.length];
        AtomicBoolean isComplete = new AtomicBoolean(true);
        Blocks.forEach(neuroids.length, blockSize, (from, to) -> {
            if (!isComplete.get()) {
                return;
            }
            List<List<Trial>> block = StoredTrial.readAll(trials, Arrays.copyOfRange(neuroids, from, to));
            ParallelExecutor.forEach(halfSplits.size(), i -> {
                double[][] first = averageRepetitions(
                        block, to - from, repetitions, halfSplits.get(i).train());
                double[][] second = averageRepetitions(
                        block, to - from, repetitions, halfSplits.get(i).test());
                if (hasMissingValue(first) || hasMissingValue(second)) {
                    isComplete.set(false);
                }
                double[] r = Correlations.correlateColumns(first, second);
                for (int j = 0; j < r.length; j++) {
                    reliabilities[i][from + j] = 2 * r[j] / (1 + r[j]);
                }
            });
        });
        return isComplete.get() ? Optional.of(List.of(reliabilities)) : Optional.empty();
    }

    private static boolean hasMissingValue(double[][] rows) {
        for (double[] row : rows) {
            for (double value : row) {
                if (Double.isNaN(value)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static double[][] averageRepetitions(
            List<List<Trial>> trials, int neuroidCount, int[] repetitions, int[] indices) {
        Set<Integer> half = IntStream.of(indices).mapToObj(i -> repetitions[i]).collect(Collectors.toSet());
        int[] neuroids = IntStream.range(0, neuroidCount).toArray();
        return trials.stream()
                .map(stimulusTrials -> Trial.computeMean(
                        stimulusTrials.stream()
                                .filter(trial -> half.contains(trial.repetition()))
                                .toList(),
                        neuroids))
                .toArray(double[][]::new);
    }
}
