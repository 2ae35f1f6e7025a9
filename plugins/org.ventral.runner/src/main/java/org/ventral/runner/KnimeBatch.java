package org.ventral.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.ventral.runner.host.ChildProcess;
import org.ventral.runner.workflow.NodeOption;
import org.ventral.runner.workflow.Workflow;
import org.ventral.runner.workflow.WorkflowVariable;

/** Runs a workflow in the batch application of a KNIME installation. */
final class KnimeBatch {
    private static final String NO_USAGE_STATISTICS = """
            file_export_version=3.0
            /instance/org.knime.workbench.core/knime.sendAnonymousStatistics=false
            """;

    private KnimeBatch() {}

    static Path findLauncher(Path installation) {
        return Stream.of("knime", "knime.exe", "Contents/MacOS/knime")
                .map(installation::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> ExitCode.BAD_ARGUMENTS.createException("There is no knime launcher in "
                        + installation + ". Give the directory of a KNIME installation."));
    }

    /** Returns KNIME's exit code. */
    static int run(Path installation, Workflow workflow, Ventral ventral) throws IOException {
        return run(installation, workflow, workflow.getSource(), ventral);
    }

    /**
     * Runs a copy in {@code runDirectory}, because KNIME locks a workflow's directory. The copy stays, with whatever
     * other extensions' nodes write into it. Returns KNIME's exit code.
     *
     * @param runDirectory {@code OUT/runs/NAME}
     */
    static int runCopy(Path installation, Workflow workflow, Path runDirectory, Ventral ventral) throws IOException {
        Path copy = Files.createTempDirectory(runDirectory, "workflow-")
                .toAbsolutePath()
                .normalize();
        Path runsDirectory = copy.resolve("../..").normalize();
        FileUtils.copyDirectory(
                workflow.getDirectory().toFile(),
                copy.toFile(),
                file -> !file.toPath().startsWith(runsDirectory));
        return run(installation, workflow, copy, ventral);
    }

    private static int run(Path installation, Workflow workflow, Path source, Ventral ventral) throws IOException {
        Path launcher = findLauncher(installation);
        Path preferences = Files.writeString(ventral.temporaryDirectory.resolve("knime.epf"), NO_USAGE_STATISTICS);
        List<String> command = new ArrayList<>(List.of(
                launcher.toAbsolutePath().toString(),
                "-nosplash",
                "--launcher.suppressErrors",
                "-application",
                "org.knime.product.KNIME_BATCH_APPLICATION",
                // A separate workspace, because a running KNIME locks its own.
                "-data",
                ventral.temporaryDirectory.resolve("knime-workspace").toString(),
                "-preferences=" + preferences,
                "-reset",
                "-nosave",
                (Files.isDirectory(source) ? "-workflowDir=" : "-workflowFile=") + source));
        workflow.getChangedVariables().forEach(variable -> command.add(formatVariableArgument(variable)));
        for (NodeOption option : ExitCode.BAD_ARGUMENTS.runOrExit(workflow::getNodeOptions)) {
            // KNIME takes the value verbatim, from the second comma to the last.
            command.add("-option=" + String.join(",", option.nodeId(), option.key(), option.value(), option.type()));
        }
        ProcessBuilder processBuilder = new ProcessBuilder(command).inheritIO();
        // Inside KNIME, only the environment distinguishes a program that the user named from one that the workflow
        // names.
        workflow.getAssignedValues("vizdoom").stream()
                .filter(value -> !value.isBlank())
                .forEach(value -> processBuilder.environment().put("VENTRAL_VIZDOOM", value));
        return ChildProcess.run(processBuilder, ventral.console);
    }

    /** KNIME splits at commas outside quotes, and inside them a backslash escapes. */
    private static String formatVariableArgument(WorkflowVariable variable) {
        return "-workflow.variable=" + quoteValue(variable.name()) + "," + quoteValue(variable.value()) + ","
                + variable.type().getBatchName();
    }

    private static String quoteValue(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
