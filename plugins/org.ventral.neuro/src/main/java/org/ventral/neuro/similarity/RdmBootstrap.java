package org.ventral.neuro.similarity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;

/**
 * Evaluates model RDMs against the subjects of several regions that have the same stimuli. All models and regions share
 * each sample of the stimuli, so differences between models are paired.
 *
 * @param sampleCount the number of bootstrap samples; 0 for point estimates alone
 */
public record RdmBootstrap(RdmMetric metric, Factors factors, int sampleCount, long seed) {
    /** What is resampled, and so which population an inference is about. */
    public enum Factors {
        BOTH,
        SUBJECTS,
        STIMULI
    }

    /** The multiplicity of each stimulus, and of each subject of each region. */
    record Sample(int[] stimulusCounts, int[][] subjectCounts) {}

    /**
     * Returns the scores in each region.
     *
     * @param regions for each region, its subjects' RDMs
     * @param groups each stimulus's group of copies, numbered from 0; groups are the sampling unit
     */
    public List<RdmScores> evaluate(List<Rdm> models, List<List<Rdm>> regions, int[] groups, Progress progress) {
        int groupCount = IntStream.of(groups).max().orElseThrow() + 1;
        long[] seeds = new SplittableRandom(seed).longs(sampleCount).toArray();
        IntFunction<Sample> samples = index -> {
            int[] groupCounts = sampleCounts(groupCount, seeds[index]);
            return new Sample(
                    IntStream.of(groups).map(group -> groupCounts[group]).toArray(),
                    regions.stream()
                            .map(subjects -> sampleCounts(subjects.size(), ~seeds[index]))
                            .toArray(int[][]::new));
        };
        return evaluate(models, regions, samples, groupCount, progress);
    }

    List<RdmScores> evaluate(
            List<Rdm> models, List<List<Rdm>> regions, IntFunction<Sample> samples, int groupCount, Progress progress) {
        RdmMetric.Comparison comparison = metric.prepareComparison(
                models, regions.stream().flatMap(List::stream).toList());
        double[][] observed =
                comparison.compare(StimulusSample.ofAll(models.get(0).stimulusCount()));
        for (int model = 0; model < observed.length; model++) {
            if (!models.get(model).hasVariance()) {
                Arrays.fill(observed[model], Double.NaN);
            }
        }
        List<RdmScores> scores = new ArrayList<>();
        for (int region = 0, offset = 0; region < regions.size(); region++) {
            int subjectCount = regions.get(region).size();
            scores.add(new RdmScores(observed, offset, subjectCount, groupCount, factors, sampleCount));
            offset += subjectCount;
        }
        AtomicInteger completedCount = new AtomicInteger();
        ParallelExecutor.forEach(sampleCount, index -> {
            Sample sample = samples.apply(index);
            double[][] resampled = factors == Factors.SUBJECTS
                    ? observed
                    : comparison.compare(StimulusSample.of(sample.stimulusCounts));
            for (int region = 0; region < scores.size(); region++) {
                scores.get(region).setSample(index, resampled, sample.subjectCounts[region]);
            }
            progress.report((double) completedCount.incrementAndGet() / sampleCount, "bootstrapping");
        });
        return scores;
    }

    private static int[] sampleCounts(int count, long sampleSeed) {
        int[] counts = new int[count];
        new SplittableRandom(sampleSeed).ints(count, 0, count).forEach(index -> counts[index]++);
        return counts;
    }
}
