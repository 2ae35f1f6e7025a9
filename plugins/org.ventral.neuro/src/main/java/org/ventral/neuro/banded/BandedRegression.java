package org.ventral.neuro.banded;

import java.util.ArrayList;
import java.util.List;
import org.ventral.core.HeapLimit;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.MatrixScope;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.split.Split;
import org.ventral.neuro.split.SplitDesign;

/**
 * Ridge regression with a penalty for each feature space and target (Nunez-Elizalde et al., 2019). It is solved as
 * kernel ridge on weighted sums of the spaces' Gram matrices, so its cost does not depend on their widths.
 */
public final class BandedRegression implements AutoCloseable {
    /** The float64 matrices of the kernel's size that one eigendecomposition holds at its peak. */
    private static final int DECOMPOSITION_MATRIX_COUNT = 4;

    private static final double MAX_RETAINED_BYTES = 1.5 * (1 << 30);

    private final MatrixEngine engine;
    private final MatrixScope scope;
    private final List<MatrixHandle> grams = new ArrayList<>();

    public BandedRegression(MatrixEngine engine) {
        this.engine = engine;
        scope = new MatrixScope(engine);
    }

    /** Reads {@code features} once. All feature spaces must have the same stimuli. */
    public void addFeatureSpace(FeatureSource features, Progress progress) {
        computeSpareBytes(features.getStimulusCount(), grams.size() + 1, 0);
        grams.add(features.computeGram(scope, progress));
    }

    /**
     * Fits and tests several regions that have the same stimuli, and so share every eigendecomposition.
     *
     * @param stimuli for each row of the {@code responses}, its index among the feature spaces' stimuli
     */
    public List<ExplainedVariance> evaluate(
            BandSearch search, int[] stimuli, List<FeatureSource> responses, SplitDesign design, Progress progress) {
        double matrixBytes = (double) Double.BYTES * stimuli.length * stimuli.length;
        double spareBytes = computeSpareBytes(
                grams.get(0).getRowCount(),
                grams.size(),
                responses.stream().mapToLong(FeatureSource::getFeatureCount).sum());
        int concurrency =
                (int) Math.min(engine.getConcurrency(), 1 + spareBytes / 2 / DECOMPOSITION_MATRIX_COUNT / matrixBytes);
        List<ExplainedVariance> results = responses.stream()
                .map(region -> new ExplainedVariance(search, region.getFeatureCount(), stimuli.length))
                .toList();
        int splitCount = design.splits().size();
        for (int index = 0; index < splitCount; index++) {
            Split split = design.splits().get(index);
            Progress splitProgress = progress.createSubrange((double) index / splitCount, (index + 1.0) / splitCount);
            double fitBytes = Float.BYTES
                    * (split.train().length + (double) grams.size() * split.test().length)
                    * split.train().length;
            try (SplitFit fit = new SplitFit(search, grams, stimuli, responses, split, design.copies(), engine)) {
                fit.validateCandidates(
                        concurrency,
                        (int) (Math.min(MAX_RETAINED_BYTES, spareBytes / 2) / fitBytes),
                        splitProgress.createSubrange(0, 0.9));
                fit.addTestResults(results, splitProgress.createSubrange(0.9, 1));
            }
        }
        return results;
    }

    @Override
    public void close() {
        scope.close();
    }

    /** The engine's memory beyond what one fit needs. Throws if there is none. */
    private double computeSpareBytes(int stimulusCount, int spaceCount, long targetCount) {
        double requiredBytes = (double) stimulusCount
                * ((2.0 * spaceCount + DECOMPOSITION_MATRIX_COUNT) * Double.BYTES * stimulusCount
                        + Float.BYTES * targetCount);
        if (requiredBytes > engine.getMemoryLimit()) {
            throw new InputException("Banded ridge on " + spaceCount + " feature spaces of " + stimulusCount
                    + " stimuli needs " + HeapLimit.formatMegabytes(requiredBytes) + " of memory, and the "
                    + engine.getDeviceName() + " back end may use "
                    + HeapLimit.formatMegabytes((double) engine.getMemoryLimit())
                    + ". Use fewer layers, stimuli or regions.");
        }
        return engine.getMemoryLimit() - requiredBytes;
    }
}
