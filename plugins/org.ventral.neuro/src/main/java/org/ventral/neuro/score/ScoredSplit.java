package org.ventral.neuro.score;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.neuro.split.Split;

/** The predictions of a split that is reported: they are also stored, and correlated in each bootstrap draw. */
final class ScoredSplit extends HeldOutCorrelations {
    private final BootstrapSamples resamples;
    private final VectorStore store;

    /** Each block's predictions in row-major order, by its first neuroid. */
    private final NavigableMap<Integer, VectorStore.VectorHandle> blocks = new ConcurrentSkipListMap<>();

    /** Each block's r by draw and neuroid, until the last block arrives. Guarded by {@code this}, like the fields below. */
    private final List<float[][]> resampledBlocks = new ArrayList<>();

    private @Nullable Matrix counts;
    private int completedCount;
    private double[] resampled = new double[0];

    ScoredSplit(FeatureSource responses, Split split, BootstrapSamples resamples, VectorStore store) {
        super(responses, split);
        this.resamples = resamples;
        this.store = store;
    }

    @Override
    void processBlock(int firstNeuroid, double[][] predicted, double[][] measured, double[] blockR) {
        float[] packed = new float[predicted.length * blockR.length];
        for (int i = 0, index = 0; i < predicted.length; i++) {
            for (double value : predicted[i]) {
                packed[index++] = (float) value;
            }
        }
        blocks.put(firstNeuroid, store.add(packed));
        addDraws(BootstrapSamples.correlateDraws(getCounts(), predicted, measured, blockR));
    }

    /** The median r in each bootstrap draw. */
    synchronized double[] getResampled() {
        return resampled;
    }

    /** Test stimuli by neuroids, in float32. */
    FeatureSource getPredictions() {
        return new FeatureSource(split.test().length, r.length) {
            @Override
            protected void readFeatures(int stimulus, int offset, float[] destination) {
                for (int from = offset; from < offset + destination.length; ) {
                    Map.Entry<Integer, VectorStore.VectorHandle> block = blocks.floorEntry(from);
                    int start = block.getKey();
                    int end = Objects.requireNonNullElse(blocks.higherKey(start), r.length);
                    float[] part = new float[Math.min(end, offset + destination.length) - from];
                    block.getValue().read(stimulus * (end - start) + from - start, part);
                    System.arraycopy(part, 0, destination, from - offset, part.length);
                    from += part.length;
                }
            }
        };
    }

    private synchronized Matrix getCounts() {
        if (counts == null) {
            counts = resamples.selectCounts(split.test());
        }
        return counts;
    }

    private synchronized void addDraws(double[][] block) {
        float[][] rounded = new float[block.length][block[0].length];
        for (int draw = 0; draw < block.length; draw++) {
            FeatureSource.convert(block[draw], rounded[draw], block[draw].length);
        }
        resampledBlocks.add(rounded);
        completedCount += block[0].length;
        if (completedCount < r.length) {
            return;
        }
        resampled = new double[block.length];
        double[] drawR = new double[r.length];
        for (int draw = 0; draw < resampled.length; draw++) {
            int offset = 0;
            for (float[][] part : resampledBlocks) {
                for (float value : part[draw]) {
                    drawR[offset++] = value;
                }
            }
            resampled[draw] = Correlations.computeMedian(drawR);
        }
        resampledBlocks.clear();
        counts = null;
    }
}
