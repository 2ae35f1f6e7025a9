package org.ventral.runner;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ventral.runner.workflow.Workflow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Runs a workflow.")
final class RunCommand implements Callable<Integer> {
    @Mixin
    private final WorkflowOptions options = new WorkflowOptions();

    @Option(names = "--knime", paramLabel = "DIR", description = "Run it in the KNIME installed there.")
    private @Nullable Path knimeDirectory;

    private final Ventral ventral;

    RunCommand(Ventral ventral) {
        this.ventral = ventral;
    }

    @Override
    public Integer call() {
        Workflow workflow = options.openWorkflow(ventral);
        WorkflowOptions.warnOfIneffectiveVariables(workflow, ventral);
        Path installation = knimeDirectory;
        return ExitCode.NODE_FAILED.runOrExit(() -> {
            if (installation != null) {
                return KnimeBatch.run(installation, workflow, ventral);
            }
            WorkflowOptions.createExecutor(workflow, ventral).execute();
            return ExitCode.SUCCESS.value;
        });
    }
}
