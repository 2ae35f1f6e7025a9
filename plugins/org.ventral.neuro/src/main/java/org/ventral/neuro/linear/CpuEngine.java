package org.ventral.neuro.linear;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.javacpp.Pointer;
import org.ventral.core.HeapLimit;
import org.ventral.core.InputException;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.matrix.MatrixEngine;
import org.ventral.core.matrix.MatrixHandle;
import org.ventral.core.matrix.Precision;

/** OpenBLAS on native memory, which the heap limit does not cover. */
public final class CpuEngine implements MatrixEngine {
    private static final int BLOCK_SIZE = 512;
    private static final double PHYSICAL_MEMORY_FRACTION = 0.75;

    private final Set<Allocation> allocations = ConcurrentHashMap.newKeySet();

    /** One block of native memory. */
    final class Allocation {
        private final Pointer pointer;
        private volatile boolean isFreed;

        private Allocation(Pointer pointer) {
            this.pointer = pointer;
        }

        Pointer getPointer() {
            if (isFreed) {
                throw new IllegalStateException("The matrix has been closed");
            }
            return pointer;
        }

        void free() {
            if (allocations.remove(this)) {
                isFreed = true;
                Pointer.free(pointer);
            }
        }
    }

    @Override
    public String getDeviceName() {
        return "CPU";
    }

    @Override
    public MatrixHandle allocate(int rowCount, int columnCount, Precision precision) {
        // The first call loads the native code of Pointer too.
        Blas.useOneThread();
        long valueCount = Math.max(1, (long) rowCount * columnCount);
        Pointer pointer = Pointer.calloc(valueCount, precision.getByteCount());
        if (pointer == null || pointer.isNull()) {
            throw new InputException("Out of memory for a matrix of "
                    + HeapLimit.formatMegabytes((double) valueCount * precision.getByteCount())
                    + ". Use fewer stimuli, or a machine with more memory.");
        }
        Allocation allocation = new Allocation(pointer);
        allocations.add(allocation);
        return new CpuMatrix(this, allocation, rowCount, columnCount, precision);
    }

    @Override
    public int getBlockSize() {
        return BLOCK_SIZE;
    }

    @Override
    public int getConcurrency() {
        return ParallelExecutor.getThreadCount();
    }

    /** Inside a container or a Slurm job, the physical memory is the cgroup's limit. */
    @Override
    public long getMemoryLimit() {
        return (long) (PHYSICAL_MEMORY_FRACTION
                * ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                        .getTotalMemorySize());
    }

    /** The number of matrices that have not been closed. */
    public int getOpenMatrixCount() {
        return allocations.size();
    }

    @Override
    public void close() {
        List.copyOf(allocations).forEach(Allocation::free);
    }
}
