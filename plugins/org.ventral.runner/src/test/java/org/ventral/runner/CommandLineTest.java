package org.ventral.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ventral.core.TestData;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.SettingField;
import org.ventral.runner.host.Console;
import org.ventral.runner.workflow.Workflow;
import org.ventral.runner.workflow.WorkflowStep;

class CommandLineTest {
    private static final Path EXAMPLES = TestData.getRepositoryPath("example-workflows");

    @TempDir
    Path directory;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int executeCommand(Object... arguments) throws IOException {
        Console console = new Console(new PrintWriter(out), new PrintWriter(err), false, () -> false);
        return new Ventral(directory, Files.createTempDirectory(directory, "tmp"), console)
                .execute(Stream.of(arguments).map(Object::toString).toList(), new PrintWriter(out));
    }

    static Stream<String> listExamples() {
        return Stream.of(EXAMPLES.toFile().list()).filter(name -> !name.equals("with-knime-nodes"));
    }

    @ParameterizedTest
    @MethodSource("listExamples")
    void examplePassesCheckAndHasOnlyDeclaredSettings(String name) throws IOException {
        assertThat(executeCommand("check", EXAMPLES.resolve(name), "--out", directory.resolve("out")))
                .as(err.toString())
                .isZero();
        assertThat(out.toString()).contains("seed=1", "Ready to run.");
        assertThat(directory.resolve("out")).doesNotExist();
        for (WorkflowStep step :
                Workflow.open(EXAMPLES.resolve(name), directory).createSteps()) {
            assertThat(NodeCall.getSettingFields(step.node()))
                    .extracting(SettingField::key)
                    .containsAll(step.settings().keySet());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "recordings=absent.npy|4|absent.npy does not exist",
                "recording=x.npy|2|no variable or setting 'recording'. The nearest key is 'recordings'",
                "seed=one|2|variable 'seed' must be an integer",
                "steps=many|4|(steps) must be a number",
                "scenario=e1m1|4|simpler_basic"
            })
    void invalidSettingFailsBeforeExecutionWithOneLine(String setting, int exitCode, String message)
            throws IOException {
        assertThat(executeCommand(
                        "run", EXAMPLES.resolve("doom-to-brain"), "--set", setting, "--out", directory.resolve("out")))
                .isEqualTo(exitCode);
        assertThat(err.toString()).hasLineCount(1).contains(message);
    }

    @Test
    void stimulusCountMismatchFailsBeforeTraining() throws IOException {
        Path v4 = TestData.getPath("data/cowley2023-v4");

        int exitCode = executeCommand(
                "run",
                EXAMPLES.resolve("doom-to-brain"),
                "--set=stimuli=" + TestData.getPath("data/kriegeskorte92/algonauts2019/92images"),
                "--set=recordings=" + v4.resolve("responses_raw/responses_210325.npy"),
                "--set=axes=neuroid,stimulus,repetition",
                "--out=" + directory.resolve("out"));

        assertThat(exitCode).isEqualTo(4);
        assertThat(err.toString().lines().filter(line -> !line.startsWith("[")))
                .singleElement()
                .asString()
                .contains("640", "92");
        assertThat(err.toString()).doesNotContain("Trainer");
    }

    @Test
    void trainerIsScheduledAfterIndependentSteps() throws IOException {
        List<String> order = Workflow.open(EXAMPLES.resolve("doom-to-brain"), directory).createSteps().stream()
                .map(step -> step.node().getDeclaration().id())
                .toList();

        assertThat(order.subList(0, order.indexOf("AgentTrainer"))).contains("NeuralDataReader", "NeuralPredictivity");
    }

    @Test
    void archiveAndDirectoryGiveEqualResults() throws IOException {
        Path workflow = EXAMPLES.resolve("play-doom");
        Path exported = directory.resolve("shared copy.knwf");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(exported));
                Stream<Path> files = Files.walk(workflow)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                zip.putNextEntry(new ZipEntry(EXAMPLES.relativize(file).toString()));
                Files.copy(file, zip);
            }
        }

        assertThat(executeCommand("run", workflow, "--set=episodes=3", "--out", directory.resolve("a")))
                .isZero();
        assertThat(executeCommand("run", exported, "--set=episodes=3", "--out", directory.resolve("b")))
                .isZero();

        assertThat(Files.readAllLines(directory.resolve("a/episodes.csv"))).hasSize(4);
        assertThat(directory.resolve("b/episodes.csv")).hasSameTextualContentAs(directory.resolve("a/episodes.csv"));
    }

    @Test
    void loadErrorNamesItsCause() throws IOException {
        Path escaping = directory.resolve("escaping.knwf");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(escaping))) {
            zip.putNextEntry(new ZipEntry("../../outside.txt"));
        }
        Path truncated = Files.write(directory.resolve("cut.knwf"), "PK\3\4".getBytes(UTF_8));
        Map<Path, String> messages = Map.of(
                directory.resolve("absent"),
                "does not exist",
                EXAMPLES,
                "has no workflow.knime",
                truncated,
                "nor a complete .knwf file",
                escaping,
                "an entry outside its directory",
                EXAMPLES.resolve("with-knime-nodes"),
                "needs KNIME");

        for (Map.Entry<Path, String> expected : messages.entrySet()) {
            err.getBuffer().setLength(0);
            assertThat(executeCommand("run", expected.getKey())).isEqualTo(3);
            assertThat(err.toString()).hasLineCount(1).contains(expected.getValue());
        }
        assertThat(directory.resolve("outside.txt")).doesNotExist();
    }

    @Test
    void componentRequiresKnime() throws IOException {
        Path copy = directory.resolve("copy");
        FileUtils.copyDirectory(EXAMPLES.resolve("play-doom").toFile(), copy.toFile());
        Path file = copy.resolve("workflow.knime");
        Files.writeString(file, Files.readString(file).replaceFirst("NativeNode", "SubNode"));

        assertThat(executeCommand("check", copy)).isEqualTo(3);
        assertThat(err.toString()).contains("needs KNIME", "component", "--knime");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void knimeReceivesQuotedVariablesAndReturnsExitCode() throws IOException {
        Path launcher = Files.writeString(
                directory.resolve("knime"), "#!/bin/sh\nprintf '%s\\n' \"$@\" >\"$0.args\"\nexit 5\n");
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));

        int exitCode = executeCommand(
                "run", EXAMPLES.resolve("score-model"), "--knime", directory, "--set=axes=a,\"b\\", "--set=seed=7");

        assertThat(exitCode).isEqualTo(5);
        assertThat(Files.readAllLines(directory.resolve("knime.args")))
                .contains(
                        "-nosave",
                        "-workflow.variable=\"axes\",\"a,\\\"b\\\\\",String",
                        "-workflow.variable=\"seed\",\"7\",int");
    }

    @Test
    void badArgumentsExitWithTwo() throws IOException {
        assertThat(executeCommand()).isEqualTo(2);
        assertThat(executeCommand("run")).isEqualTo(2);
        assertThat(executeCommand("nodes", "teleporter")).isEqualTo(2);
        assertThat(executeCommand("sweep", EXAMPLES.resolve("play-doom"), "--vary", "seed"))
                .isEqualTo(2);
        assertThat(executeCommand("run", EXAMPLES.resolve("play-doom"), "--knime", directory))
                .isEqualTo(2);
        assertThat(err.toString()).hasLineCount(5);
    }

    @Test
    void describesNodeByPartialName() throws IOException {
        assertThat(executeCommand("nodes", "dqn")).isZero();
        assertThat(out.toString()).contains("DQN Trainer", "`steps`");
    }
}
