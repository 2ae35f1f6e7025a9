package org.ventral.neuro.comparison;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A model's score for each seed, and for each bootstrap draw of the stimuli.
 *
 * <p>The variance of the mean score has two components: the variance over draws, and the variance between seeds divided
 * by the seed count. Both include the seed-by-stimulus interaction, so the interval is conservative.
 */
public final class ScoreReplicates {
    record SeedScores(@Nullable Integer seed, double score, double[] draws) {}

    private final List<SeedScores> seeds;

    ScoreReplicates(List<SeedScores> seeds) {
        this.seeds = seeds;
    }

    public int getSeedCount() {
        return seeds.size();
    }

    /** The mean over seeds. */
    public Estimate estimateMean() {
        return new Estimate(
                computeMean(getScores()),
                List.of(Estimate.computeVariance(computeDrawMeans()), Estimate.computeVarianceOfMean(getScores())));
    }

    /** The difference in mean score, paired by stimulus; and by seed too if both have the same seeds. */
    public Estimate estimateDifference(ScoreReplicates baseline) {
        List<Estimate.Variance> components = new ArrayList<>();
        components.add(Estimate.computeVariance(subtract(computeDrawMeans(), baseline.computeDrawMeans())));
        if (getSeedValues().equals(baseline.getSeedValues())) {
            components.add(Estimate.computeVarianceOfMean(subtract(getScores(), baseline.getScores())));
        } else {
            components.add(Estimate.computeVarianceOfMean(getScores()));
            components.add(Estimate.computeVarianceOfMean(baseline.getScores()));
        }
        return new Estimate(computeMean(getScores()) - computeMean(baseline.getScores()), components);
    }

    private List<@Nullable Integer> getSeedValues() {
        return seeds.stream().map(SeedScores::seed).toList();
    }

    private double[] getScores() {
        return seeds.stream().mapToDouble(SeedScores::score).toArray();
    }

    /** The mean over seeds in each draw. */
    private double[] computeDrawMeans() {
        return IntStream.range(0, seeds.get(0).draws().length)
                .mapToDouble(draw -> computeMean(
                        seeds.stream().mapToDouble(seed -> seed.draws()[draw]).toArray()))
                .toArray();
    }

    /** A NaN score propagates, because dropping that seed would bias the mean upwards. */
    private static double computeMean(double[] values) {
        return Arrays.stream(values).sum() / values.length;
    }

    private static double[] subtract(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] - b[i]).toArray();
    }
}
