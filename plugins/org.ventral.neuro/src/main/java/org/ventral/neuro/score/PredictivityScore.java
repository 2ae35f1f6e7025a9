package org.ventral.neuro.score;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A region's score over all splits, which may come from different layers.
 *
 * @param ceiling NaN without repeats
 */
public record PredictivityScore(List<SplitScore> splits, double ceiling) {
    /** Below this, dividing by the ceiling mostly amplifies noise. */
    public static final double LOW_CEILING = 0.3;

    private static final double NORMAL_QUANTILE_975 = 1.96;

    /** The mean over splits of the median r over neuroids. NaN if no prediction varies, as for a dead layer. */
    public double getRaw() {
        return Correlations.computeMean(computeSplitMedians());
    }

    public double getStandardError() {
        return Correlations.computeStandardError(computeSplitMedians());
    }

    /** The lower end of a 95% interval over stimuli. */
    public double getLowerBound() {
        return Math.max(-1, getRaw() - computeMargin());
    }

    public double getUpperBound() {
        return Math.min(1, getRaw() + computeMargin());
    }

    /** The score in each bootstrap draw. */
    public double[] getResampled() {
        return IntStream.range(0, splits.get(0).resampled().length)
                .mapToDouble(draw -> averageSplits(split -> split.resampled()[draw]))
                .toArray();
    }

    public double getShuffled() {
        return averageSplits(SplitScore::shuffled);
    }

    /** One neuroid's mean r over the splits. */
    public double getRaw(int neuroid) {
        return averageSplits(split -> split.r()[neuroid]);
    }

    /** Brain-Score's normalisation since January 2026. NaN unless the ceiling is positive. */
    public static double computeCeiled(double raw, double ceiling) {
        return ceiling > 0 ? raw * raw / ceiling : Double.NaN;
    }

    /** Brain-Score's normalisation until then, and so that of most papers. */
    public static double computeCeiledBefore2026(double raw, double ceiling) {
        return computeCeiled(raw, ceiling) / ceiling;
    }

    /** The minimum over splits of the number of PLS components. */
    public int getMinComponentCount() {
        return splits.stream()
                .mapToInt(split -> split.fit().componentCount())
                .min()
                .orElseThrow();
    }

    /** The median penalty over splits and neuroids; NaN for PLS. */
    public double getAlpha() {
        return Correlations.computeMedian(
                mapSplits(split -> Correlations.computeMedian(split.fit().alphas())));
    }

    /** One neuroid's median penalty over splits; NaN for PLS. */
    public double getAlpha(int neuroid) {
        return Correlations.computeMedian(
                mapSplits(split -> split.fit().alphas().length > 0 ? split.fit().alphas()[neuroid] : Double.NaN));
    }

    public boolean isPenaltyEstimated() {
        return splits.stream().anyMatch(split -> split.fit().isPenaltyEstimated());
    }

    /** Quality warnings about the score. */
    public List<String> getFlags() {
        double raw = getRaw();
        List<String> flags = new ArrayList<>();
        if (Double.isNaN(raw)) {
            flags.add("dead layer");
        } else if (IntStream.range(0, splits.size())
                .anyMatch(i ->
                        Double.isNaN(Correlations.computeMedian(splits.get(i).r())))) {
            flags.add("constant in some splits");
        }
        if (raw < 0) {
            flags.add("negative r");
        }
        if (ceiling < LOW_CEILING) {
            flags.add("low ceiling");
        }
        if (computeCeiled(raw, ceiling) > 1) {
            flags.add("ceiled above 1");
        } else if (computeCeiledBefore2026(raw, ceiling) > 1) {
            flags.add("ceiled_before_2026 above 1");
        }
        return flags;
    }

    /**
     * A normal interval from the draws' standard deviation. Their percentiles would be biased, because noise shifts a
     * median.
     */
    private double computeMargin() {
        return NORMAL_QUANTILE_975 * Correlations.computeStandardDeviation(getResampled());
    }

    private double[] computeSplitMedians() {
        return mapSplits(split -> Correlations.computeMedian(split.r()));
    }

    private double averageSplits(ToDoubleFunction<SplitScore> value) {
        return Correlations.computeMean(mapSplits(value));
    }

    private double[] mapSplits(ToDoubleFunction<SplitScore> value) {
        double[] values = new double[splits.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = value.applyAsDouble(splits.get(i));
        }
        return values;
    }
}
