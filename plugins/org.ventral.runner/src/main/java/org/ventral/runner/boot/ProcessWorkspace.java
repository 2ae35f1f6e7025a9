package org.ventral.runner.boot;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * The temporary directory of one process, which may hold gigabytes of tables. A file lock marks it as in use, so that
 * the next process can delete the directory of a killed one.
 */
record ProcessWorkspace(Path directory, FileChannel lock) implements AutoCloseable {
    private static final String PREFIX = "ventral-run-";
    private static final String LOCK_FILE = "lock";

    /** A workspace that is not locked this long after its creation belongs to a process that was killed. */
    private static final Duration STARTUP_TIMEOUT = Duration.ofHours(1);

    /** Creates and locks a workspace in {@code parent}, and then deletes the abandoned workspaces there. */
    static ProcessWorkspace create(Path parent) throws IOException {
        Path directory = Files.createTempDirectory(parent, PREFIX);
        ProcessWorkspace workspace =
                new ProcessWorkspace(directory, FileChannel.open(directory.resolve(LOCK_FILE), CREATE_NEW, WRITE));
        try {
            workspace.lock.lock();
            // Written only once locked, so that an empty file means "still starting".
            workspace.lock.write(ByteBuffer.allocate(1));
            Files.createDirectory(workspace.getTableDirectory());
            try (DirectoryStream<Path> workspaces = Files.newDirectoryStream(parent, PREFIX + "[0-9]*")) {
                for (Path other : workspaces) {
                    if (!other.equals(directory) && workspace.isAbandoned(other)) {
                        deleteContents(other);
                        deleteLockAndDirectory(other);
                    }
                }
            }
            return workspace;
        } catch (IOException e) {
            workspace.close();
            throw e;
        }
    }

    /** The directory for a command's temporary files. */
    Path getTableDirectory() {
        return directory.resolve("tables");
    }

    void deleteTables() {
        deleteContents(getTableDirectory());
    }

    @Override
    public void close() throws IOException {
        deleteContents(directory);
        lock.close();
        deleteLockAndDirectory(directory);
    }

    private boolean isAbandoned(Path other) {
        Path lockFile = other.resolve(LOCK_FILE);
        try {
            if (!Files.isDirectory(other, NOFOLLOW_LINKS)
                    || !Files.getOwner(other).equals(Files.getOwner(directory))) {
                return false;
            }
            if (!Files.exists(lockFile) || Files.size(lockFile) == 0) {
                Instant deadline = Files.getLastModifiedTime(other).toInstant().plus(STARTUP_TIMEOUT);
                try (Stream<Path> entries = Files.list(other)) {
                    return Instant.now().isAfter(deadline) && entries.allMatch(lockFile::equals);
                }
            }
            try (FileChannel channel = FileChannel.open(lockFile, WRITE, NOFOLLOW_LINKS)) {
                return channel.tryLock() != null;
            }
        } catch (IOException | UncheckedIOException inaccessible) {
            return false;
        }
    }

    /** Keeps the lock file, so that the next process finishes the deletion if this one is killed. */
    private static void deleteContents(Path directory) {
        try (Stream<Path> paths = Files.walk(directory)) {
            paths.filter(path -> !path.equals(directory) && !path.equals(directory.resolve(LOCK_FILE)))
                    .sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException | UncheckedIOException ignored) {
            // Another process is deleting it concurrently.
        }
    }

    private static void deleteLockAndDirectory(Path directory) {
        directory.resolve(LOCK_FILE).toFile().delete();
        directory.toFile().delete();
    }
}
