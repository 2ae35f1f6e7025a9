package org.ventral.checks.inside;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.knime.core.data.DoubleValue;
import org.knime.core.node.KNIMEConstants;
import org.knime.core.node.NodeSettings;
import org.knime.core.node.port.PortTypeRegistry;
import org.knime.core.node.workflow.FlowVariable;
import org.knime.core.webui.node.DataServiceManager;
import org.knime.core.webui.node.NodeWrapper;
import org.knime.core.webui.node.dialog.NodeDialogManager;
import org.knime.core.webui.node.port.PortViewManager;

/** Makes the requests of KNIME's front end to the dialogs' and views' back end. */
class WebUiCheck {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final DataServiceManager<NodeWrapper> DIALOGS =
            NodeDialogManager.getInstance().getDataServiceManager();

    @TempDir
    Path directory;

    private WorkflowDriver workflow;

    @BeforeEach
    void createWorkflow() throws Exception {
        workflow = WorkflowDriver.create(directory);
    }

    @AfterEach
    void closeWorkflow() {
        workflow.close();
    }

    private ObjectNode openDialog(int node) throws Exception {
        JsonNode response = JSON.readTree(DIALOGS.callInitialDataService(NodeWrapper.of(workflow.getNode(node))));
        assertThat(response.has("result")).as(response.toString()).isTrue();
        return (ObjectNode) response.get("result");
    }

    private String applyDialog(int node, JsonNode dialog) {
        return DIALOGS.callApplyDataService(NodeWrapper.of(workflow.getNode(node)), dialog.toString());
    }

    private JsonNode callService(int node, String method, Object... parameters) throws Exception {
        String request =
                JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", parameters));
        JsonNode response = JSON.readTree(DIALOGS.callRpcDataService(NodeWrapper.of(workflow.getNode(node)), request));
        assertThat(response.has("result")).as(response.toString()).isTrue();
        return response.get("result");
    }

    private NodeSettings getModelSettings(int node) throws Exception {
        return workflow.getSettings(node).getNodeSettings("model");
    }

    @ParameterizedTest
    @MethodSource("org.ventral.checks.inside.NodesCheck#listNodeIds")
    void dialogOffersVariablesAndAppliesUnchanged(String id) throws Exception {
        workflow.manager().addWorkflowVariables(true, new FlowVariable("number", 1), new FlowVariable("text", "true"));
        int node = workflow.addNode(id, Map.of());
        NodeSettings before = getModelSettings(node);

        ObjectNode dialog = openDialog(node);

        // A node has flow variables only once its inputs are connected.
        if (workflow.getNode(node).getNrInPorts() == 1) {
            for (String key : before) {
                JsonNode variables = callService(
                        node, "flowVariables.getAvailableFlowVariables", dialog.toString(), List.of("model", key));
                assertThat(variables.findValuesAsText("name")).as(key).containsAnyOf("number", "text");
            }
        }
        assertThat(applyDialog(node, dialog)).contains("\"isApplied\":true");
        assertThat(getModelSettings(node)).isEqualTo(before);
    }

    @Test
    void boundVariableIsUsedAndTypedValueIsKept() throws Exception {
        workflow.manager().addWorkflowVariables(true, new FlowVariable("count", "3"));
        int node = workflow.addImageGenerator(5);
        ObjectNode dialog = openDialog(node);
        dialog.withObject("/flowVariableSettings").putObject("model.count").put("controllingFlowVariableName", "count");

        JsonNode preview = callService(
                node, "flowVariables.getFlowVariableOverrideValue", dialog.toString(), List.of("model", "count"));
        dialog.withObject("/data/model").set("count", preview);
        applyDialog(node, dialog);
        applyDialog(node, openDialog(node));
        workflow.executeAll();

        assertThat(preview.asText()).isEqualTo("3");
        assertThat(getModelSettings(node).getString("count")).isEqualTo("5");
        assertThat(workflow.getTable(node).size()).isEqualTo(3);
    }

    @Test
    void fileInWorkflowIsSavedRelativeToIt() throws Exception {
        int node = workflow.addNode("FeatureReader", Map.of());
        ObjectNode dialog = openDialog(node);

        dialog.withObject("/data/model")
                .put("features__selector", " custom")
                .put("features", directory.resolve("data/a b.csv").toString());
        applyDialog(node, dialog);

        assertThat(dialog.get("ui_schema").findValuesAsText("format"))
                .contains(KNIMEConstants.MINOR == 8 ? "localFileChooser" : "stringFileChooser");
        assertThat(getModelSettings(node).getString("features")).isEqualTo("knime://knime.workflow/data/a%20b.csv");
        assertThat(openDialog(node).at("/data/model/features").asText())
                .isEqualTo(directory.resolve("data/a b.csv").toString());
    }

    @Test
    void dialogOffersLayersOfConnectedModel() throws Exception {
        int extractor = workflow.addNode("ActivationExtractor", Map.of(), workflow.addUntrainedModel(), 1);

        assertThat(openDialog(extractor).get("initialUpdates").findValuesAsText("id"))
                .contains("conv1", "fc");
    }

    @Test
    void portTypesHaveViewsOnceTheyAreListed() {
        assertThat(PortTypeRegistry.getInstance().availablePortTypes())
                .filteredOn(type -> type.getName().startsWith("Ventral"))
                .hasSize(2)
                .allSatisfy(
                        type -> assertThat(PortViewManager.getPortViews(type).viewDescriptors())
                                .hasSize(2));
    }

    @Test
    void viewsShowResultsAfterReopening() throws Exception {
        int data = workflow.addNode("NeuralDataReader", Map.of("region", "V1"));
        int features = workflow.addNode("FeatureReader", Map.of());
        int scores = workflow.addNode("NeuralPredictivity", Map.of("splits", 2), features, 1, data, 2);
        int writer = workflow.addNode("ResultWriter", Map.of("title", "<b>Title"), scores, 1);
        int player =
                workflow.addNode("DoomPlayer", Map.of("episodes", 1), workflow.addNode("DoomEnvironment", Map.of()), 1);
        int model = workflow.addUntrainedModel();
        assertThat(workflow.readPortView(model)).contains("<li>conv4</li>").doesNotContain("<img");

        workflow.executeAll();
        workflow.save();
        workflow.close();
        workflow = WorkflowDriver.open(directory);

        double raw = ((DoubleValue) workflow.readColumn(scores, "raw").get(0)).getDoubleValue();
        assertThat(workflow.readView(scores))
                .contains(String.format(Locale.ROOT, "Predictivity (r): %.3f", raw)
                        .replaceFirst("0+$", ""));
        assertThat(workflow.readView(writer)).contains("&amp;lt;b&amp;gt;Title", "In V1, ");
        assertThat(workflow.readView(player)).contains("data:image/gif;base64,");
        assertThat(workflow.readPortView(model)).contains("<li>conv4</li>", "First-layer filters", "with seed 1");
    }
}
