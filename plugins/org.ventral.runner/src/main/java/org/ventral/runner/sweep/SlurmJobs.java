package org.ventral.runner.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.runner.host.ChildProcess;
import org.ventral.runner.host.Console;

/**
 * Submits a sweep to Slurm: job arrays with a task for each pending run, and a merge job that depends on them.
 *
 * @param command with {@code --task=N} appended executes run N, and with {@code --merge} merges
 * @param options the user's options for {@code sbatch}
 * @param maxJobCount the maximum number of concurrent runs; by default Slurm decides
 */
public record SlurmJobs(
        List<String> command, List<String> options, OptionalInt maxJobCount, Path temporaryDirectory, Console console) {
    /** Slurm's default {@code MaxArraySize} of 1,001 limits each task's index, not only the number of tasks. */
    private static final int MAX_ARRAY_SIZE = 1000;

    /**
     * The script is constant. Its arguments are the index of the array's first run (empty for the merge job), and then
     * the command with the user's values.
     */
    private static final String SCRIPT = """
            #!/bin/sh
            offset=$1
            shift
            cores=${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}
            export JAVA_OPTS="${JAVA_OPTS:-} -XX:ActiveProcessorCount=$cores"
            export OMP_NUM_THREADS="$cores" OPENBLAS_NUM_THREADS="$cores"
            exec "$@" ${offset:+"--task=$((offset + SLURM_ARRAY_TASK_ID))"}
            """;

    public void submit(Sweep sweep) throws IOException {
        Path logDirectory = sweep.createLogDirectory().toAbsolutePath();
        String outputOption = "--output=" + logDirectory.toString().replace("%", "%%");
        Map<Integer, String> tasksByArray = sweep.listPendingRuns().stream()
                .collect(Collectors.groupingBy(
                        sweepRun -> sweepRun.index() / MAX_ARRAY_SIZE,
                        TreeMap::new,
                        Collectors.mapping(
                                sweepRun -> Integer.toString(sweepRun.index() % MAX_ARRAY_SIZE),
                                Collectors.joining(","))));
        List<String> arrayIds = new ArrayList<>();
        for (Map.Entry<Integer, String> array : tasksByArray.entrySet()) {
            List<String> requiredOptions = new ArrayList<>();
            requiredOptions.add(
                    "--array=" + array.getValue() + (maxJobCount.isPresent() ? "%" + maxJobCount.getAsInt() : ""));
            // Slurm limits each array by itself, so they run in sequence.
            if (maxJobCount.isPresent() && !arrayIds.isEmpty()) {
                requiredOptions.add(formatDependency(arrayIds));
            }
            // The log is named after the run's index: %3a is the task's index, padded to three digits.
            String log = "/task-" + (array.getKey() == 0 ? "%a" : array.getKey() + "%3a") + ".log";
            String offset = Integer.toString(array.getKey() * MAX_ARRAY_SIZE);
            arrayIds.add(submitJob(sweep.name(), outputOption + log, requiredOptions, offset, command));
            console.printResult("Submitted job array " + arrayIds.get(arrayIds.size() - 1) + ".");
        }
        String mergeJobId = submitJob(
                sweep.name() + "-merge",
                outputOption + "/merge.log",
                List.of(formatDependency(arrayIds)),
                "",
                Stream.concat(command.stream(), Stream.of("--merge")).toList());
        console.printResult("Submitted job " + mergeJobId + " to merge the results into " + sweep.outputDirectory()
                + ". Logs go to " + logDirectory + ".");
    }

    private static String formatDependency(List<String> jobIds) {
        return "--dependency=afterany:" + String.join(":", jobIds);
    }

    /** Returns the job's id. The user's options override the defaults, but not {@code requiredOptions}. */
    private String submitJob(
            String name, String outputOption, List<String> requiredOptions, String offset, List<String> job)
            throws IOException {
        List<String> commandLine = new ArrayList<>(
                List.of("sbatch", "--parsable", "--requeue", "--open-mode=append", "--job-name=" + name, outputOption));
        commandLine.addAll(options);
        commandLine.addAll(requiredOptions);
        commandLine.add(Files.writeString(temporaryDirectory.resolve("ventral-job"), SCRIPT)
                .toString());
        commandLine.add(offset);
        commandLine.addAll(job);
        Path stdoutFile = temporaryDirectory.resolve("sbatch.out");
        Path stderrFile = temporaryDirectory.resolve("sbatch.err");
        int exitCode;
        try {
            exitCode = ChildProcess.run(
                    new ProcessBuilder(commandLine)
                            .redirectOutput(stdoutFile.toFile())
                            .redirectError(stderrFile.toFile()),
                    console);
        } catch (IOException e) {
            throw new InputException("Cannot start sbatch. Use --on slurm on a login node of a Slurm cluster.", e);
        }
        if (exitCode != 0) {
            throw new InputException(
                    "Slurm rejected the job: " + Files.readString(stderrFile).strip());
        }
        return Files.readString(stdoutFile).strip().split(";")[0];
    }
}
