package org.ventral.knime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.SettingField;
import org.ventral.nodes.NodeCatalog;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The per-node resources that are not generated: the factory, the icon and the plugin.xml entry. */
class RegistrationTest {
    private final List<NodeDeclaration> declarations =
            NodeCatalog.getNodes().stream().map(Node::getDeclaration).toList();

    @Test
    void pluginXmlMatchesCatalogNodesAndCategories() throws Exception {
        assertThat(readPluginElements("node"))
                .map(node -> node.getAttribute("category-path") + " " + node.getAttribute("factory-class"))
                .containsExactlyInAnyOrderElementsOf(declarations.stream()
                        .map(node ->
                                "/ventral/" + SettingField.toKey(node.category()) + " " + node.getFactoryClassName())
                        .toList());
    }

    @Test
    void registersEveryCategory() throws Exception {
        List<Element> registered = readPluginElements("category");
        for (NodeDeclaration.Category category : NodeDeclaration.Category.values()) {
            assertThat(registered)
                    .map(entry -> entry.getAttribute("level-id") + " " + entry.getAttribute("name"))
                    .contains(SettingField.toKey(category) + " " + category.getLabel());
        }
    }

    @Test
    void everyNodeHasAFactoryAndAnIcon() {
        for (NodeDeclaration node : declarations) {
            assertThat(getClass().getResource("/" + node.getFactoryClassName().replace('.', '/') + ".class"))
                    .as(node.getFactoryClassName())
                    .isNotNull();
            assertThat(getClass().getResource("/icons/" + node.id() + ".png"))
                    .as("the icon of " + node.id())
                    .isNotNull();
        }
    }

    private List<Element> readPluginElements(String tag) throws Exception {
        NodeList elements = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(getClass().getResource("/plugin.xml").toString())
                .getElementsByTagName(tag);
        return IntStream.range(0, elements.getLength())
                .mapToObj(i -> (Element) elements.item(i))
                .toList();
    }
}
