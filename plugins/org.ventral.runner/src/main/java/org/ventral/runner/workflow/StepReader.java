package org.ventral.runner.workflow;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ventral.core.InputException;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.SettingKeys;

/** Converts a workflow's saved nodes and connections to steps, in execution order. */
final class StepReader {
    /** KNIME counts data ports from 1; port 0 carries flow variables. */
    private record Connection(int source, int sourcePort, int target, int targetPort) {}

    private record ResolvedNode(Node<?> node, SavedNode source) {}

    private final Overrides overrides;
    private final Map<Integer, ResolvedNode> nodes = new TreeMap<>();
    private final List<Connection> connections = new ArrayList<>();

    private StepReader(Overrides overrides) {
        this.overrides = overrides;
    }

    static List<WorkflowStep> read(XmlConfig config, List<SavedNode> savedNodes, Overrides overrides) {
        StepReader reader = new StepReader(overrides);
        for (XmlConfig entry : config.getChild("nodes").children().values()) {
            if (!SavedNode.isNative(entry)) {
                throw createKnimeRequiredError("a component or metanode, "
                        + entry.getText("node_settings_file").split("/")[0]);
            }
        }
        for (SavedNode saved : savedNodes) {
            reader.nodes.put(Integer.parseInt(saved.id()), new ResolvedNode(getDefinition(saved), saved));
        }
        for (XmlConfig edge : config.getChild("connections").children().values()) {
            reader.connections.add(new Connection(
                    edge.getInt("sourceID"),
                    edge.getInt("sourcePort"),
                    edge.getInt("destID"),
                    edge.getInt("destPort")));
        }
        List<WorkflowStep> steps = new ArrayList<>();
        reader.nodes.forEach((id, saved) -> steps.add(reader.createStep(id, saved)));
        return sortTopologically(steps);
    }

    private static Node<?> getDefinition(SavedNode saved) {
        return saved.definition()
                .orElseThrow(() -> saved.getFactory().startsWith("org.ventral.")
                        ? new InputException(
                                "The node " + saved.getName() + " comes from a newer Ventral. Update Ventral.")
                        : createKnimeRequiredError("the node " + saved.getName() + ", which is not Ventral's"));
    }

    private WorkflowStep createStep(int id, ResolvedNode saved) {
        List<Connection> incoming =
                connections.stream().filter(edge -> edge.target == id).toList();
        List<List<WorkflowStep.Output>> inputs = new ArrayList<>();
        int next = 1;
        for (Port<?> port : saved.node.getDeclaration().inputs()) {
            int first = next;
            next += countKnimePorts(port, saved.source.config());
            int end = next;
            inputs.add(incoming.stream()
                    .filter(edge -> edge.targetPort >= first && edge.targetPort < end)
                    .sorted(Comparator.comparingInt(Connection::targetPort))
                    .map(edge -> resolveOutput(edge, port))
                    .toList());
        }
        for (Connection connection : incoming) {
            if (connection.targetPort >= next || !nodes.containsKey(connection.source)) {
                throw createPortMismatchError(connection);
            }
        }
        List<Integer> predecessorIds = incoming.stream().map(Connection::source).toList();
        return new WorkflowStep(id, saved.node, resolveSettings(saved.source), inputs, predecessorIds);
    }

    /** The number of KNIME ports that {@code port} maps to. */
    private static int countKnimePorts(Port<?> port, XmlConfig saved) {
        XmlConfig group = saved.getChild("node_creation_config").children().get(port.name());
        return port.arity() == Port.Arity.ANY && group != null
                ? group.children().size()
                : 1;
    }

    private WorkflowStep.Output resolveOutput(Connection connection, Port<?> input) {
        ResolvedNode source = nodes.get(connection.source);
        List<Port<?>> outputs =
                source == null ? List.of() : source.node.getDeclaration().outputs();
        int port = connection.sourcePort - 1;
        if (port < 0 || port >= outputs.size() || outputs.get(port).kind() != input.kind()) {
            throw createPortMismatchError(connection);
        }
        return new WorkflowStep.Output(connection.source, port);
    }

    private Map<String, String> resolveSettings(SavedNode saved) {
        XmlConfig model = saved.config().getChild("model");
        Map<String, String> settings = new HashMap<>(model.entries());
        saved.getBindings().children().forEach((key, binding) -> {
            if (binding.findText("exposed_variable").isPresent()) {
                throw createKnimeRequiredError("a setting that is passed on as a flow variable, " + key);
            }
            binding.findText("used_variable")
                    .ifPresent(name -> settings.put(
                            key,
                            overrides
                                    .findValue(saved, key)
                                    .orElseThrow(() -> new InputException(saved.getTitle() + ": '" + key
                                            + "' is bound to the variable '" + name + "', which the workflow lacks."
                                            + " Add it in KNIME, or pass --set " + saved.id() + "." + key
                                            + "=VALUE."))));
        });
        settings.putAll(overrides.getSettings(saved));
        SettingKeys.checkKeys(saved.getTitle(), saved.getKeys(), settings.keySet());
        SettingKeys.checkKeys(
                saved.getTitle(), saved.getKeys(), model.children().keySet());
        return settings;
    }

    /**
     * Among the ready steps, trainers are scheduled last, so that other errors are reported first. Otherwise the order
     * is depth-first, so that a branch's large tables are deleted before the next branch creates its own.
     */
    private static List<WorkflowStep> sortTopologically(List<WorkflowStep> steps) {
        List<WorkflowStep> order = new ArrayList<>();
        List<Integer> sortedIds = new ArrayList<>();
        Comparator<WorkflowStep> preference = Comparator.comparing(StepReader::isTrainer)
                .thenComparing(step -> !step.predecessorIds().isEmpty())
                .thenComparingInt(step -> -step.predecessorIds().stream()
                        .mapToInt(sortedIds::indexOf)
                        .max()
                        .orElse(0))
                .thenComparingInt(WorkflowStep::id);
        while (order.size() < steps.size()) {
            WorkflowStep next = steps.stream()
                    .filter(step -> !sortedIds.contains(step.id()) && sortedIds.containsAll(step.predecessorIds()))
                    .min(preference)
                    .orElseThrow(() -> new InputException("The workflow's connections form a cycle."));
            order.add(next);
            sortedIds.add(next.id());
        }
        return order;
    }

    private static boolean isTrainer(WorkflowStep step) {
        NodeDeclaration declaration = step.node().getDeclaration();
        return declaration.cpuIntensive()
                && declaration.outputs().stream().anyMatch(port -> port.kind() == Port.Kind.MODEL);
    }

    private static InputException createPortMismatchError(Connection connection) {
        return new InputException("The connection from node " + connection.source + " to node " + connection.target
                + " does not match their ports. Open the workflow in KNIME and connect them again.");
    }

    private static InputException createKnimeRequiredError(String feature) {
        return new InputException("This workflow needs KNIME, because it has " + feature
                + ". Use 'ventral run' or 'ventral sweep' with --knime and the directory of a KNIME installation.");
    }
}
