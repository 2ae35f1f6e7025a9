package org.ventral.runner.sweep;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.ventral.core.ParallelExecutor;
import org.ventral.runner.host.ChildProcess;
import org.ventral.runner.host.Console;

/** Executes a sweep's pending runs in child processes that divide this machine's cores among them. */
public final class LocalJobs {
    private LocalJobs() {}

    /**
     * @param command with {@code --task=N} appended executes run N. It starts with the launcher script, so a child JVM
     *     gets the script's options and {@code JAVA_OPTS}
     * @param maxJobCount the maximum number of concurrent runs; by default the number of cores
     */
    public static void run(Sweep sweep, List<String> command, OptionalInt maxJobCount, Console console)
            throws IOException {
        List<SweepRun> pendingRuns = sweep.listPendingRuns();
        int coreCount = Runtime.getRuntime().availableProcessors();
        int workerCount = Math.max(1, Math.min(maxJobCount.orElse(coreCount), pendingRuns.size()));
        int threadCount = Math.max(1, coreCount / workerCount);
        Path logDirectory = sweep.createLogDirectory();
        try (ParallelExecutor.Scope scope = ParallelExecutor.limitThreads(workerCount)) {
            ParallelExecutor.forEach(
                    pendingRuns.size(),
                    index -> runChildProcess(pendingRuns.get(index), command, threadCount, logDirectory, console));
        }
    }

    private static void runChildProcess(
            SweepRun sweepRun, List<String> command, int threadCount, Path logDirectory, Console console) {
        console.checkCancelled();
        Path log = logDirectory.resolve(sweepRun.directory().getFileName() + ".log");
        List<String> task = new ArrayList<>(command);
        task.add("--task=" + sweepRun.index());
        ProcessBuilder child = new ProcessBuilder(task)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        child.environment()
                .merge(
                        "JAVA_OPTS",
                        "-XX:ActiveProcessorCount=" + threadCount,
                        (userOptions, processorOption) -> userOptions + " " + processorOption);
        child.environment().put("OMP_NUM_THREADS", Integer.toString(threadCount));
        child.environment().put("OPENBLAS_NUM_THREADS", Integer.toString(threadCount));
        console.printDiagnostic("Started " + sweepRun.formatTitle());
        try {
            boolean finished = ChildProcess.run(child, console) == 0;
            console.printDiagnostic(
                    finished
                            ? "Finished " + sweepRun.formatTitle()
                            : "Failed " + sweepRun.formatTitle() + ": see " + log);
        } catch (IOException e) {
            console.printDiagnostic("Failed " + sweepRun.formatTitle() + ": " + e.getMessage());
        }
    }
}
