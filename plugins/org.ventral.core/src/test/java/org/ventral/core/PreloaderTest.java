package org.ventral.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PreloaderTest {
    @Test
    void awaitsEachTaskOnceAndIgnoresFailures() {
        AtomicInteger runCount = new AtomicInteger();
        Runnable slowTask = () -> runCount.addAndGet(new CompletableFuture<Integer>()
                .completeOnTimeout(1, 200, TimeUnit.MILLISECONDS)
                .join());
        Preloader.startTask("missing", () -> {
            throw new UnsatisfiedLinkError();
        });
        Preloader.startTask("slow", slowTask);
        Preloader.startTask("slow", slowTask);

        Preloader.awaitTasks();

        assertThat(runCount).hasValue(1);
    }
}
