package org.ventral.backend.onednn.binding;

import java.util.ArrayDeque;
import java.util.Deque;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.ventral.core.InputException;

/** Owns native memory and oneDNN objects. {@link #close} frees them in reverse order of creation. Threads may allocate concurrently. */
public final class NativeArena implements AutoCloseable {
    private static final int CACHE_LINE_BYTES = 64;

    private final Deque<Runnable> closeActions = new ArrayDeque<>();

    /** Allocates {@code count} zeroed floats, aligned to a cache line. Untouched pages are never committed. */
    public NativeFloats allocateFloats(long count) {
        long bytes = Float.BYTES * Math.max(1, count);
        // Not JavaCPP's allocators: they refuse once the whole process outgrows a multiple of the heap.
        Pointer block = bytes <= Integer.MAX_VALUE ? Pointer.calloc(bytes + CACHE_LINE_BYTES, 1) : null;
        if (block == null || block.isNull()) {
            throw new InputException("The network needs a block of " + (bytes >> 20)
                    + " MB, which cannot be had. Use a smaller batch, fewer maps or larger strides.");
        }
        addCloseAction(() -> Pointer.free(block));
        long padding = -block.address() & (CACHE_LINE_BYTES - 1);
        return new NativeFloats(new BytePointer(block).getPointer(padding).capacity(bytes));
    }

    public NativeFloats allocateCopy(float[] values) {
        NativeFloats copy = allocateFloats(values.length);
        copy.set(values);
        return copy;
    }

    synchronized void addCloseAction(Runnable action) {
        closeActions.push(action);
    }

    @Override
    public synchronized void close() {
        while (!closeActions.isEmpty()) {
            closeActions.pop().run();
        }
    }
}
