package org.ventral.checks.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.knime.core.data.DataCell;
import org.knime.core.data.DoubleValue;
import org.knime.core.data.collection.CollectionDataValue;
import org.knime.core.data.image.png.PNGImageValue;
import org.knime.core.node.ExecutionMonitor;
import org.knime.core.node.NodeLogger;
import org.knime.core.node.port.image.ImagePortObject;
import org.knime.core.node.workflow.NodeMessage;
import org.knime.core.node.workflow.WorkflowLoadHelper;
import org.knime.core.node.workflow.WorkflowManager;
import org.knime.core.node.workflow.WorkflowPersistor.LoadResultEntry.LoadResultEntryType;
import org.knime.core.node.workflow.WorkflowPersistor.WorkflowLoadResult;
import org.knime.core.node.workflow.contextv2.WorkflowContextV2;
import org.knime.core.util.FileUtil;

/** Opens the executed workflow that the first release saved, which {@code saved-samples/README.md} describes. */
class SavedWorkflowCheck {
    private static final Path SAMPLES = Checks.ROOT.resolve("saved-samples/format-1");
    private static final double TOLERANCE = 1e-4;

    private static final int NEURAL_DATA_READER = 1;
    private static final int ENVIRONMENT = 3;
    private static final int DQN_TRAINER = 4;
    private static final int PREDICTOR = 6;
    private static final int AGENT_EXTRACTOR = 9;
    private static final int AGENT_PREDICTIVITY = 12;
    private static final int LAST_EXECUTED_NODE = 16;
    private static final int SIMILARITY = 17;
    private static final int PLAYER = 20;

    @TempDir
    Path directory;

    private final StringWriter loadWarnings = new StringWriter();
    private Path workflowDirectory;
    private WorkflowLoadResult loadResult;
    private WorkflowDriver workflow;

    @BeforeEach
    void loadWorkflow() throws Exception {
        FileUtil.unzip(SAMPLES.resolve("all-nodes.knwf").toFile(), directory.toFile());
        workflowDirectory = directory.resolve("all-nodes");
        // A KNIME older than the one that saved the workflow would reject it because of this entry.
        Path workflowFile = workflowDirectory.resolve("workflow.knime");
        Files.writeString(
                workflowFile, Files.readString(workflowFile).replaceFirst("<entry key=\"created_by\" .*", ""));

        var helper = new WorkflowLoadHelper(WorkflowContextV2.forTemporaryWorkflow(workflowDirectory, null));
        NodeLogger.addWriter(loadWarnings, NodeLogger.LEVEL.WARN, NodeLogger.LEVEL.FATAL);
        try {
            loadResult = WorkflowManager.loadProject(workflowDirectory.toFile(), new ExecutionMonitor(), helper);
        } finally {
            NodeLogger.removeWriter(loadWarnings);
        }
        workflow = new WorkflowDriver(loadResult.getWorkflowManager(), workflowDirectory);
    }

    @AfterEach
    void closeWorkflow() {
        workflow.close();
    }

    @Test
    void loadsWithoutResetOrWarning() {
        assertThat(loadResult.getType()).as(loadResult.toString()).isEqualTo(LoadResultEntryType.Ok);
        assertThat(loadWarnings.toString()).isEmpty();
        assertThat(workflow.manager().getNodeContainers()).hasSize(20).allSatisfy(node -> {
            assertThat(node.getNodeContainerState())
                    .as(node.getNameWithID())
                    .hasToString(node.getID().getIndex() <= LAST_EXECUTED_NODE ? "EXECUTED" : "CONFIGURED");
            assertThat(node.getNodeMessage()).as(node.getNameWithID()).isEqualTo(NodeMessage.NONE);
        });
    }

    @Test
    void readsStoredPorts() throws IOException {
        assertThat(workflow.getOutput(ENVIRONMENT, 1).getSummary()).contains("simpler_basic", "embedded");
        assertThat(workflow.getOutput(DQN_TRAINER, 1).getSummary()).contains("agent", "simpler_basic");
        var chart = (ImagePortObject) workflow.getOutput(AGENT_PREDICTIVITY, 5);
        assertThat(((PNGImageValue) chart.toDataCell()).getImageContent().getByteArray())
                .isEqualTo(
                        Files.readAllBytes(workflowDirectory.resolve("Neural Predictivity (#12)/internal/view.png")));
        assertThat(workflow.readPortView(ENVIRONMENT))
                .contains("<td>simpler_basic</td>", "First frame", "data:image/png");
        assertThat(workflow.readPortView(DQN_TRAINER))
                .contains("<li>conv1</li>", "First-layer filters", "<b>DQN Trainer</b>");
    }

    @Test
    void readsStoredCells() throws IOException {
        List<List<Double>> expectedActivations = readCsv(SAMPLES.resolve("activations.csv")).stream()
                .map(row -> Arrays.stream(row.get("activation").split(" "))
                        .map(value -> (double) Float.parseFloat(value))
                        .toList())
                .toList();
        assertThat(workflow.readActivations(AGENT_EXTRACTOR)).hasSize(160).isEqualTo(expectedActivations);

        List<DataCell> images = workflow.readColumn(NEURAL_DATA_READER, "image");
        assertThat(images).hasSize(40);
        for (int index = 0; index < images.size(); index++) {
            assertThat(decodeImage(images.get(index)).getRGB(15, 15) & 0xffffff).isEqualTo(6 * index * 0x010101);
        }

        assertThat(readNumbers(AGENT_PREDICTIVITY, "raw")).hasSize(8).startsWith(0.361678774902702);
    }

