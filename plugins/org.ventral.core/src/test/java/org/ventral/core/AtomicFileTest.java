package org.ventral.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @TempDir
    Path directory;

    @Test
    void failedWriteKeepsOldContentAndDeletesTemporaryFile() throws IOException {
        Path file = Files.writeString(directory.resolve("scores.csv"), "old");

        assertThatIOException()
                .isThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }));

        assertThat(file).hasContent("old");
        assertThat(directory.toFile().list()).containsExactly("scores.csv");
    }

    @Test
    void deletesOnlyStaleTemporaryFiles() throws IOException {
        Path staleFile = Files.createFile(directory.resolve(".a.ventral-partial"));
        Files.setLastModifiedTime(staleFile, FileTime.fromMillis(0));
        Files.createFile(directory.resolve(".b.ventral-partial"));

        AtomicFile.write(directory.resolve("x"), out -> out.write(1));

        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("x", ".b.ventral-partial");
    }
}
