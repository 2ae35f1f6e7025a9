package org.ventral.neuro.similarity;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.ventral.neuro.linear.Matrix;

/**
 * Linear centred kernel alignment (Kornblith et al., 2019): the cosine between two centred Gram matrices. It is NaN
 * if a representation is the same for all stimuli.
 */
final class Cka implements SimilarityMetric<RepresentationalGeometry> {
    /** Brain-Score's default. It excludes the diagonal of the Gram matrices (Song et al., 2012). */
    static final Cka UNBIASED = new Cka(true);

    /** It grows with the number of features, even for unrelated representations. */
    static final Cka BIASED = new Cka(false);

    private final boolean isUnbiased;

    private Cka(boolean isUnbiased) {
        this.isUnbiased = isUnbiased;
    }

    @Override
    public String getColumnName() {
        return isUnbiased ? "cka" : "cka_biased";
    }

    @Override
    public String getDescription() {
        return isUnbiased
                ? "unbiased linear centred kernel alignment (CKA)"
                : "biased linear CKA, which favours wide layers";
    }

    @Override
    public String getCitation() {
        return "Kornblith S, Norouzi M, Lee H, Hinton G (2019). Similarity of neural network representations"
                + " revisited. ICML.";
    }

    /** The unbiased estimate divides by the stimulus count minus 3. */
    @Override
    public int getMinStimulusCount() {
        return isUnbiased ? 4 : 2;
    }

    @Override
    public RepresentationalGeometry prepare(RepresentationalGeometry geometry) {
        return geometry;
    }

    @Override
    public double compare(RepresentationalGeometry first, RepresentationalGeometry second) {
        IntFunction<double[]> firstRows = getCenteredRows(first.gram());
        IntFunction<double[]> secondRows = getCenteredRows(second.gram());
        double xx = 0;
        double yy = 0;
        double xy = 0;
        for (int i = 0; i < first.gram().getRowCount(); i++) {
            double[] x = firstRows.apply(i);
            double[] y = secondRows.apply(i);
            for (int j = 0; j < x.length; j++) {
                xx += x[j] * x[j];
                yy += y[j] * y[j];
                xy += x[j] * y[j];
            }
        }
        return hasVariance(xx, first) && hasVariance(yy, second) ? xy / Math.sqrt(xx * yy) : Double.NaN;
    }

    private static boolean hasVariance(double squaredNorm, RepresentationalGeometry geometry) {
        return Math.sqrt(squaredNorm) > 1e-12 * geometry.gram().computeTrace();
    }

    /** Centres one row at a time, since a copy of {@code gram} may take hundreds of megabytes. */
    private IntFunction<double[]> getCenteredRows(Matrix gram) {
        int stimulusCount = gram.getRowCount();
        double[] sums = Matrix.filled(stimulusCount, 1).multiply(gram).getRow(0);
        Arrays.setAll(sums, i -> isUnbiased ? sums[i] - gram.get(i, i) : sums[i]);
        double halfGrandMean = Arrays.stream(sums).sum() / (2 * (isUnbiased ? stimulusCount - 1 : stimulusCount));
        double[] means = Arrays.stream(sums)
                .map(sum -> (sum - halfGrandMean) / (isUnbiased ? stimulusCount - 2 : stimulusCount))
                .toArray();
        return i -> {
            double[] row = gram.getRow(i);
            for (int j = 0; j < stimulusCount; j++) {
                row[j] -= means[i] + means[j];
            }
            row[i] = isUnbiased ? 0 : row[i];
            return row;
        };
    }
}
