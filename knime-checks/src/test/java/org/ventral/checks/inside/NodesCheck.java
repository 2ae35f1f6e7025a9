package org.ventral.checks.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.xmlbeans.XmlError;
import org.apache.xmlbeans.XmlOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.knime.core.node.NodeSettings;
import org.knime.core.node.workflow.NodeContainer;
import org.knime.node.v41.KnimeNodeDocument;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.nodes.NodeCatalog;
import org.w3c.dom.Element;

/** Every node in its initial state. Runs before any check that executes a node. */
class NodesCheck {
    static List<String> listNodeIds() {
        return NodeCatalog.getNodes().stream()
                .map(node -> node.getDeclaration().id())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("listNodeIds")
    void hasIconAndValidHelpPage(String id) throws Exception {
        var factory = WorkflowDriver.createFactory(id);
        Element page = factory.getXMLDescription();
        page.removeChild(page.getLastChild()); // KNIME's own note of the bundle, which its schema does not allow
        List<XmlError> errors = new ArrayList<>();
        KnimeNodeDocument.Factory.parse(page.getOwnerDocument()).validate(new XmlOptions().setErrorListener(errors));

        assertThat(errors).isEmpty();
        assertThat(factory.getIcon().toString()).endsWith(id + ".png");
        assertThat(factory.getKeywords()).contains("Ventral");
    }

    @ParameterizedTest
    @MethodSource("listNodeIds")
    void labelsPortsAndDefaultsMissingSettings(String id, @TempDir Path directory) throws Exception {
        NodeDeclaration declaration =
                NodeCatalog.getNodes().get(listNodeIds().indexOf(id)).getDeclaration();
        try (WorkflowDriver workflow = WorkflowDriver.create(directory)) {
            int nodeId = workflow.addNode(id, Map.of());
            NodeContainer node = workflow.getNode(nodeId);
            List<String> labels =
                    declaration.inputs().stream().map(Port::getLabel).toList();
            for (int i = 1; i < node.getNrInPorts(); i++) {
                assertThat(node.getInPort(i).getPortName()).isEqualTo(labels.get(i - 1));
            }
            for (int i = 1; i < node.getNrOutPorts(); i++) {
                assertThat(node.getOutPort(i).getPortName())
                        .isEqualTo(declaration.outputs().get(i - 1).getLabel());
            }

            NodeSettings saved = workflow.getSettings(nodeId);
            saved.addNodeSettings("model");
            workflow.manager().loadNodeSettings(workflow.toNodeId(nodeId), saved);
            assertThat(workflow.getMessage(nodeId)).doesNotContain("Exception");
        }
    }

    @AfterAll
    static void assertNoNativeLibraryLoaded() throws Exception {
        Path memoryMaps = Path.of("/proc/self/maps");
        assumeTrue(Files.exists(memoryMaps));
        assertThat(Files.readAllLines(memoryMaps))
                .noneMatch(line -> line.matches(".*lib\\w*(javacpp|openblas|dnnl|nd4j|onnx).*"));
    }
}
