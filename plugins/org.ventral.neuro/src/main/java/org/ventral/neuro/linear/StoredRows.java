package org.ventral.neuro.linear;

import java.util.List;

/** A {@link FeatureSource} with a stored vector for each stimulus. */
public final class StoredRows extends FeatureSource {
    private final List<VectorStore.VectorHandle> rows;

    public StoredRows(List<VectorStore.VectorHandle> rows, int featureCount) {
        super(rows.size(), featureCount);
        this.rows = rows;
    }

    @Override
    protected void readFeatures(int stimulus, int offset, float[] destination) {
        rows.get(stimulus).read(offset, destination);
    }

    @Override
    protected void readDoubles(int stimulus, int offset, double[] destination) {
        rows.get(stimulus).read(offset, destination);
    }
}
