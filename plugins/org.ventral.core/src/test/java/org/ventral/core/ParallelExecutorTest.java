package org.ventral.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ParallelExecutorTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void nestedAndSubmittedTasksShareTheThreadLimit(int threadCount) {
        AtomicInteger runningCount = new AtomicInteger();
        AtomicInteger peakCount = new AtomicInteger();
        AtomicInteger completedCount = new AtomicInteger();
        IntConsumer task = _ -> {
            peakCount.accumulateAndGet(runningCount.incrementAndGet(), Math::max);
            java.util.concurrent.locks.LockSupport.parkNanos(200_000);
            runningCount.decrementAndGet();
            completedCount.incrementAndGet();
        };

        try (var _ = ParallelExecutor.limitThreads(threadCount);
                var pending = ParallelExecutor.submit(() -> {
                    ParallelExecutor.forEach(100, task);
                    return ParallelExecutor.getThreadCount();
                })) {
            ParallelExecutor.forEach(10, _ -> ParallelExecutor.forEach(20, task));
            assertThat(pending.get()).isEqualTo(threadCount);
        }

        assertThat(completedCount).hasValue(300);
        assertThat(peakCount.get()).isLessThanOrEqualTo(threadCount);
    }

    @Test
    void submittedTaskGetsAllThreadsWhileCallerWaits() {
        CyclicBarrier barrier = new CyclicBarrier(3);

        try (var _ = ParallelExecutor.limitThreads(3);
                var pending = ParallelExecutor.submit(() -> ParallelExecutor.map(3, _ -> awaitBarrier(barrier)))) {
            assertThat(pending.get()).containsExactlyInAnyOrder(0, 1, 2);
        }
    }

    @Test
    void rethrowsFailureAfterRunningTasksHaveEnded() {
        CyclicBarrier barrier = new CyclicBarrier(2);
        AtomicInteger completedCount = new AtomicInteger();

        try (var _ = ParallelExecutor.limitThreads(2)) {
            assertThatThrownBy(() -> ParallelExecutor.forEach(2, index -> {
                        awaitBarrier(barrier);
                        if (index == 0) {
                            throw new InputException("task 0 failed");
                        }
                        java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
                        completedCount.incrementAndGet();
                    }))
                    .isInstanceOf(InputException.class)
                    .hasMessage("task 0 failed");
        }

        assertThat(completedCount).hasValue(1);
    }

    @Test
    void tasksRunWithContextClassLoaderOfCaller() {
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        try (var _ = ParallelExecutor.limitThreads(2)) {
            // Later iterations reuse pool threads, which inherited another loader.
            for (int iteration = 0; iteration < 5; iteration++) {
                ClassLoader expected = new ClassLoader() {};
                Thread.currentThread().setContextClassLoader(expected);
                CyclicBarrier barrier = new CyclicBarrier(2);

                assertThat(ParallelExecutor.map(2, _ -> {
                            awaitBarrier(barrier);
                            return Thread.currentThread().getContextClassLoader();
                        }))
                        .containsExactly(expected, expected);
            }
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
    }

    @Test
    void mapReturnsResultsInTaskOrder() {
        assertThat(ParallelExecutor.map(4, index -> index * index)).containsExactly(0, 1, 4, 9);
        assertThat(ParallelExecutor.map(0, index -> index)).isEmpty();
    }

    @Test
    void closeSkipsUnclaimedTask() {
        AtomicInteger runCount = new AtomicInteger();

        try (var _ = ParallelExecutor.limitThreads(1)) {
            ParallelExecutor.submit(runCount::incrementAndGet).close();
        }

        assertThat(runCount).hasValue(0);
    }

    private static int awaitBarrier(CyclicBarrier barrier) {
        try {
            return barrier.await(30, TimeUnit.SECONDS);
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
