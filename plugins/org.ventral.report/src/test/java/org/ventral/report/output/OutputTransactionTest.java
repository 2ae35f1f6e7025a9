package org.ventral.report.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTransactionTest {
    @TempDir
    Path outputDirectory;

    private void commitFiles(String content) throws IOException {
        try (OutputTransaction transaction = new OutputTransaction(outputDirectory)) {
            for (String name : List.of("a.csv", "b.csv", "report.html")) {
                transaction.stageFile(name, content.getBytes(UTF_8));
            }
            transaction.commit();
        }
    }

    @Test
    void crashDuringCommitLeavesNoReportAndNextCommitSucceeds() throws IOException {
        commitFiles("old");

        try (OutputTransaction transaction = new OutputTransaction(outputDirectory)) {
            transaction.stageFile("a.csv", "newer".getBytes(UTF_8));
            transaction.stageFile("b.csv", "newer".getBytes(UTF_8));
            transaction.stageFile("report.html", "newer".getBytes(UTF_8));
            Files.delete(outputDirectory.resolve(".ventral-stage/1"));
            assertThatThrownBy(() -> transaction.commit()).isInstanceOf(IOException.class);
        }

        assertThat(outputDirectory.resolve("earlier/1/b.csv")).hasContent("old");
        assertThat(outputDirectory.resolve("report.html")).doesNotExist();
        commitFiles("newest");
        assertThat(outputDirectory.resolve("a.csv")).hasContent("newest");
    }

    private void writeResults(String runId) throws IOException {
        try (OutputTransaction transaction = new OutputTransaction(outputDirectory, runId)) {
            transaction.stageFile("figures/a.svg", runId.getBytes(UTF_8));
            transaction.stageFile("report.html", runId.getBytes(UTF_8));
            transaction.commit();
        }
    }

    private void writeModel(String runId) throws IOException {
        try (OutputTransaction transaction = new OutputTransaction(outputDirectory, runId)) {
            transaction.replaceModel("agent.zip", out -> out.write(runId.getBytes(UTF_8)));
        }
    }

    private void assertContainsRun(String directory, String runId) {
        for (String name : List.of("figures/a.svg", "report.html", "agent.zip")) {
            assertThat(outputDirectory.resolve(directory).resolve(name)).hasContent(runId);
        }
    }

    @Test
    void modelAndResultsAreArchivedTogetherInEitherOrder() throws IOException {
        writeModel("first");
        writeResults("first");
        writeResults("second");
        writeModel("second");
        writeModel("cancelled");
        writeModel("third");
        writeResults("third");

        assertContainsRun("earlier/1", "first");
        assertContainsRun("earlier/2", "second");
        assertThat(outputDirectory.resolve("earlier/3/agent.zip")).hasContent("cancelled");
        assertThat(outputDirectory.resolve("earlier/3/report.html")).doesNotExist();
        assertContainsRun("", "third");
    }

    @Test
    void repeatedExecutionsInOneProcessAreAllArchived() throws IOException {
        for (int i = 0; i < 3; i++) {
            writeModel("session");
            writeResults("session");
        }

        assertContainsRun("earlier/1", "session");
        assertContainsRun("earlier/2", "session");
        assertThat(outputDirectory.resolve("earlier/3")).doesNotExist();
    }

    @Test
    void directoryWithoutRunIdsIsArchivedAsOneRun() throws IOException {
        writeResults("released");
        Files.writeString(outputDirectory.resolve("agent.zip"), "released");
        new OutputManifest(1, OutputManifest.read(outputDirectory).files(), null, null).write(outputDirectory);

        writeModel("new");
        writeResults("new");

        assertContainsRun("earlier/1", "released");
    }

    @Test
    void failedModelWriteKeepsPreviousModel() throws IOException {
        writeModel("first");

        assertThatThrownBy(() -> OutputTransaction.writeModel(outputDirectory.resolve("agent.zip"), out -> {
                    throw new IOException("disk full");
                }))
                .hasMessage("disk full");

        assertThat(outputDirectory.resolve("agent.zip")).hasContent("first");
    }

    @Test
    void fileCreatedBeforeCommitIsNotOverwritten() throws IOException {
        try (OutputTransaction transaction = new OutputTransaction(outputDirectory)) {
            transaction.stageFile("a.csv", new byte[1]);
            Files.writeString(outputDirectory.resolve("a.csv"), "user content");

            assertThatThrownBy(() -> transaction.commit()).hasMessageContaining("not written by Ventral");
        }
        assertThat(outputDirectory.resolve("a.csv")).hasContent("user content");
    }

    @Test
    void hashIsComparedWhenModificationTimeDiffers() throws IOException {
        commitFiles("old");
        Files.setLastModifiedTime(outputDirectory.resolve("a.csv"), FileTime.fromMillis(0));
        Files.setLastModifiedTime(Files.writeString(outputDirectory.resolve("b.csv"), "new"), FileTime.fromMillis(0));

        assertThat(new ResultDirectory(outputDirectory).isUnmodified("a.csv")).isTrue();
        assertThat(new ResultDirectory(outputDirectory).isUnmodified("b.csv")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[", "{'format':2,'files':[]}", "{'format':1,'files':[{'name':'../thesis.tex'}]}"})
    void invalidManifestIsRejected(String json) throws IOException {
        Files.writeString(outputDirectory.resolve(OutputManifest.FILE_NAME), json);

        assertThatThrownBy(() -> commitFiles("new")).hasMessageContaining("damaged or from a newer Ventral");
    }
}
