package org.ventral.learn.extraction;

import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Batches;
import org.ventral.core.InputException;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.core.VentralVersion;
import org.ventral.model.Model;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.backend.InferenceSession;

/**
 * Runs a model on stimuli in batches, and passes their activations to a sink.
 *
 * @param degrees the width of the model's field of view
 * @param pooledSize larger feature maps are average-pooled to this height and width
 */
public record ActivationExtraction(List<String> layers, double degrees, int pooledSize, BackendSelector backends) {
    private static final int MAX_BATCH_SIZE = 48;
    private static final long MAX_FLOATS_PER_BATCH = 16 << 20;
    private static final int PROBE_WIDTH = 301;
    private static final int PROBE_HEIGHT = 199;

    /** Receives each layer's activations in the order of the stimuli, on the calling thread. */
    public interface ActivationSink {
        void add(int layer, int stimulus, float[] values);
    }

    /**
     * How one model uses the cache.
     *
     * @param modelHash covers the weights of all its versions, and its preprocessing
     * @param storesAlways whether to store even what is faster to compute than to write
     */
    public record Caching(ActivationCache cache, String modelHash, boolean storesAlways) {}

    /** Computes the activations of images in the model's field of view, indexed by image and layer. */
    interface BatchRunner {
        float[][][] runBatch(List<String> ids, IntFunction<RgbImage> images);
    }

    public void run(
            Model.Version version,
            Iterator<LazyStimulus> stimuli,
            int stimulusCount,
            ActivationSink sink,
            @Nullable Caching caching,
            Progress progress)
            throws IOException {
        try (InferenceSession session = version.sessionFactory().openSession(backends, layers)) {
            BatchRunner runner = (ids, images) -> runSession(session, ids, images);
            if (caching == null) {
                runBatches(runner, stimuli, stimulusCount, sink, progress);
                return;
            }
            try (ActivationCache.ModelEntries entries =
                    caching.cache.openEntries(computeCacheKey(caching.modelHash, version, session), stimulusCount)) {
                runBatches(
                        new CachedBatchRunner(runner, entries, caching.storesAlways),
                        stimuli,
                        stimulusCount,
                        sink,
                        progress);
            }
        }
    }

    /**
     * Hashes all that activations depend on but the placed image. The response to a fixed image stands for the code, the
     * back end and the processor, which round differently.
     */
    private String computeCacheKey(String modelHash, Model.Version version, InferenceSession session) {
        RgbImage probe = RgbImage.createBlack(PROBE_WIDTH, PROBE_HEIGHT);
        new Random(0).nextBytes(probe.rgb());
        int[] responseHashes = new int[layers.size()];
        session.run(
                1,
                image -> probe,
                (image, layer, output) -> responseHashes[layer] =
                        Arrays.hashCode(output.averagePool(pooledSize).values()));
        return DigestUtils.sha256Hex(String.join(
                "\0",
                VentralVersion.CURRENT,
                modelHash,
                String.valueOf(version.step()),
                Integer.toString(pooledSize),
                Arrays.toString(responseHashes),
                String.join("\0", layers)));
    }

    /** Inference on one batch overlaps with passing the previous batch to {@code sink}, which often writes to disk. */
    private void runBatches(
            BatchRunner runner,
            Iterator<LazyStimulus> stimuli,
            int stimulusCount,
            ActivationSink sink,
            Progress progress) {
        // The first batch is small, because the layer sizes are unknown until it has run.
        float[][][] completedBatch =
                runBatch(runner, Batches.readBatch(stimuli, ParallelExecutor.getThreadCount()), progress);
        for (int stimulusIndex = 0; completedBatch.length > 0; ) {
            progress.report(
                    (double) stimulusIndex / stimulusCount, "image " + (stimulusIndex + 1) + " of " + stimulusCount);
            List<LazyStimulus> batch = Batches.readBatch(stimuli, computeBatchSize(completedBatch[0]));
            // The session holds native memory, so even after a failure it must be idle before it closes.
            try (ParallelExecutor.PendingResult<float[][][]> next =
                    ParallelExecutor.submit(() -> runBatch(runner, batch, progress))) {
                for (float[][] image : completedBatch) {
                    for (int layer = 0; layer < image.length; layer++) {
                        sink.add(layer, stimulusIndex, image[layer]);
                    }
                    stimulusIndex++;
                }
                completedBatch = next.get();
            }
        }
    }

    private int computeBatchSize(float[][] image) {
        long floatCount = Arrays.stream(image).mapToLong(layer -> layer.length).sum();
        return (int) Math.max(
                ParallelExecutor.getThreadCount(), Math.min(MAX_BATCH_SIZE, MAX_FLOATS_PER_BATCH / floatCount));
    }

    private float[][][] runBatch(BatchRunner runner, List<LazyStimulus> batch, Progress progress) {
        return runner.runBatch(batch.stream().map(LazyStimulus::id).toList(), image -> {
            progress.checkCancelled();
            return batch.get(image).decodeInView(degrees);
        });
    }

    private float[][][] runSession(InferenceSession session, List<String> ids, IntFunction<RgbImage> images) {
        float[][][] values = new float[ids.size()][layers.size()][];
        session.run(ids.size(), images, (image, layer, activation) -> {
            if (!activation.isFinite()) {
                throw new InputException("Layer '" + layers.get(layer) + "' has a non-finite activation"
                        + " for image '" + ids.get(image) + "'. Check the model's weights and"
                        + " preprocessing, or remove it from 'layers'.");
            }
            values[image][layer] = activation.averagePool(pooledSize).values();
        });
        return values;
    }
}
