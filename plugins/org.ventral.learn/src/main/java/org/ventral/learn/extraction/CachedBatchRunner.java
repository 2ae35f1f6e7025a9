package org.ventral.learn.extraction;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.RgbImage;

/** Runs the images of a batch that are not in the cache, and stores them if that costs little beside running them. */
final class CachedBatchRunner implements ActivationExtraction.BatchRunner {
    /** About ten times the cost of writing, so that a cold run is at most a tenth slower. */
    private static final long MIN_NANOS_PER_IMAGE = 2_000_000;

    private static final long MIN_NANOS_PER_FLOAT = 25;

    /** Decoded images beyond this many bytes per batch are decoded again when they run. */
    private static final long MAX_RETAINED_BYTE_COUNT = 64 << 20;

    private final ActivationExtraction.BatchRunner model;
    private final ActivationCache.ModelEntries entries;
    private final boolean storesAlways;
    private boolean isBypassed;

    CachedBatchRunner(
            ActivationExtraction.BatchRunner model, ActivationCache.ModelEntries entries, boolean storesAlways) {
        this.model = model;
        this.entries = entries;
        this.storesAlways = storesAlways;
    }

    @Override
    public float[][][] runBatch(List<String> ids, IntFunction<RgbImage> images) {
        if (isBypassed) {
            return model.runBatch(ids, images);
        }
        float[][][] values = new float[ids.size()][][];
        String[] keys = new String[ids.size()];
        Map<Integer, RgbImage> retainedImages = new ConcurrentHashMap<>();
        AtomicLong retainedByteCount = new AtomicLong();
        ParallelExecutor.forEach(ids.size(), index -> {
            RgbImage image = images.apply(index);
            keys[index] = hashImage(image);
            float[][] cached = entries.read(keys[index]);
            if (cached != null) {
                values[index] = cached;
            } else if (retainedByteCount.addAndGet(image.rgb().length) <= MAX_RETAINED_BYTE_COUNT) {
                retainedImages.put(index, image);
            }
        });
        List<Integer> misses = IntStream.range(0, ids.size())
                .filter(index -> values[index] == null)
                .boxed()
                .toList();
        if (misses.isEmpty()) {
            return values;
        }
        long startNanos = System.nanoTime();
        float[][][] computed = model.runBatch(
                misses.stream().map(ids::get).toList(),
                miss -> Objects.requireNonNullElseGet(
                        retainedImages.get(misses.get(miss)), () -> images.apply(misses.get(miss))));
        long threadNanos =
                (System.nanoTime() - startNanos) * Math.min(misses.size(), ParallelExecutor.getThreadCount());
        long floatCount =
                Arrays.stream(computed[0]).mapToLong(layer -> layer.length).sum();
        if (storesAlways || threadNanos / misses.size() >= MIN_NANOS_PER_IMAGE + MIN_NANOS_PER_FLOAT * floatCount) {
            ParallelExecutor.forEach(misses.size(), miss -> entries.write(keys[misses.get(miss)], computed[miss]));
        } else {
            isBypassed = misses.size() == ids.size();
        }
        IntStream.range(0, misses.size()).forEach(miss -> values[misses.get(miss)] = computed[miss]);
        return values;
    }

    private static String hashImage(RgbImage image) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(image.width()).array());
        return HexFormat.of().formatHex(digest.digest(image.rgb()));
    }
}
