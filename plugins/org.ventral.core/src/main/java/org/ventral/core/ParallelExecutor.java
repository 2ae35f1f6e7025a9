package org.ventral.core;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The only thread pool. A node's calls share one limit on running threads, which includes the calling thread and
 * holds for nested calls too. Idle threads sleep instead of spinning. A task runs with the context class loader of
 * the thread that submitted it, through which libraries find their service providers.
 *
 * <p>Tasks are claimed in index order by whichever thread is free, so a result must not depend on the thread that
 * computes it. Every method returns only after all started tasks have ended, even on failure or interruption, because
 * tasks use native memory. The first failure skips the unclaimed tasks and is rethrown.
 */
public final class ParallelExecutor {
    /** A batch of 32 images gains little from more threads. */
    private static final int MAX_DEFAULT_THREAD_COUNT = 8;

    private static final int IDLE_TIMEOUT_SECONDS = 2;
    private static final ExecutorService POOL = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, IDLE_TIMEOUT_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), runnable -> {
                Thread thread = new Thread(runnable, "ventral-worker");
                thread.setDaemon(true);
                return thread;
            });
    private static final ThreadLocal<ParallelExecutor> CURRENT =
            ThreadLocal.withInitial(() -> new ParallelExecutor(getDefaultThreadCount()));

    private final int threadCount;
    /** Jobs that have not been joined, oldest first. Guarded by {@code this}, like all mutable state. */
    private final List<Job> openJobs = new ArrayList<>();

    private int runningThreadCount = 1;

    /** A thread limit; {@code close()} restores the previous one. */
    public interface Scope extends AutoCloseable {
        @Override
        void close();
    }

    /** One thread's share of a job. */
    public interface Worker {
        /**
         * Sets up this thread and calls {@code tasks} once.
         *
         * @param workerIndex unique within the job, and below its maximum worker count
         * @param tasks runs its argument on each task index that this thread claims
         */
        void run(int workerIndex, Consumer<IntConsumer> tasks);
    }

    /** The result of {@link #submit}. */
    public interface PendingResult<T> extends AutoCloseable {
        /** Waits for the task, or runs it on this thread if no other has claimed it. */
        T get();

        /** Skips the task if it is unclaimed, else waits for it. Its result or failure is discarded. */
        @Override
        void close();
    }

    private ParallelExecutor(int threadCount) {
        this.threadCount = threadCount;
    }

    public static int getDefaultThreadCount() {
        return Math.min(Runtime.getRuntime().availableProcessors(), MAX_DEFAULT_THREAD_COUNT);
    }

    /** The limit in force on this thread. */
    public static int getThreadCount() {
        return CURRENT.get().threadCount;
    }

    /** Limits this thread's calls to {@code threadCount} running threads until the scope is closed. */
    public static Scope limitThreads(int threadCount) {
        if (threadCount < 1) {
            throw new IllegalArgumentException("threadCount must be at least 1, but is " + threadCount);
        }
        ParallelExecutor previous = CURRENT.get();
        CURRENT.set(new ParallelExecutor(threadCount));
        return () -> CURRENT.set(previous);
    }

    public static void forEach(int taskCount, IntConsumer task) {
        forEach(taskCount, Integer.MAX_VALUE, task);
    }

    /** For tasks so large that only {@code maxConcurrency} of them fit in memory. */
    public static void forEach(int taskCount, int maxConcurrency, IntConsumer task) {
        runWorkers(taskCount, maxConcurrency, (workerIndex, tasks) -> tasks.accept(task));
    }

    /** Returns the results in task order. */
    public static <T> List<T> map(int taskCount, IntFunction<T> task) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(taskCount);
        forEach(taskCount, index -> results.set(index, task.apply(index)));
        return IntStream.range(0, taskCount).mapToObj(results::get).toList();
    }

    /** As {@link #forEach}, for tasks that need per-thread state. */
    public static void runWorkers(int taskCount, int maxWorkerCount, Worker worker) {
        ParallelExecutor executor = CURRENT.get();
        Job job = executor.new Job(taskCount, Math.max(1, maxWorkerCount), worker);
        executor.openJob(job, true);
        job.runWorker(0);
        job.awaitWorkers();
        job.rethrowFailure();
    }

    /** Starts {@code task} when a thread is free. The submitting thread must close the result. */
    public static <T> PendingResult<T> submit(Supplier<T> task) {
        ParallelExecutor executor = CURRENT.get();
        AtomicReferenceArray<T> result = new AtomicReferenceArray<>(1);
        Job job = executor.new Job(1, 1, (workerIndex, tasks) -> tasks.accept(index -> result.set(0, task.get())));
        executor.openJob(job, false);
        return new PendingResult<>() {
            @Override
            public T get() {
                if (job.addWorker() >= 0) {
                    job.runWorker(0);
                }
                job.awaitWorkers();
                job.rethrowFailure();
                return result.get(0);
            }

            @Override
            public void close() {
                job.skipUnclaimedTasks();
                job.awaitWorkers();
            }
        };
    }

    private synchronized void openJob(Job job, boolean isCallerWorker) {
        if (isCallerWorker) {
            job.addedWorkerCount = 1;
            job.activeWorkerCount = 1;
        }
        openJobs.add(job);
        startPoolThreads(job.maxWorkerCount - job.addedWorkerCount);
    }

    private synchronized void startPoolThreads(int maxCount) {
        for (int i = 0; i < maxCount && runningThreadCount < threadCount; i++) {
            POOL.execute(this::drainJobs);
            runningThreadCount++;
        }
    }

    private void drainJobs() {
        CURRENT.set(this);
        Thread thread = Thread.currentThread();
        while (true) {
            Job job;
            int workerIndex;
            synchronized (this) {
                job = findJobNeedingWorker();
                if (job == null) {
                    runningThreadCount--;
                    notifyAll();
                    return;
                }
                workerIndex = job.addWorker();
            }
            if (workerIndex >= 0) {
                thread.setContextClassLoader(job.contextClassLoader);
                job.runWorker(workerIndex);
            }
        }
    }

    private synchronized @Nullable Job findJobNeedingWorker() {
        for (Job job : openJobs) {
            if (job.needsWorker()) {
                return job;
            }
        }
        return null;
    }

    private final class Job {
        private final int taskCount;
        private final int maxWorkerCount;
        private final Worker worker;
        private final ClassLoader contextClassLoader = Thread.currentThread().getContextClassLoader();
        private final AtomicInteger nextTask = new AtomicInteger();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private int addedWorkerCount;
        private int activeWorkerCount;

        Job(int taskCount, int maxWorkerCount, Worker worker) {
            this.taskCount = taskCount;
            this.maxWorkerCount = Math.min(taskCount, maxWorkerCount);
            this.worker = worker;
        }

        boolean needsWorker() {
            return addedWorkerCount < maxWorkerCount && nextTask.get() < taskCount;
        }

        /** Returns the new worker's index, or -1 if the job needs no more workers. */
        int addWorker() {
            synchronized (ParallelExecutor.this) {
                if (!needsWorker()) {
                    return -1;
                }
                activeWorkerCount++;
                return addedWorkerCount++;
            }
        }

        void runWorker(int workerIndex) {
            try {
                worker.run(workerIndex, task -> {
                    for (int i = nextTask.getAndIncrement(); i < taskCount; i = nextTask.getAndIncrement()) {
                        task.accept(i);
                    }
                });
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
                skipUnclaimedTasks();
            } finally {
                synchronized (ParallelExecutor.this) {
                    if (--activeWorkerCount == 0) {
                        ParallelExecutor.this.notifyAll();
                    }
                }
            }
        }

        void skipUnclaimedTasks() {
            nextTask.set(taskCount);
        }

        /** A waiting thread does not count as running, so another may take its share of the limit meanwhile. */
        void awaitWorkers() {
            boolean wasInterrupted = false;
            synchronized (ParallelExecutor.this) {
                openJobs.remove(this);
                if (activeWorkerCount == 0) {
                    return;
                }
                runningThreadCount--;
                ParallelExecutor.this.notifyAll();
                startPoolThreads(findJobNeedingWorker() == null ? 0 : 1);
                while (activeWorkerCount > 0 || runningThreadCount >= threadCount) {
                    try {
                        ParallelExecutor.this.wait();
                    } catch (InterruptedException e) {
                        wasInterrupted = true;
                    }
                }
                runningThreadCount++;
            }
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }

        void rethrowFailure() {
            Throwable thrown = failure.get();
            if (thrown instanceof RuntimeException exception) {
                throw exception;
            }
            if (thrown instanceof Error error) {
                throw error;
            }
        }
    }
}
