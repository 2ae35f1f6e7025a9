package org.ventral.runner;

import java.util.List;
import java.util.concurrent.Callable;
import org.ventral.core.InputException;
import org.ventral.runner.workflow.NodeSummary;
import org.ventral.runner.workflow.Workflow;
import org.ventral.runner.workflow.WorkflowVariable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description = "Shows a workflow's variables and settings, and validates it without executing it.")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    private final WorkflowOptions options = new WorkflowOptions();

    private final Ventral ventral;

    CheckCommand(Ventral ventral) {
        this.ventral = ventral;
    }

    @Override
    public Integer call() {
        Workflow workflow = options.openWorkflow(ventral);
        ventral.console.printResult("Variables of " + workflow.getName() + ":");
        for (WorkflowVariable variable : workflow.getVariables()) {
            ventral.console.printResult("  " + variable.name() + "=" + variable.value());
        }
        ventral.console.printResult("Settings:");
        for (NodeSummary node : workflow.getNodeSummaries()) {
            ventral.console.printResult("  " + node.title());
            node.settings().forEach((key, value) -> ventral.console.printResult("    " + key + "=" + value));
        }
        WorkflowOptions.warnOfIneffectiveVariables(workflow, ventral);
        List<InputException> errors =
                ExitCode.NODE_FAILED.runOrExit(WorkflowOptions.createExecutor(workflow, ventral)::validateSteps);
        errors.forEach(error -> ventral.console.printDiagnostic(String.valueOf(error.getMessage())));
        if (!errors.isEmpty()) {
            return ExitCode.NODE_FAILED.value;
        }
        ventral.console.printResult("Ready to run.");
        return ExitCode.SUCCESS.value;
    }
}
