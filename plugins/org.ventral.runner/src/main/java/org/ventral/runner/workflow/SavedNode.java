package org.ventral.runner.workflow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.ventral.core.InputException;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.SettingField;
import org.ventral.nodes.NodeCatalog;

/**
 * A node as its {@code settings.xml} describes it. It may belong to another KNIME extension.
 *
 * @param id {@code 3}, or {@code 7/3} for node 3 inside metanode or component 7
 * @param definition empty unless it is one of Ventral's nodes
 * @param fields empty likewise
 */
record SavedNode(
        String id, Optional<Node<?>> definition, List<SettingField> fields, XmlConfig config, boolean inComponent) {
    /** The nodes of the workflow in {@code directory}, including those in its metanodes and components. */
    static List<SavedNode> readAll(Path directory, XmlConfig workflow) throws IOException {
        return readAll(directory, workflow, "", false);
    }

    private static List<SavedNode> readAll(Path directory, XmlConfig workflow, String idPrefix, boolean inComponent)
            throws IOException {
        List<SavedNode> nodes = new ArrayList<>();
        for (XmlConfig entry : workflow.getChild("nodes").children().values()) {
            String id = idPrefix + entry.getInt("id");
            String name = entry.getText("node_settings_file");
            Path file = directory.resolve(name).normalize();
            if (!file.startsWith(directory) || (isNative(entry) && !Files.isRegularFile(file))) {
                throw new InputException(
                        "The workflow's directory lacks " + name + ". Copy or export the whole workflow.");
            }
            if (isNative(entry)) {
                XmlConfig config = XmlConfig.read(file, name);
                String factory = config.getText("factory");
                Optional<Node<?>> definition = NodeCatalog.getNodes().stream()
                        .filter(node ->
                                node.getDeclaration().getFactoryClassName().equals(factory))
                        .findFirst();
                nodes.add(new SavedNode(
                        id,
                        definition,
                        definition.map(NodeCall::getSettingFields).orElse(List.of()),
                        config,
                        inComponent));
                continue;
            }
            Path nested = file.resolveSibling(Workflow.FILE_NAME);
            Path nestedDirectory = Objects.requireNonNull(nested.getParent());
            // An encrypted metanode has no readable workflow file.
            if (nestedDirectory.getNameCount() > directory.getNameCount() && Files.isRegularFile(nested)) {
                boolean isComponent = entry.getText("node_type").equals("SubNode");
                nodes.addAll(
                        readAll(nestedDirectory, XmlConfig.read(nested, name), id + "/", inComponent || isComponent));
            }
        }
        return nodes;
    }

    /** Whether an entry of a workflow's node list is neither a metanode nor a component. */
    static boolean isNative(XmlConfig entry) {
        return entry.findText("node_type").orElse("NativeNode").equals("NativeNode");
    }

    String getFactory() {
        return config.getText("factory");
    }

    String getName() {
        return definition
                .map(node -> node.getDeclaration().name())
                .or(() -> config.findText("node-name"))
                .orElseGet(this::getFactory);
    }

    String getTitle() {
        return getName() + " (#" + id + ")";
    }

    /** The keys that {@code --set} accepts: for a node of another extension, those of its top-level entries. */
    List<String> getKeys() {
        return definition.isPresent()
                ? fields().stream().map(SettingField::key).toList()
                : List.copyOf(config.getChild("model").entries().keySet());
    }

    /** A child per setting that is bound to, or exposed as, a flow variable. */
    XmlConfig getBindings() {
        // KNIME also accepts its older layout, which lacks the "tree" level.
        XmlConfig variables = config.getChild("variables");
        return variables.children().getOrDefault("tree", variables);
    }

    /** The name of the flow variable that setting {@code key} is bound to. */
    Optional<String> findVariable(String key) {
        return getBindings().getChild(key).findText("used_variable");
    }
}