    @Test
    void activationCellIsCollectionWithOneSerializedClassName() throws ReflectiveOperationException {
        DataCell cell = workflow.readColumn(AGENT_EXTRACTOR, "activation").get(0);
        List<Double> elements = new ArrayList<>();

        ((CollectionDataValue) cell).forEach(element -> elements.add(((DoubleValue) element).getDoubleValue()));

        assertThat(elements).isEqualTo(workflow.readActivations(AGENT_EXTRACTOR).get(0));
        // KNIME does not export this package.
        Class<?> delegator = DataCell.class
                .getClassLoader()
                .loadClass("org.knime.core.data.v2.value.cell.DictEncodedDataCellDataInputDelegator");
        assertThat(delegator.getMethod("getSerializedCellNames", DataCell.class).invoke(null, cell))
                .isEqualTo(cell.getClass().getName());
    }

    @Test
    void showsStoredViews() throws Exception {
        assertThat(decodeSvg(workflow.readView(DQN_TRAINER))).contains("Learning curve", ">Loss<");
        assertThat(decodeSvg(workflow.readView(AGENT_PREDICTIVITY)))
                .contains(">Neural predictivity of agent by layer<", ">fc<", ">ceiling<");
    }

    private static String decodeSvg(String html) {
        Matcher image = Pattern.compile("image/svg\\+xml;base64,([^\"]+)").matcher(html);
        assertThat(image.find()).isTrue();
        return new String(Base64.getDecoder().decode(image.group(1)), StandardCharsets.UTF_8);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"from stored activations, 12, 13", "from stored models and images, 9, 10"})
    void reexecutionReproducesCsvValues(String description, int firstNode, int secondNode) throws IOException {
        Path outputDirectory = workflowDirectory.resolve("data/results");
        Map<String, List<Map<String, String>>> expectedTables = new HashMap<>();
        for (String fileName : List.of("scores.csv", "comparison.csv", "curve.csv")) {
            expectedTables.put(fileName, readCsv(outputDirectory.resolve(fileName)));
            Files.delete(outputDirectory.resolve(fileName));
        }

        workflow.manager().resetAndConfigureNode(workflow.toNodeId(firstNode));
        workflow.manager().resetAndConfigureNode(workflow.toNodeId(secondNode));
        workflow.executeAll();

        for (var expected : expectedTables.entrySet()) {
            assertTableMatches(outputDirectory.resolve(expected.getKey()), expected.getValue());
        }
    }

    @Test
    void executesRemainingNodesFromStoredPorts() {
        List<Double> expectedProbabilities = readNumbers(PREDICTOR, "predicted_probability");

        workflow.manager().resetAndConfigureNode(workflow.toNodeId(PREDICTOR));
        workflow.executeAll();

        assertThat(readNumbers(PREDICTOR, "predicted_probability"))
                .hasSize(20)
                .zipSatisfy(
                        expectedProbabilities,
                        (actual, expected) -> assertThat(actual).isCloseTo(expected, within(TOLERANCE)));
        assertThat(readNumbers(SIMILARITY, "rsa").get(0)).isCloseTo(0.960, within(1e-3));
        assertThat(workflow.getTable(PLAYER).size()).isEqualTo(2);
    }

    private List<Double> readNumbers(int node, String columnName) {
        return workflow.readColumn(node, columnName).stream()
                .map(cell -> ((DoubleValue) cell).getDoubleValue())
                .toList();
    }

    private static BufferedImage decodeImage(DataCell cell) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(
                ((PNGImageValue) cell).getImageContent().getByteArray()));
    }

    /** Compares the columns of {@code expectedRows}; {@code file} may have more. */
    private static void assertTableMatches(Path file, List<Map<String, String>> expectedRows) throws IOException {
        assertThat(readCsv(file))
                .isNotEmpty()
                .zipSatisfy(
                        expectedRows,
                        (actualRow, expectedRow) -> expectedRow.forEach((column, expected) -> {
                            String label = file.getFileName() + ", column " + column;
                            if (expected.matches("-?\\d+\\.\\d+(E-?\\d+)?")) {
                                assertThat(Double.parseDouble(actualRow.get(column)))
                                        .as(label)
                                        .isCloseTo(Double.parseDouble(expected), within(TOLERANCE));
                            } else {
                                assertThat(actualRow.get(column)).as(label).isEqualTo(expected);
                            }
                        }));
    }

    /** Returns each row's fields by column name. No field of the samples contains a comma. */
    private static List<Map<String, String>> readCsv(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        String[] columns = lines.get(0).split(",");
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String[] fields = line.split(",", -1);
            assertThat(fields).as(line).hasSameSizeAs(columns);
            Map<String, String> row = new HashMap<>();
            for (int index = 0; index < columns.length; index++) {
                row.put(columns[index], fields[index]);
            }
            rows.add(row);
        }
        return rows;
    }
}
