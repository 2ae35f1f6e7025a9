package org.ventral.runner.workflow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.ventral.core.InputException;

/** A KNIME workflow, from a directory or a {@code .knwf} file, with the command line's assignments applied. */
public final class Workflow {
    /** The key of the variable or setting that names the output directory. */
    public static final String OUTPUT_KEY = "out";

    /** The prefix of a location inside the workflow's directory. */
    public static final String URL_PREFIX = "knime://knime.workflow/";

    static final String FILE_NAME = "workflow.knime";

    private final Path source;
    private final Path directory;
    private final XmlConfig config;
    private final List<SavedNode> nodes;
    private final Map<String, String> assignments;
    private final Overrides overrides;

    private Workflow(
            Path source, Path directory, XmlConfig config, List<SavedNode> nodes, Map<String, String> assignments) {
        this.source = source;
        this.directory = directory;
        this.config = config;
        this.nodes = nodes;
        this.assignments = assignments;
        overrides = new Overrides(nodes, readSavedVariables(config), assignments);
        OutputDirectories outputDirectories = new OutputDirectories(nodes, overrides);
        String outputDirectory = assignments.get(OUTPUT_KEY);
        if (outputDirectory != null) {
            outputDirectories.redirectAll(outputDirectory);
        } else {
            outputDirectories.redirectFromWorkflow(getDefaultOutputDirectory());
        }
    }

    /** A {@code .knwf} file is unpacked below {@code temporaryDirectory}. */
    public static Workflow open(Path path, Path temporaryDirectory) throws IOException {
        if (!Files.exists(path)) {
            throw new InputException("Cannot find the workflow: " + path + " does not exist.");
        }
        Path source = path.toAbsolutePath().normalize();
        if (source.endsWith(FILE_NAME)) {
            source = Objects.requireNonNull(source.getParent());
        }
        Path directory = Files.isDirectory(source) ? source : WorkflowArchive.unpack(source, temporaryDirectory);
        if (!Files.isRegularFile(directory.resolve(FILE_NAME))) {
            throw new InputException(path + " is not a KNIME workflow: it has no " + FILE_NAME + ".");
        }
        XmlConfig config = XmlConfig.read(directory.resolve(FILE_NAME), FILE_NAME);
        return new Workflow(source, directory, config, SavedNode.readAll(directory, config), Map.of());
    }

    private static Map<String, WorkflowVariable> readSavedVariables(XmlConfig config) {
        Map<String, WorkflowVariable> variables = new LinkedHashMap<>();
        for (XmlConfig saved : config.getChild("workflow_variables").children().values()) {
            WorkflowVariable variable = WorkflowVariable.read(saved);
            variables.put(variable.name(), variable);
        }
        return variables;
    }

    /** The directory or file that the user named. */
    public Path getSource() {
        return source;
    }

    /** The directory that {@code knime://knime.workflow/} resolves to. */
    public Path getDirectory() {
        return directory;
    }

    public String getName() {
        return String.valueOf(source.getFileName()).replaceFirst("(?i)\\.knwf$", "");
    }

    public List<WorkflowVariable> getVariables() {
        return List.copyOf(overrides.getVariables().values());
    }

    /** The variables whose values differ from the saved ones. */
    public List<WorkflowVariable> getChangedVariables() {
        Map<String, WorkflowVariable> saved = readSavedVariables(config);
        return getVariables().stream()
                .filter(variable -> !saved.containsValue(variable))
                .toList();
    }

    /** The value of {@code --out}, else of the variable {@code out}, else {@code out/NAME}. */
    public String getOutputDirectory() {
        WorkflowVariable variable = overrides.getVariables().get(OUTPUT_KEY);
        return variable != null ? variable.value() : assignments.getOrDefault(OUTPUT_KEY, getDefaultOutputDirectory());
    }

    /**
     * This workflow with further assignments. A key is a workflow variable, else a setting of every node that has it,
     * or {@code ID.KEY} for one node. {@link #OUTPUT_KEY} also redirects the writers that are not bound to that variable.
     */
    public Workflow withAssignments(Map<String, String> values) {
        Map<String, String> merged = new LinkedHashMap<>(assignments);
        merged.putAll(values);
        return new Workflow(source, directory, config, nodes, merged);
    }

    /** The values assigned to {@code key} or {@code ID.key}, in order. A variable of another name does not count. */
    public List<String> getAssignedValues(String key) {
        return assignments.entrySet().stream()
                .filter(assignment -> assignment.getKey().matches("([\\d/]+\\.)?" + Pattern.quote(key)))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** The assigned variables whose values reach no setting. */
    public List<String> getIneffectiveVariables() {
        return overrides.getIneffectiveVariables();
    }

    /** The overridden settings, for KNIME's batch application. Throws for one that it cannot set. */
    public List<NodeOption> getNodeOptions() {
        List<NodeOption> options = new ArrayList<>();
        for (SavedNode node : nodes) {
            overrides.getSettings(node).forEach((key, value) -> options.add(NodeOption.create(node, key, value)));
        }
        return options;
    }

    /** Every node, including those of other extensions and those in metanodes and components. */
    public List<NodeSummary> getNodeSummaries() {
        List<NodeSummary> summaries = new ArrayList<>();
        for (SavedNode node : nodes) {
            Map<String, String> settings = new LinkedHashMap<>();
            node.getKeys().forEach(key -> overrides.findValue(node, key).ifPresent(value -> settings.put(key, value)));
            if (node.definition().isEmpty()) {
                node.config().getChild("model").flattenEntries().forEach(settings::putIfAbsent);
            }
            summaries.add(new NodeSummary(node.getTitle(), node.definition(), settings));
        }
        return summaries;
    }

    /** The top-level connections as text, which is equal for equal graphs. */
    public String describeConnections() {
        return config.getChild("connections").children().values().stream()
                .map(connection -> connection.getText("sourceID") + ":" + connection.getText("sourcePort") + ">"
                        + connection.getText("destID") + ":" + connection.getText("destPort"))
                .sorted()
                .toList()
                .toString();
    }

    /** The nodes in topological order. Throws if only KNIME can run the workflow. */
    public List<WorkflowStep> createSteps() {
        return StepReader.read(config, nodes, overrides);
    }

    private String getDefaultOutputDirectory() {
        return Path.of(OUTPUT_KEY, getName()).toString();
    }
}
