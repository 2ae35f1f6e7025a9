package org.ventral.doom.vizdoom;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;

/**
 * An engine's child process, with its own temporary directory and a watchdog that enforces a reply timeout. The process
 * must stop its engine and clean up at the end of its standard input, so that clean-up also happens if the JVM is
 * killed.
 */
final class EngineProcess implements Closeable {
    private static final long POLL_MILLIS = 250;
    private static final long GRACE_PERIOD_MILLIS = 3_000;
    private static final int STARTUP_TIMEOUT_FACTOR = 4;

    private final Path tempDirectory;
    private final Duration timeout;
    private final Process process;
    private final Thread stderrReader;
    private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();
    /** Odd while a reply is pending. The first pending reply is the engine's handshake. */
    private final AtomicLong messageCount = new AtomicLong(1);

    private volatile String lastErrorLine = "";
    private volatile @Nullable Duration expiredTimeout;

    /** Creates the command line for a temporary directory. */
    interface CommandFactory {
        List<String> createCommand(Path tempDirectory) throws IOException;
    }

    EngineProcess(CommandFactory commandFactory, Duration timeout) throws IOException {
        this.timeout = timeout;
        tempDirectory = Files.createTempDirectory("ventral-vizdoom").toAbsolutePath();
        try {
            process = new ProcessBuilder(commandFactory.createCommand(tempDirectory))
                    .directory(tempDirectory.toFile())
                    .start();
        } catch (IOException | RuntimeException e) {
            FileUtils.deleteQuietly(tempDirectory.toFile());
            throw e;
        }
        stderrReader = startDaemonThread("ViZDoom output", this::readStderr);
        startDaemonThread("ViZDoom watchdog", this::runWatchdog);
    }

    /** Copies the script resource {@code name} to {@code tempDirectory}, and returns its relative path. */
    static String copyScript(String name, Path tempDirectory) throws IOException {
        try (InputStream source = Objects.requireNonNull(EngineProcess.class.getResourceAsStream(name))) {
            Files.copy(source, tempDirectory.resolve(name));
        }
        return name;
    }

    OutputStream getRequestStream() {
        return process.getOutputStream();
    }

    InputStream getReplyStream() {
        return process.getInputStream();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void beginRequest() {
        messageCount.incrementAndGet();
    }

    void endRequest() {
        if (messageCount.incrementAndGet() == 2) {
            // If the process is killed later, its engine is no longer among its descendants.
            process.descendants().forEach(descendants::add);
        }
    }

    /** Stops the process, and returns an exception that explains the failed request. */
    InputException closeWithError(IOException cause) {
        close();
        Duration expired = expiredTimeout;
        if (expired != null) {
            return new InputException(
                    "ViZDoom did not reply for " + expired.toSeconds() + " s and was stopped. "
                            + "Check that the scenario runs in ViZDoom itself, and run the node again.",
                    cause);
        }
        String reason =
                cause instanceof EngineException || lastErrorLine.isEmpty() ? cause.getMessage() : lastErrorLine;
        return new InputException(
                "ViZDoom stopped (" + reason + "). Check the scenario and the installation, and run the node again.",
                cause);
    }

    /** An error that the engine itself reported. */
    static final class EngineException extends IOException {
        private static final long serialVersionUID = 1L;

        EngineException(String message) {
            super(message.strip().replaceAll("\\s+", " "));
        }
    }

    @Override
    public synchronized void close() {
        // A cancelled node's thread is interrupted, but must still wait for the clean-up.
        boolean wasInterrupted = Thread.interrupted();
        try {
            IOUtils.closeQuietly(process.getOutputStream());
            process.waitFor(GRACE_PERIOD_MILLIS, TimeUnit.MILLISECONDS);
            killProcessTree();
            stderrReader.join(GRACE_PERIOD_MILLIS);
        } catch (InterruptedException e) {
            wasInterrupted = true;
            killProcessTree();
        }
        FileUtils.deleteQuietly(tempDirectory.toFile());
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Does not reach the guard of a process that exited before its handshake, which still has shared memory to unlink.
     */
    private void killProcessTree() {
        process.descendants().forEach(descendants::add);
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
    }

    private void readStderr() {
        try (BufferedReader lines = process.errorReader()) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isBlank()) {
                    lastErrorLine = line.strip();
                }
            }
        } catch (IOException e) {
            lastErrorLine = String.valueOf(e.getMessage());
        }
    }

    /** Counts polls instead of reading the clock, so that a suspended machine or job does not trigger the timeout. */
    private void runWatchdog() {
        long previousCount = 0;
        long pollCount = 0;
        try {
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                long currentCount = messageCount.get();
                pollCount = currentCount == previousCount && currentCount % 2 == 1 ? pollCount + 1 : 0;
                previousCount = currentCount;
                Duration currentTimeout = currentCount == 1 ? timeout.multipliedBy(STARTUP_TIMEOUT_FACTOR) : timeout;
                if (pollCount * POLL_MILLIS >= currentTimeout.toMillis()) {
                    expiredTimeout = currentTimeout;
                    break;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        close();
    }

    private static Thread startDaemonThread(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
