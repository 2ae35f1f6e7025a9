package org.ventral.runner;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ventral.runner.host.LocationResolver;
import org.ventral.runner.host.WorkflowExecutor;
import org.ventral.runner.workflow.Workflow;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a workflow and override its variables and settings. */
final class WorkflowOptions {
    @Parameters(index = "0", paramLabel = "WORKFLOW", description = "A workflow directory or a .knwf file.")
    private Path path = Path.of("");

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description =
                    "Sets a workflow variable, else the setting of every node that has it. ID.KEY selects one node.")
    private List<String> assignments = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The output directory of every writer. Default: out/WORKFLOW.")
    private @Nullable String outputDirectory;

    /** The workflow with the assignments applied. */
    Workflow openWorkflow(Ventral ventral) {
        Workflow saved = ExitCode.LOAD_FAILED.runOrExit(() -> Workflow.open(path, ventral.temporaryDirectory));
        Map<String, String> valuesByKey = new LinkedHashMap<>();
        for (String assignment : assignments) {
            String[] parts = assignment.split("=", 2);
            if (parts.length < 2) {
                throw ExitCode.BAD_ARGUMENTS.createException("--set takes KEY=VALUE, not '" + assignment + "'.");
            }
            valuesByKey.put(parts[0], parts[1]);
        }
        if (outputDirectory != null) {
            valuesByKey.put(Workflow.OUTPUT_KEY, outputDirectory);
        }
        if (valuesByKey.getOrDefault(Workflow.OUTPUT_KEY, Workflow.OUTPUT_KEY).isBlank()) {
            throw ExitCode.BAD_ARGUMENTS.createException(
                    "The output directory is empty. Give --out a path, or omit it.");
        }
        return ExitCode.BAD_ARGUMENTS.runOrExit(() -> saved.withAssignments(valuesByKey));
    }

    static void warnOfIneffectiveVariables(Workflow workflow, Ventral ventral) {
        for (String name : workflow.getIneffectiveVariables()) {
            ventral.console.printDiagnostic(
                    "Warning: no node uses the variable '" + name + "', so its value has no effect.");
        }
    }

    static WorkflowExecutor createExecutor(Workflow workflow, Ventral ventral) {
        return new WorkflowExecutor(
                ExitCode.LOAD_FAILED.runOrExit(workflow::createSteps),
                new LocationResolver(workflow.getDirectory(), workflow::getAssignedValues),
                ventral.temporaryDirectory,
                ventral.console);
    }
}
