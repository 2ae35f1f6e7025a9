package org.ventral.neuro.similarity;

/**
 * A similarity between two representations of the same stimuli. Implementations are stateless, and are registered in
 * {@link SimilarityMetrics}.
 *
 * @param <P> the statistics of one representation, which are computed once for all its comparisons
 */
public interface SimilarityMetric<P> {
    /** The metric's column in the similarity table. Stored results depend on it, so it never changes. */
    String getColumnName();

    /** A noun phrase that defines the metric, for the node's help and the methods section. */
    String getDescription();

    String getCitation();

    int getMinStimulusCount();

    P prepare(RepresentationalGeometry geometry);

    /** NaN where the metric is undefined, as for a constant representation. */
    double compare(P first, P second);
}
