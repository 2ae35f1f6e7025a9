package org.ventral.neuro.similarity;

/** A dissimilarity between two patterns, as rsatoolbox defines it. */
public enum Distance {
    CORRELATION("correlation distance (one minus Pearson's r)"),
    EUCLIDEAN("squared Euclidean distance"),
    /** See {@link Crossnobis}. For the noise-free patterns of a model it equals {@link #EUCLIDEAN}. */
    CROSSNOBIS("cross-validated squared Mahalanobis (crossnobis) distance");

    private final String description;

    Distance(String description) {
        this.description = description;
    }

    public String getDescription() {
        return description;
    }

    /** The RDM of patterns that have no repetitions. */
    public Rdm computeRdm(RepresentationalGeometry geometry) {
        int stimulusCount = geometry.gram().getRowCount();
        if (this == CORRELATION) {
            return Rdm.of(stimulusCount, geometry.getDissimilarityRows());
        }
        double[] diagonal = new double[stimulusCount];
        for (int i = 0; i < stimulusCount; i++) {
            diagonal[i] = geometry.gram().get(i, i);
        }
        return Rdm.ofKernel(diagonal, geometry.gram()::getRow, geometry.featureCount());
    }
}
