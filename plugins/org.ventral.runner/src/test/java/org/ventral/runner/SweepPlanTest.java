package org.ventral.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ventral.runner.TestCommandLine.EXAMPLES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.runner.TestCommandLine.Result;
import org.ventral.runner.sweep.Sweep;
import org.ventral.runner.sweep.SweepRun;
import org.ventral.runner.workflow.Workflow;

class SweepPlanTest {
    @TempDir
    Path directory;

    private Sweep planSweep(String example, Map<String, String> assignments, String... varyArguments)
            throws IOException {
        Workflow workflow = Workflow.open(EXAMPLES.resolve(example), directory)
                .withAssignments(Map.of("out", directory.resolve("out").toString()))
                .withAssignments(assignments);
        return Sweep.createPlan(workflow, List.of(varyArguments));
    }

    private SweepRun planRun(String key, String input) throws IOException {
        return planSweep("doom-to-brain", Map.of(key, directory.resolve(input).toString()), "seed=1")
                .runs()
                .get(0);
    }

    /** All files get one timestamp, as those from an archive may. */
    private void writeFile(String name, String content) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        Files.setLastModifiedTime(Files.writeString(file, content), FileTime.fromMillis(0));
    }

    @Test
    void renamingAnImageInvalidatesAFinishedRun() throws IOException {
        writeFile("images/1.png", "a");
        planRun("stimuli", "images").executeIfPending(sweepRun -> {});

        Files.move(directory.resolve("images/1.png"), directory.resolve("images/2.png"));

        assertThat(planRun("stimuli", "images").isFinished()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "stimuli, images, images/1.png",
        "stimuli, set.zip, set.csv",
        "stimuli, set.csv, set.zip",
        "stimuli, set.csv, set/1.png",
        "stimuli, set.csv, pictures/1.png",
        "stimuli, set.zip, set.xlsx",
        "stimuli, set.tab, pictures/1.jpe",
        "stimuli, set.xlsm, pictures/1.jfif",
        "recordings, responses.npy, responses.npy",
        "model, net.onnx, net.onnx.data",
        "scenario, task.cfg, maps/my arena.wad"
    })
    void newContentOfTheSameSizeAndDateInvalidatesAFinishedRun(String key, String input, String changedFile)
            throws IOException {
        if (input.contains(".")) {
            writeFile(input, "doom_scenario_path = maps/my arena.wad");
        }
        writeFile(changedFile, "a");
        planRun(key, input).executeIfPending(sweepRun -> {});
        assertThat(planRun(key, input).isFinished()).isTrue();

        writeFile(changedFile, "b");

        assertThat(planRun(key, input).isFinished()).isFalse();
    }

    @Test
    void everyModelOfAListIsAnInputAndShowsNoDirectory() throws IOException {
        writeFile("a,b/first.zip", "a");
        writeFile("second.zip", "a");
        String varyArgument =
                "models=\"pixels,untrained:" + directory + "/a,b/first.zip," + directory + "/second.zip\",untrained";
        SweepRun sweepRun =
                planSweep("compare-models", Map.of(), varyArgument).runs().get(0);
        sweepRun.executeIfPending(run -> {});
        assertThat(sweepRun.isFinished()).isTrue();
        assertThat(sweepRun.formatTitle()).isEqualTo("models=pixels,untrained:a,b/first.zip,second.zip");

        writeFile("a,b/first.zip", "b");

        assertThat(planSweep("compare-models", Map.of(), varyArgument)
                        .runs()
                        .get(0)
                        .isFinished())
                .isFalse();
    }

    @Test
    void timestampsHiddenFilesAndTheSweepsOwnOutputDoNotInvalidateARun() throws IOException {
        writeFile("data/1.png", "a");
        Map<String, String> assignments = Map.of(
                "stimuli", directory.resolve("data").toString(),
                "out", directory.resolve("data/out").toString());
        planSweep("score-model", assignments, "seed=1").runs().get(0).executeIfPending(sweepRun -> {});

        Files.setLastModifiedTime(directory.resolve("data/1.png"), FileTime.fromMillis(5000));
        writeFile("data/.DS_Store", "b");
        writeFile("data/out/figures/scores.png", "c");

        assertThat(planSweep("score-model", assignments, "seed=1").listPendingRuns())
                .isEmpty();
    }

    @Test
    void varyTakesSettingKeysAndQuotedLists() throws IOException {
        Sweep sweep = planSweep("score-model", Map.of(), "layers=conv1, \"conv1,conv2\"", "4.splits=2");
        sweep.runs().get(0).executeIfPending(sweepRun -> {});

        assertThat(sweep.runs())
                .extracting(SweepRun::formatTitle)
                .containsExactly("layers=conv1, 4.splits=2", "layers=conv1,conv2, 4.splits=2");
        assertThat(sweep.runs().get(1).workflow().createSteps())
                .anySatisfy(step -> assertThat(step.settings()).containsEntry("layers", "conv1,conv2"));
        assertThat(planSweep("score-model", Map.of("alpha", "2"), "layers=conv1", "4.splits=2")
                        .listPendingRuns())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--jobs=0|at least 1",
                "--set=3.out=shared|Use --out",
                "--vary=epsilon=0,2|(epsilon) must be",
                "--vary=policy=\"a,b|unmatched double quote",
                "--knime=absent|no knime launcher"
            })
    void invalidArgumentFailsBeforeAnyRun(String argument, String expectedMessage) throws IOException {
        Result result = new TestCommandLine(directory)
                .execute(
                        "sweep",
                        EXAMPLES.resolve("play-doom"),
                        "--vary=seed=1,2",
                        argument,
                        "--out",
                        directory.resolve("out"));

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains(expectedMessage);
        assertThat(directory.resolve("out")).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void jobsLimitsTheConcurrentRuns() throws IOException {
        TestCommandLine commandLine = new TestCommandLine(directory);
        commandLine.writeScript("ventral", "echo start >>\"$0.log\"; sleep 0.2; echo end >>\"$0.log\"");

        commandLine.execute(
                "sweep",
                EXAMPLES.resolve("play-doom"),
                "--vary=seed=1,2",
                "--jobs=1",
                "--out",
                directory.resolve("out"));

        assertThat(Files.readAllLines(directory.resolve("ventral.log")))
                .containsExactly("start", "end", "start", "end");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void knimeRunUsesWorkflowCopyAndFinishesOnlyOnSuccess() throws IOException {
        TestCommandLine commandLine = new TestCommandLine(directory);
        Path workflow = commandLine.copyExample("with-knime-nodes");
        Object[] arguments = {
            "sweep", workflow, "--vary=splits=2,3", "--knime", directory, "--out", workflow.resolve("out"), "--task=1"
        };
        commandLine.writeScript("knime", "exit 4");
        assertThat(commandLine.execute(arguments).err()).contains("KNIME ended with exit code 4");
        commandLine.writeScript("knime", "printf '%s\\n' \"$@\" >\"$0.args\"");

        assertThat(commandLine.execute(arguments).exitCode()).isZero();

        assertThat(Files.readAllLines(directory.resolve("knime.args")))
                .contains("-option=6,splits_CommandLine,3,String")
                .anyMatch(argument -> argument.startsWith("-workflowDir=" + workflow.resolve("out/runs/splits=3_")));
    }
}
