package org.ventral.neuro.similarity;

import java.util.List;
import java.util.function.BiFunction;
import org.ventral.core.ParallelExecutor;

/**
 * The metrics that are a cosine between two transformed RDMs.
 *
 * @param <P> the form of an RDM that all samples share
 * @param transform the vector of an RDM in a sample, with the square roots of the pairs' weights applied
 */
record CosineComparison<P>(List<P> first, List<P> second, BiFunction<P, StimulusSample, double[]> transform)
        implements RdmMetric.Comparison {
    /** Spearman's correlation. */
    static CosineComparison<PairOrder> ofRanks(List<Rdm> first, List<Rdm> second) {
        return new CosineComparison<>(sortPairs(first), sortPairs(second), CosineComparison::computeWeightedRanks);
    }

    /** The whitened cosine of Diedrichsen et al. (2021), for independent noise of equal variance in all stimuli. */
    static CosineComparison<Rdm> ofWhitened(List<Rdm> first, List<Rdm> second) {
        return new CosineComparison<>(first, second, CosineComparison::whiten);
    }

    static List<PairOrder> sortPairs(List<Rdm> rdms) {
        return ParallelExecutor.map(rdms.size(), index -> PairOrder.of(rdms.get(index)));
    }

    @Override
    public double[][] compare(StimulusSample sample) {
        List<double[]> columns =
                second.stream().map(rdm -> transform.apply(rdm, sample)).toList();
        double[] columnNorms =
                columns.stream().mapToDouble(x -> Math.sqrt(dot(x, x))).toArray();
        double[][] similarities = new double[first.size()][second.size()];
        for (int i = 0; i < similarities.length; i++) {
            double[] row = transform.apply(first.get(i), sample);
            double norm = Math.sqrt(dot(row, row));
            for (int j = 0; j < columnNorms.length; j++) {
                similarities[i][j] = dot(row, columns.get(j)) / norm / columnNorms[j];
            }
        }
        return similarities;
    }

    private static double[] computeWeightedRanks(PairOrder order, StimulusSample sample) {
        double[] ranks = order.select(sample).computeRanks(sample);
        int[] weights = sample.weights();
        for (int pair = 0; pair < ranks.length; pair++) {
            ranks[pair] *= Math.sqrt(weights[pair]);
        }
        return ranks;
    }

    /**
     * Whitening is double centring: the residual of a least-squares fit of {@code a[i] + a[j]} to the square matrix,
     * diagonal included. The entries between two occurrences of one stimulus are missing. With counts {@code c} that
     * sum to {@code n}, the normal equations are {@code (n + 2 - 2 c[i]) a[i] + sum(c a) = sum(c d[i])}.
     */
    private static double[] whiten(Rdm rdm, StimulusSample sample) {
        int[] stimuli = sample.stimuli();
        int[] counts = sample.counts();
        int[] weights = sample.weights();
        double[] residuals = new double[weights.length + stimuli.length];
        double[] effects = new double[stimuli.length];
        int totalCount = 0;
        for (int i = 0, pair = 0; i < stimuli.length; i++) {
            int rowOffset = Rdm.getPairCount(stimuli[i]);
            double rowSum = 0;
            for (int j = 0; j < i; j++, pair++) {
                residuals[pair] = rdm.values()[rowOffset + stimuli[j]];
                rowSum += counts[j] * residuals[pair];
                effects[j] += counts[i] * residuals[pair];
            }
            effects[i] += rowSum;
            totalCount += counts[i];
        }
        double numerator = 0;
        double denominator = 1;
        for (int i = 0; i < stimuli.length; i++) {
            double share = counts[i] / (totalCount + 2.0 - 2 * counts[i]);
            numerator += share * effects[i];
            denominator += share;
        }
        for (int i = 0, pair = 0; i < stimuli.length; i++) {
            effects[i] = (effects[i] - numerator / denominator) / (totalCount + 2.0 - 2 * counts[i]);
            for (int j = 0; j < i; j++, pair++) {
                residuals[pair] = Math.sqrt(2.0 * weights[pair]) * (residuals[pair] - effects[i] - effects[j]);
            }
            residuals[weights.length + i] = -2 * Math.sqrt(counts[i]) * effects[i];
        }
        return residuals;
    }

    /** Four partial sums, because the JIT compiler does not reorder floating-point additions. */
    private static double dot(double[] x, double[] y) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = 0;
        for (; i + 3 < x.length; i += 4) {
            sum0 += x[i] * y[i];
            sum1 += x[i + 1] * y[i + 1];
            sum2 += x[i + 2] * y[i + 2];
            sum3 += x[i + 3] * y[i + 3];
        }
        for (; i < x.length; i++) {
            sum0 += x[i] * y[i];
        }
        return sum0 + sum1 + sum2 + sum3;
    }
}
