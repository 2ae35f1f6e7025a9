package org.ventral.formats.http;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.ventral.core.Progress;

/**
 * The incomplete download of a target file, locked against other threads and processes until {@link #close}. It
 * outlives the process, so that a later run resumes it. Its files are hidden siblings of the target.
 */
public final class PartialFile implements Closeable {
    private static final long LOCK_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Closing any channel of a file releases the process's lock on it, so each lock file is opened only once. */
    private static final Set<Path> OPEN_TARGETS = ConcurrentHashMap.newKeySet();

    private final Path target;
    private final FileChannel lockChannel;

    private PartialFile(Path target) throws IOException {
        this.target = target;
        lockChannel = FileChannel.open(resolveSibling(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    /** Creates the directory of {@code target} and waits for the lock. Another holder may have completed the target. */
    public static PartialFile lock(Path target, Progress progress) throws IOException {
        Path directory = Objects.requireNonNull(target.toAbsolutePath().getParent());
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        Path realTarget = directory.toRealPath().resolve(String.valueOf(target.getFileName()));
        while (true) {
            if (OPEN_TARGETS.add(realTarget)) {
                PartialFile partial;
                try {
                    partial = new PartialFile(realTarget);
                } catch (IOException e) {
                    OPEN_TARGETS.remove(realTarget);
                    throw e;
                }
                if (partial.tryLock()) {
                    return partial;
                }
                partial.close();
            }
            progress.report(0, "waiting for another download of " + target.getFileName());
            LockSupport.parkNanos(LOCK_POLL_NANOS);
        }
    }

    private boolean tryLock() {
        try {
            return lockChannel.tryLock() != null;
        } catch (IOException e) {
            return true; // Cluster file systems such as Lustre may be mounted without lock support.
        }
    }

    /** The file that holds the bytes received so far. */
    public Path getPath() {
        return resolveSibling(".part");
    }

    /** Atomically replaces the target with the downloaded file. */
    public void commit() throws IOException {
        try (FileChannel channel = FileChannel.open(getPath(), StandardOpenOption.WRITE)) {
            channel.force(true);
        }
        Files.move(getPath(), target, StandardCopyOption.ATOMIC_MOVE);
        Files.deleteIfExists(getValidatorPath());
    }

    /** Deletes the bytes received so far. */
    public void discard() throws IOException {
        Files.deleteIfExists(getValidatorPath());
        Files.deleteIfExists(getPath());
    }

    @Override
    public void close() throws IOException {
        try {
            lockChannel.close();
        } finally {
            OPEN_TARGETS.remove(target);
        }
    }

    String getTargetName() {
        return String.valueOf(target.getFileName());
    }

    long getSize() {
        return getPath().toFile().length();
    }

    /** The ETag or modification date of the received bytes. Empty unless they came from {@code source}. */
    Optional<String> findValidator(URI source) throws IOException {
        String prefix = source + "\n";
        return getSize() == 0 || !Files.exists(getValidatorPath())
                ? Optional.empty()
                : Optional.of(Files.readString(getValidatorPath()))
                        .filter(text -> text.startsWith(prefix))
                        .map(text -> text.substring(prefix.length()));
    }

    void saveValidator(URI source, String validator) throws IOException {
        Files.writeString(getValidatorPath(), source + "\n" + validator);
    }

    private Path getValidatorPath() {
        return resolveSibling(".validator");
    }

    private Path resolveSibling(String suffix) {
        return target.resolveSibling("." + getTargetName() + suffix);
    }
}
