package org.ventral.learn.checkpoint;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.IOUtils;
import org.ventral.core.AtomicFile;

/** The files of one training run. Each is written atomically and ends in a CRC-32C checksum. */
final class CheckpointRun implements AutoCloseable {
    /** Writes a file's content, and leaves the stream open. */
    interface Serializer {
        void write(DataOutputStream out) throws IOException;
    }

    private final Path directory;
    private final CheckpointLock lock;
    private final Duration interval;
    private long lastWriteNanos = System.nanoTime();

    CheckpointRun(Path directory, CheckpointLock lock, Duration interval) {
        this.directory = directory;
        this.lock = lock;
        this.interval = interval;
    }

    /** Whether {@code interval} has elapsed since the last write. */
    boolean isCheckpointDue() {
        return System.nanoTime() - lastWriteNanos >= interval.toNanos();
    }

    void write(String fileName, Serializer serializer) throws IOException {
        AtomicFile.write(directory.resolve(fileName), file -> {
            CRC32C checksum = new CRC32C();
            serializer.write(new DataOutputStream(new CheckedOutputStream(file, checksum)));
            new DataOutputStream(file).writeLong(checksum.getValue());
        });
        lastWriteNanos = System.nanoTime();
    }

    /** Empty if the file is missing or corrupt, in which case {@code deserializer} is not called. */
    <T> Optional<T> read(String fileName, CheckpointStore.Deserializer<T> deserializer) throws IOException {
        Path file = directory.resolve(fileName);
        if (!hasValidChecksum(file)) {
            return Optional.empty();
        }
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            return Optional.of(deserializer.read(in));
        }
    }

    void deleteFile(String fileName) throws IOException {
        Files.deleteIfExists(directory.resolve(fileName));
    }

    private static boolean hasValidChecksum(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) < Long.BYTES) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            CRC32C checksum = new CRC32C();
            IOUtils.copyLarge(
                    new CheckedInputStream(in, checksum),
                    OutputStream.nullOutputStream(),
                    0,
                    Files.size(file) - Long.BYTES);
            return new DataInputStream(in).readLong() == checksum.getValue();
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
