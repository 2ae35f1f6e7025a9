package org.ventral.runner;

import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.ventral.core.Preloader;
import org.ventral.core.VentralVersion;
import org.ventral.libs.Logs;
import org.ventral.node.api.ExceptionTranslator;
import org.ventral.runner.host.Console;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code ventral} command, and what its sub-commands share. */
@Command(
        name = "ventral",
        description = "Runs Ventral's KNIME workflows without KNIME.",
        version = "Ventral " + VentralVersion.CURRENT,
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT)
public final class Ventral {
    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show logs and stack traces.")
    private boolean verbose;

    final Path launcherScript;
    final Path temporaryDirectory;
    final Console console;

    Ventral(Path launcherScript, Path temporaryDirectory, Console console) {
        this.launcherScript = launcherScript;
        this.temporaryDirectory = temporaryDirectory;
        this.console = console;
    }

    /**
     * The entry point that the launcher calls. Returns the exit code.
     *
     * @param launcherScript starts another runner process
     */
    @SuppressWarnings("SystemConsoleNull") // Null means "not a terminal" on the Java versions that KNIME uses.
    public static int run(
            List<String> arguments, Path launcherScript, Path temporaryDirectory, BooleanSupplier cancelled) {
        PrintWriter out = new PrintWriter(System.out, true, Charset.defaultCharset());
        PrintWriter err = new PrintWriter(System.err, true, Charset.defaultCharset());
        try {
            return new Ventral(
                            launcherScript,
                            temporaryDirectory,
                            new Console(out, err, System.console() != null, cancelled))
                    .execute(arguments, out);
        } finally {
            Preloader.awaitTasks();
        }
    }

    int execute(List<String> arguments, PrintWriter helpWriter) {
        Logs.setSink((level, source, message, cause) -> {
            if (verbose) {
                console.printDiagnostic(level + " " + source + ": " + message);
            }
        });
        return new CommandLine(this)
                .addSubcommand(new RunCommand(this))
                .addSubcommand(new SweepCommand(this, arguments))
                .addSubcommand(new CheckCommand(this))
                .addSubcommand(new NodesCommand(this))
                .addSubcommand(new LayersCommand(this))
                .setOut(helpWriter)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((error, rejectedArguments) -> {
                    String command = error.getCommandLine().getCommandSpec().qualifiedName();
                    console.printDiagnostic(error.getMessage() + ". See " + command + " --help.");
                    return ExitCode.BAD_ARGUMENTS.value;
                })
                .setExecutionExceptionHandler((failure, command, parseResult) -> reportFailure(failure))
                .execute(arguments.toArray(String[]::new));
    }

    private int reportFailure(Exception failure) {
        if (verbose) {
            console.printDiagnostic(ExceptionUtils.getStackTrace(failure));
        }
        if (failure instanceof ExitCode.ExitException exitException) {
            console.printDiagnostic(String.valueOf(exitException.getMessage()));
            return exitException.exitCode.value;
        }
        console.printDiagnostic(
                ExceptionTranslator.translate(failure) instanceof CancellationException
                        ? "Cancelled. Run the same command again to resume from the last checkpoint."
                        : "Internal error in Ventral (" + failure
                                + "). Run again with --verbose, and report what it prints.");
        return ExitCode.NODE_FAILED.value;
    }
}
