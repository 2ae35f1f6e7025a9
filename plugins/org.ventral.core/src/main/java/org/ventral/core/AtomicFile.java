package org.ventral.core;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.io.output.ProxyOutputStream;

/**
 * Writes a file atomically: after a crash or a full disk, it has either the old content or the complete new content.
 */
public final class AtomicFile {
    /** Writes the content. It may close the stream. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final String TEMPORARY_SUFFIX = ".ventral-partial";
    private static final long STALE_TIMEOUT_MILLIS = 10 * 60 * 1000;

    private AtomicFile() {}

    /** Creates the parent directory if it is missing, and replaces {@code file} if it exists. */
    public static void write(Path file, Content content) throws IOException {
        Path directory = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        deleteStaleFiles(directory);
        Path temporaryFile = directory.resolve("." + UUID.randomUUID() + TEMPORARY_SUFFIX);
        try {
            try (OutputStream out = new BufferedOutputStream(openTemporaryFile(temporaryFile, directory), 1 << 16)) {
                content.writeTo(out);
            }
            try (FileChannel channel = FileChannel.open(temporaryFile, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporaryFile);
        }
    }

    /** Adds {@code directory} to write errors, because the JDK's message for a full disk names no path. */
    private static OutputStream openTemporaryFile(Path temporaryFile, Path directory) throws IOException {
        return new ProxyOutputStream(Files.newOutputStream(temporaryFile)) {
            @Override
            protected void handleIOException(IOException e) throws IOException {
                IOException withDirectory = new FileSystemException(directory.toString(), null, e.getMessage());
                withDirectory.initCause(e);
                throw withDirectory;
            }
        };
    }

    /** Deletes the temporary files of killed processes. A recently modified one belongs to a running writer. */
    private static void deleteStaleFiles(Path directory) throws IOException {
        try (DirectoryStream<Path> temporaryFiles = Files.newDirectoryStream(directory, ".*" + TEMPORARY_SUFFIX)) {
            for (Path temporaryFile : temporaryFiles) {
                if (temporaryFile.toFile().lastModified() < System.currentTimeMillis() - STALE_TIMEOUT_MILLIS) {
                    Files.deleteIfExists(temporaryFile);
                }
            }
        }
    }
}
