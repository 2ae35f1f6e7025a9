package org.ventral.neuro.similarity;

import java.util.List;

/** The registry of metrics. The Representational Similarity node derives its columns, help and citations from it. */
public final class SimilarityMetrics {
    /** In column order. */
    public static final List<SimilarityMetric<?>> ALL = List.of(new SpearmanRsa(), Cka.UNBIASED, Cka.BIASED);

    private SimilarityMetrics() {}

    /** The stimulus count from which every metric is defined. */
    public static int getMinStimulusCount() {
        return ALL.stream()
                .mapToInt(SimilarityMetric::getMinStimulusCount)
                .max()
                .orElseThrow();
    }
}
