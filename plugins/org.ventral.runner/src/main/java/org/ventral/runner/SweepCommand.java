package org.ventral.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.runner.sweep.LocalJobs;
import org.ventral.runner.sweep.SeedComparison;
import org.ventral.runner.sweep.SlurmJobs;
import org.ventral.runner.sweep.Sweep;
import org.ventral.runner.sweep.SweepMerger;
import org.ventral.runner.sweep.SweepRun;
import org.ventral.runner.workflow.Workflow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sweep",
        description = "Runs a workflow for every combination of the varied values, and merges the results.")
final class SweepCommand implements Callable<Integer> {
    enum ExecutionTarget {
        LOCAL,
        SLURM
    }

    @Mixin
    private final WorkflowOptions options = new WorkflowOptions();

    @Option(
            names = "--vary",
            required = true,
            paramLabel = "KEY=A,B,...",
            description = "A key, as for --set, and its values.")
    private List<String> varyArguments = new ArrayList<>();

    @Option(names = "--on", paramLabel = "local|slurm", description = "Where to run. Default: local.")
    private ExecutionTarget target = ExecutionTarget.LOCAL;

    @Option(names = "--sbatch", paramLabel = "OPTION", description = "An option for sbatch: --sbatch=--time=2:00:00.")
    private List<String> sbatchOptions = new ArrayList<>();

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "The maximum number of concurrent runs. Default: one per core; on Slurm, no limit.")
    private @Nullable Integer maxJobCount;

    @Option(names = "--knime", paramLabel = "DIR", description = "Execute each run in the KNIME installed there.")
    private @Nullable Path knimeDirectory;

    // A job is this command with one of these two options appended.
    @Option(names = "--task", hidden = true)
    private @Nullable Integer taskIndex;

    @Option(names = "--merge", hidden = true)
    private boolean isMergeJob;

    private final Ventral ventral;
    private final List<String> command = new ArrayList<>();

    SweepCommand(Ventral ventral, List<String> arguments) {
        this.ventral = ventral;
        command.add(ventral.launcherScript.toString());
        command.addAll(arguments);
    }

    @Override
    public Integer call() {
        if (!sbatchOptions.isEmpty() && target != ExecutionTarget.SLURM) {
            throw ExitCode.BAD_ARGUMENTS.createException("--sbatch requires --on slurm.");
        }
        if (maxJobCount != null && maxJobCount < 1) {
            throw ExitCode.BAD_ARGUMENTS.createException("--jobs must be at least 1, not " + maxJobCount + ".");
        }
        Workflow workflow = options.openWorkflow(ventral);
        Sweep sweep = ExitCode.BAD_ARGUMENTS.runOrExit(() -> Sweep.createPlan(workflow, varyArguments));
        Workflow firstWorkflow = sweep.runs().get(0).workflow();
        if (knimeDirectory == null) {
            ExitCode.LOAD_FAILED.runOrExit(firstWorkflow::createSteps);
        } else {
            KnimeBatch.findLauncher(knimeDirectory);
            ExitCode.BAD_ARGUMENTS.runOrExit(firstWorkflow::getNodeOptions);
        }
        WorkflowOptions.warnOfIneffectiveVariables(firstWorkflow, ventral);
        return ExitCode.NODE_FAILED.runOrExit(() -> {
            runSweep(sweep);
            return ExitCode.SUCCESS.value;
        });
    }

    private void runSweep(Sweep sweep) throws IOException {
        if (taskIndex != null) {
            sweep.runs().get(taskIndex).executeIfPending(this::executeRun);
            return;
        }
        List<SweepRun> pendingRuns = sweep.listPendingRuns();
        if (!isMergeJob && !pendingRuns.isEmpty()) {
            ventral.console.printDiagnostic(
                    pendingRuns.size() + " of " + sweep.runs().size() + " runs to do.");
            if (knimeDirectory == null) {
                checkAnyRunIsValid(pendingRuns);
            }
            OptionalInt jobLimit = maxJobCount == null ? OptionalInt.empty() : OptionalInt.of(maxJobCount);
            if (target == ExecutionTarget.SLURM) {
                new SlurmJobs(command, sbatchOptions, jobLimit, ventral.temporaryDirectory, ventral.console)
                        .submit(sweep);
                return;
            }
            LocalJobs.run(sweep, command, jobLimit, ventral.console);
            pendingRuns = sweep.listPendingRuns();
        }
        if (pendingRuns.size() < sweep.runs().size()) {
            SweepMerger.mergeResults(sweep, ventral.temporaryDirectory, ventral.console);
        }
        if (!pendingRuns.isEmpty()) {
            throw new InputException(pendingRuns.size() + " of " + sweep.runs().size() + " runs failed ("
                    + pendingRuns.stream().limit(5).map(SweepRun::formatTitle).collect(Collectors.joining("; "))
                    + "). Their logs are in " + sweep.createLogDirectory()
                    + ". Run the same command again to retry only those.");
        }
    }

    private void executeRun(SweepRun sweepRun) throws IOException {
        if (knimeDirectory == null) {
            WorkflowOptions.createExecutor(sweepRun.workflow(), ventral)
                    .execute(SeedComparison.createRecorder(sweepRun));
            return;
        }
        int exitCode = KnimeBatch.runCopy(knimeDirectory, sweepRun.workflow(), sweepRun.directory(), ventral);
        if (exitCode != 0) {
            throw new InputException("KNIME ended with exit code " + exitCode + ".");
        }
    }

    /**
     * An error that all runs share is reported before they are queued. One that affects only some does not block the
     * others.
     */
    private void checkAnyRunIsValid(List<SweepRun> runs) throws IOException {
        List<InputException> errors = List.of();
        for (SweepRun sweepRun : runs) {
            errors =
                    WorkflowOptions.createExecutor(sweepRun.workflow(), ventral).validateSteps();
            if (errors.isEmpty()) {
                return;
            }
        }
        throw errors.get(0);
    }
}
