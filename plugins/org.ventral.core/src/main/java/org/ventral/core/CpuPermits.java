package org.ventral.core;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Limits the number of concurrent CPU-bound jobs, so that their threads do not outnumber the processors. */
public final class CpuPermits {
    private static final int PROCESSOR_COUNT = Runtime.getRuntime().availableProcessors();
    private static final Semaphore PERMITS =
            new Semaphore(PROCESSOR_COUNT / ParallelExecutor.getDefaultThreadCount(), true);

    /** A CPU permit; {@code close()} releases it. */
    public interface Permit extends AutoCloseable {
        @Override
        void close();
    }

    private CpuPermits() {}

    public static Permit acquirePermit(Progress progress) {
        try {
            while (!PERMITS.tryAcquire(200, TimeUnit.MILLISECONDS)) {
                progress.report(0, "waiting for another node to release the CPU");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        return PERMITS::release;
    }
}
