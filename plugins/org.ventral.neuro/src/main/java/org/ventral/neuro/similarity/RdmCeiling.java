package org.ventral.neuro.similarity;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ventral.core.ParallelExecutor;

/** Bounds on the similarity that the true model of a region would reach, given the noise in its RDMs. */
public record RdmCeiling(double low, double high) {
    public static final RdmCeiling UNKNOWN = new RdmCeiling(Double.NaN, Double.NaN);

    /**
     * The mean similarity of each of two or more subjects to the pooled RDM of the others, and to that of all (Nili et
     * al., 2014).
     */
    public static RdmCeiling ofSubjects(List<Rdm> subjects, RdmMetric metric) {
        int stimulusCount = subjects.get(0).stimulusCount();
        double[] sum = new double[subjects.get(0).values().length];
        for (Rdm subject : subjects) {
            double[] normalized = metric.normalize(subject);
            Arrays.setAll(sum, pair -> sum[pair] + normalized[pair]);
        }
        List<double[][]> bounds = ParallelExecutor.map(subjects.size(), subject -> {
            double[] others = metric.normalize(subjects.get(subject));
            Arrays.setAll(others, pair -> sum[pair] - others[pair]);
            return metric.prepareComparison(
                            List.of(subjects.get(subject)),
                            List.of(new Rdm(stimulusCount, others), new Rdm(stimulusCount, sum)))
                    .compare(StimulusSample.ofAll(stimulusCount));
        });
        double[] means = IntStream.range(0, 2)
                .mapToDouble(bound ->
                        bounds.stream().mapToDouble(row -> row[0][bound]).sum() / subjects.size())
                .toArray();
        return new RdmCeiling(means[0], means[1]);
    }

    /**
     * For one subject: the expected similarity of a replication of the experiment, by the Spearman-Brown formula, and
     * of the noise-free RDM, which is its square root. Tau-a is converted to a correlation and back by Greiner's
     * relation.
     *
     * @param halfSimilarity between the RDMs of two disjoint halves of the trials
     */
    public static RdmCeiling ofSplitHalves(double halfSimilarity, RdmMetric metric) {
        boolean isTau = metric == RdmMetric.TAU_A;
        double correlation = Math.max(0, isTau ? Math.sin(Math.PI / 2 * halfSimilarity) : halfSimilarity);
        double reliability = Math.min(1, 2 * correlation / (1 + correlation));
        return isTau
                ? new RdmCeiling(2 / Math.PI * Math.asin(reliability), 2 / Math.PI * Math.asin(Math.sqrt(reliability)))
                : new RdmCeiling(reliability, Math.sqrt(reliability));
    }
}
