package org.ventral.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ventral.runner.TestCommandLine.replaceFirst;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.runner.TestCommandLine.Result;

/** A workflow starts a program that is stored with it only if the user names that program. */
@DisabledOnOs(OS.WINDOWS)
class WorkflowProgramTest {
    private static final String URL = "knime://knime.workflow/env/python";
    private static final String EXPECTED_ERROR = "stored with the workflow";

    @TempDir
    Path directory;

    private TestCommandLine commandLine;
    private Path workflow;
    private Path marker;

    @BeforeEach
    void createWorkflow() throws IOException {
        commandLine = new TestCommandLine(directory);
        workflow = commandLine.copyExample("play-doom");
        marker = directory.resolve("started");
        Files.createDirectory(workflow.resolve("env"));
        commandLine.writeScript("play-doom/env/python", "touch '" + marker + "'; exit 1");
    }

    private void saveSetting(Object value) throws IOException {
        replaceFirst(
                workflow.resolve("workflow.knime"),
                "(?s)(value=\"vizdoom\".*?key=\"value\" type=\"xstring\" value=\")",
                "$1" + Matcher.quoteReplacement(value.toString()));
    }

    private Result runWorkflow(Path source, String... arguments) throws IOException {
        Stream<Object> common = Stream.of("run", source, "--set=engine=vizdoom", "--out", directory.resolve("out"));
        return commandLine.execute(Stream.concat(common, Stream.of(arguments)).toArray());
    }

    private void assertRejected(Result result) {
        assertThat(result.exitCode()).isEqualTo(4);
        assertThat(result.err()).contains(EXPECTED_ERROR, "--set vizdoom=", "VENTRAL_VIZDOOM");
        assertThat(marker).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"play-doom/env/python", "into-workflow/python", "python", "play-doom/outside/python3"})
    void pathInOrThroughWorkflowIsRejected(String path) throws IOException {
        Files.createSymbolicLink(directory.resolve("into-workflow"), workflow.resolve("env"));
        Files.createSymbolicLink(directory.resolve("python"), workflow.resolve("env/python"));
        Files.createSymbolicLink(workflow.resolve("outside"), directory);
        commandLine.writeScript("python3", "touch '" + marker + "'; exit 1");
        saveSetting(directory.resolve(path));

        assertRejected(runWorkflow(workflow));
    }

    @Test
    void installationInsideWorkflowIsRejected() throws IOException {
        Files.createFile(workflow.resolve("vizdoom.pk3"));
        saveSetting(directory);

        assertRejected(runWorkflow(Files.move(workflow, directory.resolve("vizdoom"))));
    }

    @ParameterizedTest
    @ValueSource(strings = {URL, "knime://knime.workflow/../env"})
    void archiveContentsAreRejected(String url) throws IOException {
        saveSetting(url);
        Path archive = directory.resolve("shared.knwf");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive));
                Stream<Path> files = Files.walk(workflow)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                zip.putNextEntry(new ZipEntry(directory.relativize(file).toString()));
                Files.copy(file, zip);
            }
            zip.putNextEntry(new ZipEntry("env/vizdoom.pk3"));
        }

        assertRejected(runWorkflow(archive));
    }

    @Test
    void checkReportsRejectedProgram() throws IOException {
        saveSetting("knime://knime.workflow/env");

        assertRejected(commandLine.execute("check", workflow, "--set=engine=vizdoom"));
    }

    @Test
    void valueOfAnotherKeyDoesNotNameTheProgram() throws IOException {
        saveSetting(URL);

        assertRejected(runWorkflow(workflow, "--set=scenario=" + URL));
    }

    @ParameterizedTest
    @ValueSource(strings = {"vizdoom", "1.vizdoom"})
    void programThatTheUserNamesIsStarted(String key) throws IOException {
        saveSetting(URL);

        assertThat(runWorkflow(workflow, "--set=" + key + "=" + URL).err()).doesNotContain(EXPECTED_ERROR);
        assertThat(marker).exists();
    }

    @Test
    void savedProgramOutsideTheWorkflowIsStarted() throws IOException {
        saveSetting(Files.move(workflow.resolve("env/python"), directory.resolve("python")));

        assertThat(runWorkflow(workflow).err()).doesNotContain(EXPECTED_ERROR);
        assertThat(marker).exists();
    }

    @Test
    void knimeReceivesOnlyUserAssignedProgram() throws IOException {
        saveSetting(URL);
        commandLine.writeScript("knime", "printf %s \"$VENTRAL_VIZDOOM\" >\"$0.variable\"");

        runWorkflow(workflow, "--knime=" + directory);
        assertThat(directory.resolve("knime.variable")).content().isNotEqualTo(URL);
        runWorkflow(workflow, "--knime=" + directory, "--set=vizdoom=" + URL);
        assertThat(directory.resolve("knime.variable")).hasContent(URL);
    }
}
