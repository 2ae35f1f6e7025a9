package org.ventral.neuro.similarity;

import java.util.Arrays;
import java.util.List;

/** A similarity between two RDMs, as rsatoolbox defines it. */
public enum RdmMetric {
    SPEARMAN("Spearman's rank correlation", "Spearman's ρ"),
    TAU_A("Kendall's tau-a", "Kendall's τa"),
    WHITENED_COSINE("whitened cosine similarity", "Whitened cosine");

    private final String description;
    private final String axisLabel;

    RdmMetric(String description, String axisLabel) {
        this.description = description;
        this.axisLabel = axisLabel;
    }

    /** Compares two fixed lists of RDMs on samples of their stimuli. Thread-safe. */
    interface Comparison {
        /** The similarity by index in the first list and in the second; NaN where it is undefined. */
        double[][] compare(StimulusSample sample);
    }

    public String getDescription() {
        return description;
    }

    public String getAxisLabel() {
        return axisLabel;
    }

    /** The similarity on all stimuli. */
    public double compare(Rdm first, Rdm second) {
        return prepareComparison(List.of(first), List.of(second))
                .compare(StimulusSample.ofAll(first.stimulusCount()))[0][0];
    }

    Comparison prepareComparison(List<Rdm> first, List<Rdm> second) {
        return switch (this) {
            case SPEARMAN -> CosineComparison.ofRanks(first, second);
            case TAU_A -> new KendallComparison(first, second);
            case WHITENED_COSINE -> CosineComparison.ofWhitened(first, second);
        };
    }

    /** The form in which subjects' RDMs are averaged for the noise ceiling: ranks, or values of unit norm. */
    double[] normalize(Rdm rdm) {
        if (this != WHITENED_COSINE) {
            return PairOrder.of(rdm).computeRanks(StimulusSample.ofAll(rdm.stimulusCount()));
        }
        double norm = Math.sqrt(Arrays.stream(rdm.values()).map(x -> x * x).sum());
        return Arrays.stream(rdm.values()).map(x -> x / norm).toArray();
    }
}
