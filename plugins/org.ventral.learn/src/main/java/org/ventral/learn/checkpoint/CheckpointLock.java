package org.ventral.learn.checkpoint;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * An exclusive lock on a run, across threads and processes. It locks one byte of a file outside the run directories, so
 * the operating system releases it when its process exits, and deleting a run never deletes a lock file that another
 * process has opened.
 */
final class CheckpointLock implements AutoCloseable {
    /** Closing any handle of a file releases all the process's locks on it, so each lock file is open only once. */
    private static final Map<Path, LockFile> OPEN_FILES = new HashMap<>();

    private static final class LockFile {
        final Path path;
        final RandomAccessFile handle;
        int lockCount;

        LockFile(Path path) throws IOException {
            this.path = path;
            this.handle = new RandomAccessFile(path.toFile(), "rw");
        }

        void closeIfUnused() throws IOException {
            if (lockCount == 0) {
                OPEN_FILES.remove(path);
                handle.close();
            }
        }
    }

    private final LockFile file;
    private final FileLock lock;

    private CheckpointLock(LockFile file, FileLock lock) {
        this.file = file;
        this.lock = lock;
    }

    /** Empty if another thread or process holds the lock. The name of {@code runDirectory} is a hexadecimal hash. */
    static Optional<CheckpointLock> tryAcquire(Path runDirectory) throws IOException {
        Path path = runDirectory.resolveSibling("locks");
        long position = Long.parseLong(runDirectory.getFileName().toString().substring(0, 15), 16);
        synchronized (OPEN_FILES) {
            LockFile file = OPEN_FILES.containsKey(path) ? OPEN_FILES.get(path) : new LockFile(path);
            OPEN_FILES.put(path, file);
            try {
                FileLock lock = file.handle.getChannel().tryLock(position, 1, false);
                if (lock == null) {
                    return Optional.empty();
                }
                file.lockCount++;
                return Optional.of(new CheckpointLock(file, lock));
            } catch (OverlappingFileLockException heldByAnotherThread) {
                return Optional.empty();
            } finally {
                file.closeIfUnused();
            }
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (OPEN_FILES) {
            try {
                lock.release();
            } finally {
                file.lockCount--;
                file.closeIfUnused();
            }
        }
    }
}
