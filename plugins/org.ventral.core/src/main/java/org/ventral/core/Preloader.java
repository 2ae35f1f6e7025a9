package org.ventral.core;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Loads libraries on background threads, each once per process. */
public final class Preloader {
    private static final Map<String, CompletableFuture<Void>> TASKS = new ConcurrentHashMap<>();

    private Preloader() {}

    /** A failure is not reported here: the first use of the library fails again, in the node that needs it. */
    public static void startTask(String library, Runnable task) {
        TASKS.computeIfAbsent(
                library,
                name -> CompletableFuture.runAsync(task, runnable -> {
                            Thread thread = new Thread(runnable, "Ventral preloader: " + name);
                            thread.setDaemon(true);
                            thread.start();
                        })
                        .exceptionally(failure -> null));
    }

    /** Call this before the OSGi framework stops, since a task cannot load classes from a stopped bundle. */
    public static void awaitTasks() {
        TASKS.values().forEach(CompletableFuture::join);
    }
}
