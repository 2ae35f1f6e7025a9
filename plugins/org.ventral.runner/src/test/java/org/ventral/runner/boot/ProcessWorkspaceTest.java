package org.ventral.runner.boot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessWorkspaceTest {
    @TempDir
    Path parent;

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "killed while running,          x,  table, 0,   false",
        "killed before creating a lock, ,   ,      120, false",
        "killed before locking,         '', ,      120, false",
        "creating its lock,             ,   ,      0,   true",
        "locking,                       '', ,      0,   true",
        "not a workspace,               ,   notes, 120, true"
    })
    void deletesOnlyAbandonedWorkspaces(
            String description, String lockContent, String fileName, int ageMinutes, boolean expectedToExist)
            throws IOException {
        Path other = Files.createDirectory(parent.resolve("ventral-run-123"));
        if (lockContent != null) {
            Files.writeString(other.resolve("lock"), lockContent);
        }
        if (fileName != null) {
            Files.createFile(other.resolve(fileName));
        }
        Files.setLastModifiedTime(other, FileTime.from(Instant.now().minus(Duration.ofMinutes(ageMinutes))));

        ProcessWorkspace.create(parent).close();

        assertThat(Files.exists(other)).isEqualTo(expectedToExist);
    }

    @Test
    void closeDeletesWorkspace() throws IOException {
        try (ProcessWorkspace workspace = ProcessWorkspace.create(parent)) {
            Files.createFile(workspace.getTableDirectory().resolve("table"));
        }

        assertThat(parent).isEmptyDirectory();
    }
}
