package org.ventral.runner;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.SettingField;

/** A node's declaration as Markdown that also reads well on a terminal. */
final class NodeReference {
    private NodeReference() {}

    static String formatNode(Node<?> node) {
        NodeDeclaration declaration = node.getDeclaration();
        List<String> paragraphs =
                new ArrayList<>(List.of("## " + declaration.name(), declaration.summary(), declaration.description()));
        appendList(
                paragraphs,
                "Inputs",
                declaration.inputs().stream().map(NodeReference::formatPort).toList());
        appendList(
                paragraphs,
                "Outputs",
                declaration.outputs().stream().map(NodeReference::formatPort).toList());
        appendList(
                paragraphs,
                "Settings",
                NodeCall.getSettingFields(node).stream()
                        .map(NodeReference::formatSetting)
                        .toList());
        appendList(paragraphs, "Sources", declaration.citations());
        return String.join("\n\n", paragraphs);
    }

    private static void appendList(List<String> paragraphs, String heading, List<String> items) {
        if (!items.isEmpty()) {
            paragraphs.add("**" + heading + "**");
            paragraphs.add(items.stream().map(item -> "- " + item).collect(Collectors.joining("\n")));
        }
    }

    private static String formatPort(Port<?> port) {
        String arity = switch (port.arity()) {
            case ONE -> "";
            case OPTIONAL -> ", optional";
            case ANY -> ", any number";
        };
        return "`" + port.name() + "` (" + SettingField.toKey(port.kind()) + arity + "): " + port.help();
    }

    private static String formatSetting(SettingField field) {
        List<String> attributes = new ArrayList<>(List.of(field.annotation().label()));
        if (!field.getChoices().isEmpty()) {
            attributes.add("`" + String.join("`, `", field.getChoices()) + "`");
        }
        if (!field.formatBounds().isEmpty()) {
            attributes.add(field.formatBounds());
        }
        if (!field.annotation().value().isEmpty()) {
            attributes.add("default `" + field.annotation().value() + "`");
        }
        return "`" + field.key() + "` (" + String.join("; ", attributes) + "): "
                + field.annotation().help();
    }
}
