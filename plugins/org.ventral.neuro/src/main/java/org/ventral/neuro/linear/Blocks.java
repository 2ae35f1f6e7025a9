package org.ventral.neuro.linear;

import org.ventral.core.ParallelExecutor;

/** Processes a range of indices in blocks, on all threads. */
public final class Blocks {
    /** Takes the indices from {@code from}, inclusive, to {@code to}, exclusive. */
    public interface RangeOperation {
        void apply(int from, int to);
    }

    private Blocks() {}

    public static void forEach(int count, int blockSize, RangeOperation operation) {
        forEach(count, blockSize, Integer.MAX_VALUE, operation);
    }

    public static void forEach(int count, int blockSize, int maxConcurrency, RangeOperation operation) {
        ParallelExecutor.forEach(
                (count + blockSize - 1) / blockSize,
                maxConcurrency,
                block -> operation.apply(block * blockSize, Math.min(count, (block + 1) * blockSize)));
    }
}
