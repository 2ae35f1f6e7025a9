package org.ventral.neuro.similarity;

/** Representational similarity analysis with Spearman's correlation, as Brain-Score computes it. */
final class SpearmanRsa implements SimilarityMetric<DissimilarityRanks> {
    @Override
    public String getColumnName() {
        return "rsa";
    }

    @Override
    public String getDescription() {
        return "Spearman's correlation between the dissimilarity matrices (one minus Pearson's r)";
    }

    @Override
    public String getCitation() {
        return "Kriegeskorte N, Mur M, Bandettini P (2008). Representational similarity analysis: connecting"
                + " the branches of systems neuroscience. Frontiers in Systems Neuroscience 2:4.";
    }

    @Override
    public int getMinStimulusCount() {
        return 3;
    }

    @Override
    public DissimilarityRanks prepare(RepresentationalGeometry geometry) {
        return new DissimilarityRanks(geometry);
    }

    @Override
    public double compare(DissimilarityRanks first, DissimilarityRanks second) {
        return first.correlate(second);
    }
}
