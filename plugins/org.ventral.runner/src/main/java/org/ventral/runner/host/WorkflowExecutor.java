package org.ventral.runner.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.TimingLog;
import org.ventral.node.api.ConcatenatedTable;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.Port;
import org.ventral.node.api.PortSpec;
import org.ventral.node.api.PortValue;
import org.ventral.runner.workflow.WorkflowStep;

/** Executes a workflow's steps sequentially, each on all cores. */
public final class WorkflowExecutor {
    /** Receives each output of a step, before its files are deleted. */
    public interface OutputListener {
        void accept(WorkflowStep step, Port<?> port, PortValue value) throws IOException;
    }

    private final List<WorkflowStep> steps;
    private final LocationResolver locationResolver;
    private final Path temporaryDirectory;
    private final Console console;
    private final Map<WorkflowStep.Output, PortValue> values = new HashMap<>();
    private final Set<String> printedWarnings = new HashSet<>();

    /** {@code steps} is topologically sorted. */
    public WorkflowExecutor(
            List<WorkflowStep> steps, LocationResolver locationResolver, Path temporaryDirectory, Console console) {
        this.steps = steps;
        this.locationResolver = locationResolver;
        this.temporaryDirectory = temporaryDirectory;
        this.console = console;
    }

    /** Configures every step without executing it, and returns the distinct errors. */
    public List<InputException> validateSteps() throws IOException {
        return validateSteps(steps);
    }

    public void execute() throws IOException {
        execute((step, port, value) -> {});
    }

    public void execute(OutputListener listener) throws IOException {
        for (int i = 0; i < steps.size(); i++) {
            // Each output refines the input specs of later steps, so their errors are reported before the next long
            // execution.
            List<InputException> errors = validateSteps(steps.subList(i, steps.size()));
            if (!errors.isEmpty()) {
                throw errors.get(0);
            }
            WorkflowStep step = steps.get(i);
            console.checkCancelled();
            console.printDiagnostic("[" + (i + 1) + "/" + steps.size() + "] " + step.getTitle());
            long startNanos = System.nanoTime();
            execute(step);
            TimingLog.recordExecution(step.node().getDeclaration().name(), startNanos);
            List<Port<?>> ports = step.node().getDeclaration().outputs();
            for (int port = 0; port < ports.size(); port++) {
                listener.accept(
                        step,
                        ports.get(port),
                        Objects.requireNonNull(values.get(new WorkflowStep.Output(step.id(), port))));
            }
            long seconds = Math.round((System.nanoTime() - startNanos) / 1e9);
            if (seconds >= 3) {
                console.printDiagnostic("  took " + seconds + " s");
            }
            deleteUnusedOutputs(steps.subList(i + 1, steps.size()));
        }
    }

    private List<InputException> validateSteps(List<WorkflowStep> remaining) throws IOException {
        Map<WorkflowStep.Output, PortSpec> specs = new HashMap<>();
        values.forEach((output, value) -> specs.put(output, value.spec()));
        List<InputException> errors = new ArrayList<>();
        Set<String> seenMessages = new HashSet<>();
        for (WorkflowStep step : remaining) {
            try (RunnerHost host = createHost(step)) {
                List<List<PortSpec>> inputs =
                        collectInputs(step, output -> specs.getOrDefault(output, PortSpec.UNKNOWN));
                storeOutputs(step, NodeCall.of(step.node(), step.settings()).configure(inputs, host), specs);
            } catch (InputException e) {
                if (seenMessages.add(String.valueOf(e.getMessage()))) {
                    errors.add(prefixWithTitle(step, e));
                }
            }
        }
        return errors;
    }

    private void execute(WorkflowStep step) throws IOException {
        try (RunnerHost host = createHost(step)) {
            List<List<PortValue>> inputs = collectInputs(step, output -> Objects.requireNonNull(values.get(output)));
            storeOutputs(step, NodeCall.of(step.node(), step.settings()).execute(inputs, host), values);
        } catch (InputException e) {
            throw prefixWithTitle(step, e);
        }
    }

    private RunnerHost createHost(WorkflowStep step) {
        return new RunnerHost(step.getTitle(), locationResolver, temporaryDirectory, console, message -> {
            if (printedWarnings.add(message)) {
                console.printDiagnostic("  Warning from " + step.getTitle() + ": " + message);
            }
        });
    }

    private void deleteUnusedOutputs(List<WorkflowStep> remaining) throws IOException {
        Set<WorkflowStep.Output> unused = new HashSet<>(values.keySet());
        remaining.forEach(step -> step.inputs().forEach(outputs -> outputs.forEach(unused::remove)));
        for (WorkflowStep.Output output : unused) {
            deleteTableFiles(values.remove(output));
        }
    }

    private static void deleteTableFiles(@Nullable PortValue value) throws IOException {
        if (value instanceof FileTable table) {
            Files.delete(table.file());
        } else if (value instanceof ConcatenatedTable concatenated) {
            for (PortValue partition : concatenated.partitions()) {
                deleteTableFiles(partition);
            }
        }
    }

    private static <T> List<List<T>> collectInputs(WorkflowStep step, Function<WorkflowStep.Output, T> lookup) {
        return step.inputs().stream()
                .map(outputs -> outputs.stream().map(lookup).toList())
                .toList();
    }

    private static <T> void storeOutputs(WorkflowStep step, List<T> outputs, Map<WorkflowStep.Output, T> destination) {
        for (int port = 0; port < outputs.size(); port++) {
            destination.put(new WorkflowStep.Output(step.id(), port), outputs.get(port));
        }
    }

    private InputException prefixWithTitle(WorkflowStep step, InputException error) {
        return new InputException(
                step.getTitle() + ": " + SettingHints.appendHints(String.valueOf(error.getMessage()), step, steps),
                error);
    }
}
