package org.ventral.runner.workflow;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ventral.core.InputException;
import org.ventral.node.api.SettingKeys;

/** Resolves the command line's {@code KEY=VALUE} assignments to workflow variables and node settings. */
final class Overrides {
    private static final Pattern NODE_KEY = Pattern.compile("(\\d+(?:/\\d+)*)\\.(.+)");

    private final List<SavedNode> nodes;
    private final Map<String, WorkflowVariable> variables;
    private final Set<String> assignedVariables = new LinkedHashSet<>();
    private final Map<String, Map<String, String>> settingsByNodeId = new LinkedHashMap<>();

    /** {@code ID.KEY} takes precedence over {@code KEY}, whatever their order in {@code assignments}. */
    Overrides(List<SavedNode> nodes, Map<String, WorkflowVariable> savedVariables, Map<String, String> assignments) {
        this.nodes = nodes;
        variables = new LinkedHashMap<>(savedVariables);
        assignments.forEach((key, value) -> {
            Matcher nodeKey = NODE_KEY.matcher(key);
            if (variables.containsKey(key)) {
                setVariable(key, value);
                assignedVariables.add(key);
                if (!isUsed(key) && !key.equals(Workflow.OUTPUT_KEY)) {
                    assignToNodes(findNodes(key), key, value);
                }
            } else if (nodeKey.matches()) {
                SavedNode node = getNode(nodeKey.group(1));
                SettingKeys.checkKeys(node.getTitle(), node.getKeys(), List.of(nodeKey.group(2)));
                checkValue(node, nodeKey.group(2), value);
                getSettings(node).put(nodeKey.group(2), value);
            } else if (!key.equals(Workflow.OUTPUT_KEY)) {
                List<SavedNode> owners = findNodes(key);
                if (owners.isEmpty()) {
                    throw createUnknownKeyError(key);
                }
                assignToNodes(owners, key, value);
            }
        });
    }

    Map<String, WorkflowVariable> getVariables() {
        return variables;
    }

    void setVariable(String name, String value) {
        variables.computeIfPresent(name, (key, variable) -> variable.withValue(value));
    }

    /** The overridden settings of {@code node}, by key. The map is mutable. */
    Map<String, String> getSettings(SavedNode node) {
        return settingsByNodeId.computeIfAbsent(node.id(), id -> new LinkedHashMap<>());
    }

    /** Whether the command line gave setting {@code key} its value, directly or through a workflow variable. */
    boolean isAssigned(SavedNode node, String key) {
        return getSettings(node).containsKey(key)
                || node.findVariable(key).filter(assignedVariables::contains).isPresent();
    }

    /** The effective value. Empty if the setting is bound to a flow variable that an upstream node creates. */
    Optional<String> findValue(SavedNode node, String key) {
        Optional<String> override = Optional.ofNullable(getSettings(node).get(key));
        if (override.isEmpty() && node.findVariable(key).isPresent()) {
            return node.findVariable(key).map(variables::get).map(WorkflowVariable::value);
        }
        return override.or(() -> node.config().getChild("model").findText(key))
                .or(() -> node.fields().stream()
                        .filter(field -> field.key().equals(key))
                        .map(field -> field.annotation().value())
                        .findFirst());
    }

    /** The assigned variables whose values reach no setting. */
    List<String> getIneffectiveVariables() {
        return assignedVariables.stream()
                .filter(name -> !isUsed(name) && findNodes(name).isEmpty())
                .toList();
    }

    /** A node of another extension may read any variable, for example in an expression. */
    private boolean isUsed(String variable) {
        return nodes.stream()
                .anyMatch(node -> node.definition().isEmpty()
                        || node.getKeys().stream()
                                .anyMatch(key -> node.findVariable(key).equals(Optional.of(variable))));
    }

    private List<SavedNode> findNodes(String key) {
        return nodes.stream().filter(node -> node.getKeys().contains(key)).toList();
    }

    private SavedNode getNode(String id) {
        return nodes.stream()
                .filter(node -> node.id().equals(id))
                .findFirst()
                .orElseThrow(() ->
                        new InputException("The workflow has no node " + id + ". It has " + joinTitles(nodes) + "."));
    }

    private void assignToNodes(List<SavedNode> owners, String key, String value) {
        if (owners.stream().map(SavedNode::getFactory).distinct().count() > 1) {
            throw new InputException("Nodes of different types have the setting '" + key + "': " + joinTitles(owners)
                    + ". Prefix the key with a node's id, as in "
                    + owners.get(0).id() + "." + key + "=" + value + ".");
        }
        for (SavedNode node : owners) {
            checkValue(node, key, value);
            getSettings(node).putIfAbsent(key, value);
        }
    }

    private static void checkValue(SavedNode node, String key, String value) {
        try {
            node.fields().stream().filter(field -> field.key().equals(key)).forEach(field -> field.parse(value));
        } catch (InputException e) {
            throw new InputException(node.getTitle() + ": " + e.getMessage(), e);
        }
    }

    private InputException createUnknownKeyError(String key) {
        List<String> candidates = new ArrayList<>(variables.keySet());
        nodes.forEach(node -> candidates.addAll(node.getKeys()));
        return new InputException("The workflow has no variable or setting '" + key + "'."
                + SettingKeys.suggestNearest(key, candidates)
                + " 'ventral check WORKFLOW' lists its variables and settings.");
    }

    private static String joinTitles(List<SavedNode> nodes) {
        return nodes.stream().map(SavedNode::getTitle).collect(Collectors.joining(", "));
    }
}
