package org.ventral.neuro.similarity;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.ventral.neuro.linear.Matrix;

/** Compares layers with a fixed list of regions under several metrics, and prepares each representation only once. */
public final class SimilarityEvaluator {
    private final List<PreparedRegions<?>> regionsByMetric;

    private record PreparedRegions<P>(SimilarityMetric<P> metric, List<P> regions) {
        static <P> PreparedRegions<P> of(SimilarityMetric<P> metric, List<RepresentationalGeometry> regions) {
            return new PreparedRegions<>(
                    metric, regions.stream().map(metric::prepare).toList());
        }

        IntToDoubleFunction prepareLayer(RepresentationalGeometry layer) {
            P prepared = metric.prepare(layer);
            return regionIndex -> metric.compare(prepared, regions.get(regionIndex));
        }
    }

    public SimilarityEvaluator(List<SimilarityMetric<?>> metrics, List<RepresentationalGeometry> regions) {
        regionsByMetric = metrics.stream()
                .<PreparedRegions<?>>map(metric -> PreparedRegions.of(metric, regions))
                .toList();
    }

    /** Throws if {@code regionCount} regions and one layer would exceed the memory limit. */
    public static void checkMemoryLimit(int stimulusCount, int regionCount) {
        // Each region keeps a Gram matrix; a layer needs its own, and a copy if a region has only some stimuli.
        Matrix.checkMemoryLimit(
                (long) stimulusCount * stimulusCount,
                regionCount + 2,
                "The dissimilarities between " + stimulusCount + " stimuli");
    }

    /** Returns a function from the index of a region that has the stimuli of {@code layer} to each metric's value. */
    public IntFunction<double[]> prepareLayer(RepresentationalGeometry layer) {
        List<IntToDoubleFunction> comparisons = regionsByMetric.stream()
                .map(regions -> regions.prepareLayer(layer))
                .toList();
        return regionIndex -> comparisons.stream()
                .mapToDouble(comparison -> comparison.applyAsDouble(regionIndex))
                .toArray();
    }
}
