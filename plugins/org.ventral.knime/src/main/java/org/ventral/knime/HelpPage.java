package org.ventral.knime;

import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.SettingField;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** A node's declaration as the XML from which KNIME reads its name, icon, port labels and help page. */
final class HelpPage {
    private static final String NAMESPACE = "http://knime.org/node/v4.1";

    private HelpPage() {}

    static Document of(Node<?> node) {
        NodeDeclaration declaration = node.getDeclaration();
        Document document = createDocument();
        Element root = document.getDocumentElement();
        root.setAttribute("icon", "/icons/" + declaration.id() + ".png");
        root.setAttribute("type", getNodeType(declaration));
        appendElement(root, "name").setTextContent(declaration.name());
        appendElement(root, "shortDescription").setTextContent(declaration.summary());
        Element description = appendElement(root, "fullDescription");
        appendIntro(appendElement(description, "intro"), declaration);
        appendOptions(description, "Options", NodeCall.getSettingFields(node), false);
        appendOptions(description, "Advanced", NodeCall.getSettingFields(node), true);
        appendPorts(appendElement(root, "ports"), declaration);
        if (declaration.view() != null) {
            Element view = appendNamedElement(
                    appendElement(root, "views"),
                    "view",
                    declaration.view(),
                    "Available once the node has been executed.");
            view.setAttribute("index", "0");
        }
        Element keywords = appendElement(root, "keywords");
        appendElement(keywords, "keyword").setTextContent("Ventral");
        declaration
                .keywords()
                .forEach(keyword -> appendElement(keywords, "keyword").setTextContent(keyword));
        return document;
    }

    /** KNIME colours a node by its type. */
    private static String getNodeType(NodeDeclaration declaration) {
        if (declaration.inputs().isEmpty()) {
            return "Source";
        } else if (declaration.outputs().isEmpty()) {
            return "Sink";
        } else if (hasModel(declaration.outputs())) {
            return "Learner";
        }
        return hasModel(declaration.inputs()) ? "Predictor" : "Manipulator";
    }

    private static boolean hasModel(List<Port<?>> ports) {
        return ports.stream().anyMatch(port -> port.kind() == Port.Kind.MODEL);
    }

    private static void appendIntro(Element intro, NodeDeclaration declaration) {
        for (String paragraph : declaration.description().split("\\n\\s*\\n")) {
            appendText(appendElement(intro, "p"), paragraph);
        }
        if (!declaration.citations().isEmpty()) {
            appendElement(intro, "h4").setTextContent("References");
            Element list = appendElement(intro, "ul");
            declaration.citations().forEach(citation -> appendText(appendElement(list, "li"), citation));
        }
    }

    private static void appendOptions(Element description, String title, List<SettingField> fields, boolean advanced) {
        List<SettingField> tabFields = fields.stream()
                .filter(field -> field.annotation().advanced() == advanced)
                .toList();
        if (tabFields.isEmpty()) {
            return;
        }
        Element tab = appendNamedElement(description, "tab", title, "");
        for (SettingField field : tabFields) {
            Element option = appendNamedElement(
                    tab,
                    "option",
                    field.annotation().label(),
                    field.annotation().help());
            appendElement(option, "br");
            appendText(option, field.formatDetails());
        }
    }

    /** The schema requires the fixed inputs first, indexed without the dynamic ones. */
    private static void appendPorts(Element ports, NodeDeclaration declaration) {
        List<Port<?>> inputs = declaration.inputs();
        for (Port<?> port : inputs) {
            if (port.arity() != Port.Arity.ANY) {
                appendNamedElement(ports, "inPort", port.getLabel(), port.help())
                        .setAttribute("index", countPrecedingFixedPorts(port, inputs));
            }
        }
        for (Port<?> port : inputs) {
            if (port.arity() == Port.Arity.ANY) {
                Element group = appendNamedElement(ports, "dynInPort", port.getLabel(), port.help());
                group.setAttribute("insert-before", countPrecedingFixedPorts(port, inputs));
                group.setAttribute("group-identifier", port.name());
            }
        }
        for (Port<?> port : declaration.outputs()) {
            appendNamedElement(ports, "outPort", port.getLabel(), port.help())
                    .setAttribute("index", countPrecedingFixedPorts(port, declaration.outputs()));
        }
    }

    private static String countPrecedingFixedPorts(Port<?> port, List<Port<?>> ports) {
        return Long.toString(ports.subList(0, ports.indexOf(port)).stream()
                .filter(precedingPort -> precedingPort.arity() != Port.Arity.ANY)
                .count());
    }

    private static Element appendNamedElement(Element parent, String tag, String name, String text) {
        Element element = appendElement(parent, tag);
        element.setAttribute("name", name);
        appendText(element, text);
        return element;
    }

    /** Text between backticks is set in monospace. */
    private static void appendText(Element parent, String text) {
        String[] segments = text.split("`");
        for (int i = 0; i < segments.length; i++) {
            Element container = i % 2 == 0 ? parent : appendElement(parent, "tt");
            container.appendChild(parent.getOwnerDocument().createTextNode(segments[i]));
        }
    }

    private static Element appendElement(Element parent, String tag) {
        return (Element) parent.appendChild(parent.getOwnerDocument().createElementNS(NAMESPACE, tag));
    }

    private static Document createDocument() {
        try {
            return DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .getDOMImplementation()
                    .createDocument(NAMESPACE, "knimeNode", null);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
