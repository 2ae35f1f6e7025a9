package org.ventral.checks.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.knime.core.data.DataCell;
import org.knime.core.data.DataRow;
import org.knime.core.data.vector.doublevector.DoubleVectorValue;
import org.knime.core.node.BufferedDataTable;
import org.knime.core.node.ExecutionMonitor;
import org.knime.core.node.NodeFactory;
import org.knime.core.node.NodeModel;
import org.knime.core.node.NodeSettings;
import org.knime.core.node.extension.NodeFactoryProvider;
import org.knime.core.node.port.PortObject;
import org.knime.core.node.workflow.NodeContainer;
import org.knime.core.node.workflow.NodeID;
import org.knime.core.node.workflow.WorkflowCreationHelper;
import org.knime.core.node.workflow.WorkflowLoadHelper;
import org.knime.core.node.workflow.WorkflowManager;
import org.knime.core.node.workflow.contextv2.WorkflowContextV2;
import org.knime.core.webui.node.NodePortWrapper;
import org.knime.core.webui.node.NodeWrapper;
import org.knime.core.webui.node.port.PortViewManager;
import org.knime.core.webui.node.view.NodeViewManager;
import org.knime.core.webui.page.Page;

/**
 * Drives a workflow through the calls that KNIME's editor makes. Nodes are addressed by id, and port indices start at
 * 1.
 */
record WorkflowDriver(WorkflowManager manager, Path directory) implements AutoCloseable {
    static WorkflowDriver create(Path directory) throws Exception {
        Files.createDirectories(directory);
        var helper = new WorkflowCreationHelper(WorkflowContextV2.forTemporaryWorkflow(directory, null));
        return new WorkflowDriver(WorkflowManager.ROOT.createAndAddProject("check", helper), directory);
    }

    static WorkflowDriver open(Path directory) throws Exception {
        var helper = new WorkflowLoadHelper(WorkflowContextV2.forTemporaryWorkflow(directory, null));
        var result = WorkflowManager.loadProject(directory.toFile(), new ExecutionMonitor(), helper);
        assertThat(result.hasErrors()).as(result.toString()).isFalse();
        return new WorkflowDriver(result.getWorkflowManager(), directory);
    }

    /** A Ventral node by its id, or one of KNIME's by its class. The check is skipped if the latter is not installed. */
    static NodeFactory<NodeModel> createFactory(String name) throws Exception {
        boolean isKnimeNode = name.startsWith("org.knime.");
        var factory = NodeFactoryProvider.getInstance()
                .getNodeFactory(isKnimeNode ? name : "org.ventral.knime.factories." + name + "Factory");
        assumeTrue(factory.isPresent() || !isKnimeNode);
        factory.orElseThrow().init();
        return factory.orElseThrow();
    }

    /** Adds a node. {@code sources} holds a node id and an output port index for each input, in order. */
    int addNode(String name, Map<String, ?> settings, int... sources) throws Exception {
        int nodeId = manager.createAndAddNode(createFactory(name)).getIndex();
        manager.saveNodeSettingsToDefault(toNodeId(nodeId));
        for (int i = 0; i < sources.length; i += 2) {
            manager.addConnection(toNodeId(sources[i]), sources[i + 1], toNodeId(nodeId), i / 2 + 1);
        }
        if (!settings.isEmpty()) {
            updateSettings(nodeId, settings);
        }
        return nodeId;
    }

    int addImageGenerator(int count) throws Exception {
        return addNode("ImageReader", Map.of("images", "generated", "count", Integer.toString(count)));
    }

    int addUntrainedModel() throws Exception {
        return addNode("ModelReader", Map.of("model", "untrained"));
    }

    void updateSettings(int node, Map<String, ?> values) throws Exception {
        NodeSettings nodeSettings = getSettings(node);
        NodeSettings model = nodeSettings.getNodeSettings("model");
        values.forEach((key, value) -> {
            if (value instanceof Integer integer) {
                model.addInt(key, integer);
            } else {
                model.addString(key, (String) value);
            }
        });
        manager.loadNodeSettings(toNodeId(node), nodeSettings);
    }

    NodeSettings getSettings(int node) throws Exception {
        NodeSettings nodeSettings = new NodeSettings("node");
        manager.saveNodeSettings(toNodeId(node), nodeSettings);
        return nodeSettings;
    }

    void executeAll() {
        boolean finished = manager.executeAllAndWaitUntilDone();
        assertThat(finished)
                .as(() -> manager.getNodeContainers().stream()
                        .map(node ->
                                node.getName() + ": " + node.getNodeMessage().getMessage())
                        .toList()
                        .toString())
                .isTrue();
    }

    void save() throws Exception {
        manager.save(directory.toFile(), new ExecutionMonitor(), true);
    }

    NodeID toNodeId(int node) {
        return manager.getID().createChild(node);
    }

    NodeContainer getNode(int node) {
        return manager.getNodeContainer(toNodeId(node));
    }

    String getMessage(int node) {
        return getNode(node).getNodeMessage().getMessage();
    }

    PortObject getOutput(int node, int port) {
        return getNode(node).getOutPort(port).getPortObject();
    }

    BufferedDataTable getTable(int node) {
        return (BufferedDataTable) getOutput(node, 1);
    }

    List<DataCell> readColumn(int node, String name) {
        int index = getTable(node).getDataTableSpec().findColumnIndex(name);
        List<DataCell> cells = new ArrayList<>();
        for (DataRow row : getTable(node)) {
            cells.add(row.getCell(index));
        }
        return cells;
    }

    /** Copies the values, since a cell reads them from a file that is deleted when its node is reset. */
    List<List<Double>> readActivations(int node) {
        return readColumn(node, "activation").stream()
                .map(DoubleVectorValue.class::cast)
                .map(vector -> IntStream.range(0, vector.getLength())
                        .mapToObj(vector::getValue)
                        .toList())
                .toList();
    }

    /** The HTML that KNIME serves for the node's view. */
    String readView(int node) throws IOException {
        return readPage(NodeViewManager.getInstance().getPageResourceManager().getPage(NodeWrapper.of(getNode(node))));
    }

    /** The HTML that KNIME serves for the node's first output port, in the node's current state. */
    String readPortView(int node) throws IOException {
        var views = PortViewManager.getPortViews(getNode(node).getOutPort(1).getPortType());
        List<Integer> indices = getNode(node).getNodeContainerState().isExecuted()
                ? views.executedIndices()
                : views.configuredIndices();
        return readPage(PortViewManager.getInstance()
                .getPageResourceManager()
                .getPage(NodePortWrapper.of(getNode(node), 1, indices.get(0))));
    }

    private static String readPage(Page page) throws IOException {
        try (InputStream html = page.getInputStream()) {
            return new String(html.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** Polls {@code condition} until it holds, and fails if execution ends first. */
    void waitUntil(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            assertThat(manager.getNodeContainerState().isExecutionInProgress()).isTrue();
            Thread.sleep(500);
        }
    }

    @Override
    public void close() {
        manager.getParent().removeProject(manager.getID());
    }
}
