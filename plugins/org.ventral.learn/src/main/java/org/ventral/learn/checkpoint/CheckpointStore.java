package org.ventral.learn.checkpoint;

import com.google.gson.Gson;
import java.io.DataInput;
import java.io.File;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.ventral.core.CacheDirectory;
import org.ventral.core.Progress;
import org.ventral.core.VentralVersion;
import org.ventral.learn.checkpoint.TrainingOutcome.Origin;

/**
 * A directory of training runs, one subdirectory per run, that any number of processes may share.
 *
 * @param interval the minimum time between two checkpoints of a run
 * @param maxByteCount above this total size, the least recently used runs are evicted
 */
public record CheckpointStore(Path directory, Duration interval, long maxByteCount) {
    private static final Duration RETENTION_PERIOD = Duration.ofDays(30);
    private static final long POLL_INTERVAL_MILLIS = 200;
    private static final String STATE_FILE = "state";
    private static final String RESULT_FILE = "result";

    /**
     * Part of every key. Increment it when a trainer's stored state or result changes within one version of Ventral.
     */
    private static final int FORMAT_VERSION = 1;

    /** Reads a stored value. */
    public interface Deserializer<T> {
        T read(DataInput in) throws IOException;
    }

    public static CheckpointStore openDefault() throws IOException {
        return new CheckpointStore(CacheDirectory.createSubdirectory("checkpoints"), Duration.ofSeconds(30), 2L << 30);
    }

    /**
     * Returns the stored result of a training run if there is one. Otherwise trains, from the last checkpoint if there
     * is one.
     *
     * @param identity everything that the result depends on, as records, sorted maps, lists, strings and numbers
     */
    public <R extends ResumableTraining.Result> TrainingOutcome<R> completeTraining(
            List<?> identity, ResumableTraining.Factory<R> factory, Deserializer<R> deserializer, Progress progress)
            throws IOException {
        try (CheckpointRun run = openRun(identity, progress)) {
            Optional<R> finished = run.read(RESULT_FILE, deserializer);
            TrainingOutcome<R> outcome = finished.isPresent()
                    ? new TrainingOutcome<>(finished.get(), Origin.REUSED)
                    : runTraining(run, factory);
            run.deleteFile(STATE_FILE);
            return outcome;
        } catch (ClosedByInterruptException e) {
            // KNIME cancels by interrupting the thread, which closes any channel that it is using.
            throw new CancellationException();
        }
    }

    private static <R extends ResumableTraining.Result> TrainingOutcome<R> runTraining(
            CheckpointRun run, ResumableTraining.Factory<R> factory) throws IOException {
        try (ResumableTraining<R> training = factory.createTraining()) {
            Optional<Boolean> restored = run.read(STATE_FILE, training::restoreState);
            if (restored.orElse(true)) {
                while (!training.isFinished()) {
                    if (run.isCheckpointDue()) {
                        run.write(STATE_FILE, training::saveState);
                    }
                    training.runStep();
                }
                R result = training.getResult();
                run.write(RESULT_FILE, result::write);
                return new TrainingOutcome<>(result, restored.isPresent() ? Origin.RESUMED : Origin.TRAINED);
            }
        }
        run.deleteFile(STATE_FILE);
        return runTraining(run, factory);
    }

    /** Locks a run exclusively, waiting while another thread or process holds it. */
    CheckpointRun openRun(List<?> identity, Progress progress) throws IOException {
        String key =
                DigestUtils.sha256Hex(new Gson().toJson(List.of(VentralVersion.CURRENT, FORMAT_VERSION, identity)));
        Path rootDirectory = Files.createDirectories(directory).toRealPath();
        Path run = rootDirectory.resolve(key);
        Optional<CheckpointLock> lock = CheckpointLock.tryAcquire(run);
        while (lock.isEmpty()) {
            progress.report(0, "waiting for another run that is training the same model");
            sleepPollInterval();
            lock = CheckpointLock.tryAcquire(run);
        }
        try {
            Files.createDirectories(run).toFile().setLastModified(System.currentTimeMillis());
            evictRuns(rootDirectory);
            return new CheckpointRun(run, lock.get(), interval);
        } catch (IOException | RuntimeException e) {
            lock.get().close();
            throw e;
        }
    }

    private record RunEntry(Path directory, long lastUsedMillis, long byteCount) {
        /** Another process may be deleting the run, so a missing file has size 0. */
        static RunEntry read(Path run) {
            File[] files = run.toFile().listFiles();
            long bytes =
                    files == null ? 0 : Stream.of(files).mapToLong(File::length).sum();
            return new RunEntry(run, run.toFile().lastModified(), bytes);
        }
    }

    private void evictRuns(Path rootDirectory) throws IOException {
        List<RunEntry> newestFirst;
        try (Stream<Path> entries = Files.list(rootDirectory)) {
            newestFirst = entries.filter(entry -> entry.getFileName().toString().matches("[0-9a-f]{64}"))
                    .map(RunEntry::read)
                    .sorted(Comparator.comparingLong(RunEntry::lastUsedMillis).reversed())
                    .toList();
        }
        long expiry = System.currentTimeMillis() - RETENTION_PERIOD.toMillis();
        long bytes = 0;
        for (RunEntry entry : newestFirst) {
            bytes += entry.byteCount();
            if (bytes > maxByteCount || entry.lastUsedMillis() < expiry) {
                deleteIfUnlocked(entry.directory());
            }
        }
    }

    private static void deleteIfUnlocked(Path run) throws IOException {
        Optional<CheckpointLock> lock = CheckpointLock.tryAcquire(run);
        if (lock.isPresent()) {
            FileUtils.deleteQuietly(run.toFile());
            lock.get().close();
        }
    }

    private static void sleepPollInterval() {
        try {
            Thread.sleep(POLL_INTERVAL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
