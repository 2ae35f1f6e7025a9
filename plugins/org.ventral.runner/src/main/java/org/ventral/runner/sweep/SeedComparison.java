package org.ventral.runner.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.table.BrainSchemas;
import org.ventral.node.api.Host;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.Port;
import org.ventral.node.api.PortValue;
import org.ventral.node.api.Table;
import org.ventral.nodes.brain.NeuralPredictivity;
import org.ventral.nodes.results.ModelComparison;
import org.ventral.nodes.results.SavedResults;
import org.ventral.runner.host.WorkflowExecutor;
import org.ventral.runner.workflow.NodeSummary;
import org.ventral.runner.workflow.Workflow;

/** Runs Model Comparison over the runs of a sweep that differ in their seeds alone. */
public final class SeedComparison {
    private static final Pattern SEED_KEY = Pattern.compile("([\\d/]+\\.)?seed");
    private static final String PREDICTIONS_DIRECTORY = "chosen-predictions";

    /** The inputs for the Result Writer. */
    record Outputs(List<PortValue> tables, List<PortValue> pictures) {}

    private SeedComparison() {}

    /** Returns a listener that saves the predictions of {@code sweepRun}, if the sweep varies a seed. */
    public static WorkflowExecutor.OutputListener createRecorder(SweepRun sweepRun) throws IOException {
        Path directory = sweepRun.directory().resolve(PREDICTIONS_DIRECTORY);
        FileUtils.deleteDirectory(directory.toFile());
        return (step, port, value) -> {
            if (variesSeed(sweepRun) && port.equals(NeuralPredictivity.PREDICTIONS)) {
                SavedResults.writeChosenPredictions(
                        (Table) value, directory.resolve("node-" + step.id()), Progress.NONE);
            }
        };
    }

    /** A group of runs that cannot be compared gets a warning, so that the other results are still merged. */
    static Outputs compareSeeds(List<SweepRun> finishedRuns, Host host) throws IOException {
        Map<Map<String, String>, List<SweepRun>> groups = new LinkedHashMap<>();
        for (SweepRun sweepRun : finishedRuns) {
            Map<String, String> conditions = new LinkedHashMap<>(sweepRun.values());
            conditions.keySet().removeIf(SEED_KEY.asMatchPredicate());
            groups.computeIfAbsent(conditions, key -> new ArrayList<>()).add(sweepRun);
        }
        Outputs outputs = new Outputs(new ArrayList<>(), new ArrayList<>());
        for (Map.Entry<Map<String, String>, List<SweepRun>> group : groups.entrySet()) {
            try {
                if (variesSeed(group.getValue().get(0))) {
                    compareRuns(group.getValue(), group.getKey(), host, outputs);
                }
            } catch (InputException e) {
                host.warn("No intervals over seeds" + (group.getKey().isEmpty() ? "" : " for " + group.getKey()) + ": "
                        + e.getMessage());
            }
        }
        return outputs;
    }

    private static void compareRuns(List<SweepRun> runs, Map<String, String> conditions, Host host, Outputs outputs)
            throws IOException {
        Workflow workflow = runs.get(0).workflow();
        if (findSettings(workflow, NeuralPredictivity.class).isEmpty()) {
            return;
        }
        List<PortValue> predictions = new ArrayList<>();
        for (SweepRun sweepRun : runs) {
            predictions.addAll(readPredictions(sweepRun));
        }
        ModelComparison node = new ModelComparison();
        Map<String, String> settings =
                findSettings(workflow, ModelComparison.class).orElse(Map.of("baseline", ""));
        List<PortValue> values = NodeCall.of(node, settings).execute(List.of(predictions), host);
        List<Port<?>> ports = node.getDeclaration().outputs();
        for (Port<Table> port : List.of(ModelComparison.SUMMARY, ModelComparison.COMPARISON)) {
            Table table = (Table) values.get(ports.indexOf(port));
            if (table.size() > 0) {
                outputs.tables.add(
                        SavedResults.withSweepValues(table, port.name() + BrainSchemas.OVER_SEEDS_SUFFIX, conditions));
            }
        }
        // A figure does not name its conditions.
        if (conditions.isEmpty()) {
            outputs.pictures.add(values.get(ports.indexOf(ModelComparison.CHART)));
            if (outputs.tables.size() > 1) {
                outputs.pictures.add(values.get(ports.indexOf(ModelComparison.DIFFERENCES)));
            }
        }
    }

    /** What {@link #createRecorder} saved, or after a run in KNIME what its Result Writers did. */
    private static List<Table> readPredictions(SweepRun sweepRun) throws IOException {
        Path recorded = sweepRun.directory().resolve(PREDICTIONS_DIRECTORY);
        List<Path> directories = sweepRun.getResultDirectories();
        if (Files.isDirectory(recorded)) {
            try (Stream<Path> entries = Files.list(recorded)) {
                directories = entries.filter(SavedResults::isFinished).sorted().toList();
            }
        }
        List<Table> tables = new ArrayList<>();
        for (Path directory : directories) {
            tables.addAll(SavedResults.read(directory, Map.of()));
        }
        tables.removeIf(table -> table.spec()
                .findColumn(BrainSchemas.PREDICTIONS.predicted.name())
                .isEmpty());
        if (tables.isEmpty()) {
            throw new InputException("the run " + sweepRun.formatTitle() + " saved no predictions. With --knime,"
                    + " connect the output 'Predictions' of Neural Predictivity to the Result Writer.");
        }
        return tables;
    }

    private static Optional<Map<String, String>> findSettings(Workflow workflow, Class<? extends Node<?>> nodeType) {
        return workflow.getNodeSummaries().stream()
                .filter(node -> node.definition().filter(nodeType::isInstance).isPresent())
                .findFirst()
                .map(NodeSummary::settings);
    }

    private static boolean variesSeed(SweepRun sweepRun) {
        return sweepRun.values().keySet().stream().anyMatch(SEED_KEY.asMatchPredicate());
    }
}
