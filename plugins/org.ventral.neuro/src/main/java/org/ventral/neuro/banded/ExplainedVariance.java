package org.ventral.neuro.banded;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ventral.neuro.comparison.Estimate;
import org.ventral.neuro.score.BootstrapSamples;

/**
 * One region's held-out sums of squares, pooled over splits. Responses y and predictions p are relative to the training
 * mean, so R² = Σ p (2y - p) / Σ y², and a fit without features scores 0. Replacing the first p by one feature space's
 * term gives its share, by the product measure (Dupré la Tour et al., 2022).
 */
public final class ExplainedVariance {
    private static final int BOOTSTRAP_SAMPLE_COUNT = 1000;

    /** The terms are the total sum of squares, each subset's explained sum at its mask, and then each space's share. */
    private static final int TOTAL_TERM = 0;

    private final int fullMask;
    private final double[][] byNeuroid;

    /** Summed over neuroids, in units of each one's training variance. */
    private final double[][] byStimulus;

    /** A linear combination of R² values, with a coefficient for each term. */
    public record Component(double[] coefficients) {}

    ExplainedVariance(BandSearch search, int neuroidCount, int stimulusCount) {
        fullMask = search.getFullMask();
        byNeuroid = new double[1 + fullMask + search.getSpaceCount()][neuroidCount];
        byStimulus = new double[byNeuroid.length][stimulusCount];
    }

    /** The R² of the fit to the groups in {@code mask}. */
    public Component selectFit(int mask) {
        return createComponent(term -> term == mask ? 1 : 0);
    }

    /** The share of one feature space in the R² of the fit to all of them. */
    public Component selectShare(int space) {
        return createComponent(term -> term == fullMask + 1 + space ? 1 : 0);
    }

    /** What each group in {@code mask} explains and no other group does, by inclusion and exclusion. */
    public Component selectPartition(int mask) {
        return createComponent(term -> term == TOTAL_TERM || term > fullMask || (term | mask) != fullMask
                ? 0
                : Integer.bitCount(term & mask) % 2 == 1 ? 1 : -1);
    }

    /** NaN for a neuroid whose test responses all equal its training mean. */
    public double[] computeNeuroidValues(Component component) {
        double[] values = combineTerms(component, byNeuroid);
        Arrays.setAll(values, neuroid -> values[neuroid] / byNeuroid[TOTAL_TERM][neuroid]);
        return Arrays.stream(values)
                .map(value -> Double.isFinite(value) ? value : Double.NaN)
                .toArray();
    }

    /**
     * The mean over neuroids, with a variance from resampling the stimuli. Nothing is refitted.
     *
     * @param groups each stimulus's sampling unit, numbered from 0
     */
    public Estimate estimateMean(Component component, int[] groups, long seed) {
        BootstrapSamples samples = new BootstrapSamples(groups, BOOTSTRAP_SAMPLE_COUNT, seed);
        double[] explained = samples.sumDraws(combineTerms(component, byStimulus));
        double[] totals = samples.sumDraws(byStimulus[TOTAL_TERM]);
        Arrays.setAll(explained, draw -> explained[draw] / totals[draw]);
        long testedGroupCount = IntStream.range(0, groups.length)
                .filter(stimulus -> byStimulus[TOTAL_TERM][stimulus] > 0)
                .map(stimulus -> groups[stimulus])
                .distinct()
                .count();
        return Estimate.of(
                Arrays.stream(computeNeuroidValues(component))
                        .filter(Double::isFinite)
                        .average()
                        .orElse(Double.NaN),
                testedGroupCount > 1 ? Estimate.computeSampleVariance(explained) : Double.NaN,
                (int) Math.max(1, testedGroupCount - 1));
    }

    /** Adds the squares of a block's responses to the stimuli {@code test}. */
    void addTotals(StandardizedBlock block, int[] test) {
        for (int row = 0; row < test.length; row++) {
            for (int column = 0; column < block.scales().length; column++) {
                double response = block.test()[row][column];
                addValue(TOTAL_TERM, block, column, test[row], response * response);
            }
        }
    }

    /**
     * Adds the predictions of the fit to the groups in {@code mask}.
     *
     * @param columns of {@code block}, one for each column of {@code predictions}; negative for one to skip
     * @param predictions as {@link CandidateFit#predict} returns them
     */
    void addPredictions(int mask, StandardizedBlock block, int[] columns, int[] test, double[][] predictions) {
        for (int row = 0, index = 0; row < test.length; row++) {
            for (int column : columns) {
                if (column >= 0) {
                    double predicted = 0;
                    for (double[] term : predictions) {
                        predicted += term[index];
                    }
                    double factor = 2 * block.test()[row][column] - predicted;
                    addValue(mask, block, column, test[row], predicted * factor);
                    for (int space = 0; mask == fullMask && space < predictions.length; space++) {
                        addValue(fullMask + 1 + space, block, column, test[row], predictions[space][index] * factor);
                    }
                }
                index++;
            }
        }
    }

    private void addValue(int term, StandardizedBlock block, int column, int stimulus, double value) {
        byNeuroid[term][block.offset() + column] += value * block.scales()[column] * block.scales()[column];
        byStimulus[term][stimulus] += value;
    }

    private Component createComponent(IntToDoubleFunction coefficient) {
        return new Component(
                IntStream.range(0, byNeuroid.length).mapToDouble(coefficient).toArray());
    }

    private static double[] combineTerms(Component component, double[][] terms) {
        double[] sums = new double[terms[0].length];
        for (int term = 0; term < terms.length; term++) {
            for (int i = 0; i < sums.length; i++) {
                sums[i] += component.coefficients[term] * terms[term][i];
            }
        }
        return sums;
    }
}
