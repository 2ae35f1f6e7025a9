package org.ventral.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepTest {
    @TempDir
    Path directory;

    @Test
    void failedRunIsIsolatedAndRerunExecutesOnlyPendingRuns() throws Exception {
        InstalledRunner ventral = new InstalledRunner(directory);

        String first = ventral.runAndAssertExitCode(
                4, "sweep", "play-doom", "--set=episodes=2", "--vary=policy=random,absent.zip");

        assertThat(first).contains("Finished policy=random", "1 of 2 runs failed (policy=absent.zip)");
        assertThat(ventral.readTable("out/play-doom/episodes.csv")).hasSize(2);

        String second =
                ventral.runAndAssertExitCode(0, "sweep", "play-doom", "--set=episodes=2", "--vary=policy=random,noop");

        assertThat(second)
                .contains("1 of 2 runs to do", "Finished policy=noop")
                .doesNotContain("Started policy=random");
        assertThat(ventral.readTable("out/play-doom/episodes.csv"))
                .extracting(row -> row.get(0))
                .containsExactly("random", "random", "noop", "noop");
        assertThat(directory.resolve("out/play-doom/report.html")).content().contains("2 of 2 runs");
    }

    @Test
    void slurmRunsArrayAndMergeWithoutShellExpansion() throws Exception {
        String shellMetacharacters = "$(touch injected) 'x\" ;%j";
        try (LoopbackSlurm slurm = LoopbackSlurm.start(directory.resolve("slurm"))) {
            InstalledRunner ventral = new InstalledRunner(directory);
            ventral.environment.putAll(slurm.getEnvironment());

            String output = ventral.runAndAssertExitCode(
                    0,
                    "sweep",
                    "play-doom",
                    "--on=slurm",
                    "--sbatch=--time=10",
                    "--set=episodes=2",
                    "--vary=seed=1,2",
                    "--out=" + shellMetacharacters);
            assertThat(output).contains("Submitted job array");
            assertThat(slurm.runCommand("squeue", "--noheader", "--format=%l")
                            .lines()
                            .toList())
                    .containsOnly("10:00");
            slurm.waitForEmptyQueue();

            assertThat(ventral.readTable(shellMetacharacters + "/episodes.csv"))
                    .extracting(row -> row.get(0))
                    .isEqualTo(List.of("1", "1", "2", "2"));
            assertThat(Files.exists(directory.resolve("injected"))).isFalse();
        }
    }

    @Test
    void slurmAcceptsMoreRunsThanItsDefaultMaxArraySize() throws Exception {
        String seeds = IntStream.range(0, 1003).mapToObj(Integer::toString).collect(Collectors.joining(","));
        try (LoopbackSlurm slurm = LoopbackSlurm.start(directory.resolve("slurm"))) {
            InstalledRunner ventral = new InstalledRunner(directory);
            ventral.environment.putAll(slurm.getEnvironment());

            String output = ventral.runAndAssertExitCode(
                    0,
                    "sweep",
                    "play-doom",
                    "--on=slurm",
                    "--sbatch=--hold",
                    "--set=episodes=1",
                    "--vary=seed=" + seeds);

            assertThat(slurm.runCommand("squeue", "--noheader", "--array")).hasLineCount(1003 + 1);
            String secondArrayId = output.replaceAll("(?s).*job array (\\d+).*", "$1");
            slurm.runCommand("scontrol", "release", secondArrayId + "_2");
            InstalledRunner.waitUntil(
                    "the last run",
                    () -> slurm.runCommand("squeue", "--noheader", "--array")
                                    .lines()
                                    .count()
                            == 1003);
            assertThat(directory.resolve("out/play-doom/logs/task-1002.log"))
                    .content()
                    .contains("runs/seed=1002_");
        }
    }

    @Test
    void childJvmInheritsLauncherOptions() throws Exception {
        InstalledRunner ventral = new InstalledRunner(directory);
        ventral.environment.put("JAVA_OPTS", "-XX:+PrintVMOptions -XX:MaxDirectMemorySize=300m");

        String output = ventral.runAndAssertExitCode(0, "sweep", "play-doom", "--set=episodes=1", "--vary=seed=1");

        List<String> parentOptions =
                output.lines().filter(line -> line.startsWith("VM option")).toList();
        assertThat(parentOptions).hasSizeGreaterThan(2);
        try (Stream<Path> logs = Files.list(directory.resolve("out/play-doom/logs"))) {
            assertThat(Files.readAllLines(logs.findFirst().orElseThrow()))
                    .containsAll(parentOptions)
                    .noneMatch(line -> line.startsWith("WARNING"));
        }
    }
}
