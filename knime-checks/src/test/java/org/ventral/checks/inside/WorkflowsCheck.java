package org.ventral.checks.inside;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.knime.core.data.DataRow;
import org.knime.core.data.image.png.PNGImageValue;
import org.knime.core.data.vector.doublevector.DoubleVectorValue;
import org.knime.core.node.NodeLogger;
import org.knime.core.node.NodeSettings;
import org.knime.core.node.workflow.FlowVariable;

/** Executes Ventral's nodes in KNIME's engine. */
class WorkflowsCheck {
    private static final String LOOP_PACKAGE = "org.knime.base.node.meta.looper.";

    @TempDir
    Path directory;

    @Test
    void executedWorkflowResumesAfterMove() throws Exception {
        List<List<Double>> activations;
        int images;
        int model;
        int environment;
        int extractor;
        try (WorkflowDriver workflow = WorkflowDriver.create(directory.resolve("here"))) {
            images = workflow.addImageGenerator(5);
            model = workflow.addUntrainedModel();
            environment = workflow.addNode("DoomEnvironment", Map.of());
            extractor = workflow.addNode("ActivationExtractor", Map.of(), model, 1, images, 1);
            assertThat(workflow.getNode(extractor).getNodeContainerState().isConfigured())
                    .isTrue();
            workflow.executeAll();
            activations = workflow.readActivations(extractor);
            workflow.save();
        }
        assertThat(readSavedText(directory.resolve("here"))).doesNotContain(directory.toString(), ".cache");

        try (WorkflowDriver workflow =
                WorkflowDriver.open(Files.move(directory.resolve("here"), directory.resolve("another lab")))) {
            assertThat(workflow.readActivations(extractor)).isEqualTo(activations);
            assertThat(workflow.readColumn(images, "image"))
                    .hasSize(5)
                    .doesNotHaveDuplicates()
                    .allSatisfy(cell -> {
                        var image = ((PNGImageValue) cell).getImageContent();
                        assertThat(image.getImage().getWidth(null)).isPositive();
                        assertThat(cell).isEqualTo(image.toImageCell());
                    });
            assertThat(workflow.getTable(extractor)
                            .getDataTableSpec()
                            .getColumnSpec(0)
                            .getProperties()
                            .getProperty("ventral.provenance"))
                    .contains("Model Reader");

            workflow.manager().resetAndConfigureNode(workflow.toNodeId(extractor));
            int player = workflow.addNode("DoomPlayer", Map.of("episodes", 2), environment, 1);
            StringWriter log = new StringWriter();
            NodeLogger.addWriter(log, NodeLogger.LEVEL.INFO, NodeLogger.LEVEL.FATAL);
            workflow.executeAll();
            NodeLogger.removeWriter(log);
            assertThat(log.toString()).contains("Mean return");
            assertThat(workflow.readActivations(extractor)).isEqualTo(activations);
            assertThat(workflow.getTable(player).size()).isEqualTo(2);
        }
    }

    @Test
    void flowVariableSetsSettingAndIsValidatedInConfigure() throws Exception {
        try (WorkflowDriver workflow = WorkflowDriver.create(directory)) {
            workflow.manager().addWorkflowVariables(false, new FlowVariable("n", 3));
            int images = workflow.addImageGenerator(5);
            NodeSettings settings = workflow.getSettings(images);
            var binding = settings.addNodeSettings("variables").addNodeSettings("count");
            binding.addString("used_variable", "n");
            binding.addString("exposed_variable", null);
            workflow.manager().loadNodeSettings(workflow.toNodeId(images), settings);
            workflow.executeAll();
            assertThat(workflow.getTable(images).size()).isEqualTo(3);

            workflow.manager().addWorkflowVariables(false, new FlowVariable("n", -1));
            assertThat(workflow.getMessage(images)).contains("not '-1'");
        }
    }

    @Test
    void configureReportsMissingFileAndResolvesWorkflowUrl() throws Exception {
        try (WorkflowDriver workflow = WorkflowDriver.create(directory)) {
            int reader = workflow.addNode(
                    "NeuralDataReader", Map.of("recordings", "knime://knime.workflow/data/100% V4 #2.csv"));
            assertThat(workflow.getMessage(reader)).contains("100% V4 #2.csv does not exist");

            Files.writeString(
                    Files.createDirectory(directory.resolve("data")).resolve("100% V4 #2.csv"),
                    "stimulus_id,V4:1\na,1\nb,2\n");
            workflow.manager().resetAndConfigureAll();
            workflow.executeAll();
        }
    }

    @Test
    void trainerReportsRemainingTimeAndIsCancellable() throws Exception {
        try (WorkflowDriver workflow = WorkflowDriver.create(directory)) {
            int environment = workflow.addNode("DoomEnvironment", Map.of());
            int trainer = workflow.addNode("DqnTrainer", Map.of("steps", "20000"), environment, 1);
            workflow.manager().executeAll();
            workflow.waitUntil(() -> String.valueOf(
                            workflow.getNode(trainer).getProgressMonitor().getMessage())
                    .endsWith(" left)"));

            workflow.manager().cancelExecution(workflow.getNode(trainer));

            assertThat(workflow.manager().waitWhileInExecution(1, TimeUnit.MINUTES))
                    .isTrue();
            assertThat(workflow.getMessage(trainer)).isEqualTo("Execution canceled");
        }
    }

    @Test
    void concurrentTrainersAreDeterministic() throws Exception {
        try (WorkflowDriver workflow = WorkflowDriver.create(directory)) {
            int images = workflow.addImageGenerator(64);
            int first = workflow.addNode("ImageClassifierTrainer", Map.of("epochs", 1), images, 1);
            int second = workflow.addNode("ImageClassifierTrainer", Map.of("epochs", 1), images, 1);
            int firstExtractor = workflow.addNode("ActivationExtractor", Map.of("layers", "fc"), first, 1, images, 1);
            int secondExtractor = workflow.addNode("ActivationExtractor", Map.of("layers", "fc"), second, 1, images, 1);
            workflow.executeAll();
            assertThat(workflow.readColumn(firstExtractor, "activation"))
                    .hasSize(64)
                    .isEqualTo(workflow.readColumn(secondExtractor, "activation"));
        }
    }

    @Test
    void loopLeaksNoThreadsOrNativeMemory() throws Exception {
        try (WorkflowDriver workflow = WorkflowDriver.create(directory)) {
            int start = workflow.addNode(
                    LOOP_PACKAGE + "LoopStartCountNodeFactory", Map.of("loops", 10), workflow.addImageGenerator(32), 1);
            int trainer = workflow.addNode("ImageClassifierTrainer", Map.of("epochs", 1), start, 1);
            int extractor = workflow.addNode("ActivationExtractor", Map.of("layers", "fc"), trainer, 1, start, 1);
            int end = workflow.addNode(LOOP_PACKAGE + "LoopEndNodeFactory", Map.of(), extractor, 1);
            workflow.executeAll();
            ResourceUsage before = ResourceUsage.measure();

            workflow.updateSettings(start, Map.of("loops", 30));
            workflow.executeAll();

            ResourceUsage after = ResourceUsage.measure();
            System.out.println("After 10 passes " + before + "; after 30 more " + after);
            List<List<Double>> collected = workflow.readActivations(end);
            assertThat(collected).hasSize(30 * 32);
            // KNIME deletes an iteration's files, except those that reach the loop end.
            assertThat(collected.subList(0, 32)).isEqualTo(workflow.readActivations(extractor));
            // Leaking one network per iteration would add 30 threads, or over 700 MB.
            assertThat(after.threadCount - before.threadCount).isLessThan(15);
            assertThat(after.megabytesOffHeap - before.megabytesOffHeap).isLessThan(150);
        }
    }

    @Test
    void extractsActivationsLargerThanHeap() throws Exception {
        try (WorkflowDriver workflow = WorkflowDriver.create(directory)) {
            int extractor = workflow.addNode(
                    "ActivationExtractor",
                    Map.of(),
                    workflow.addUntrainedModel(),
                    1,
                    workflow.addImageGenerator(3200),
                    1);
            workflow.executeAll();
            int column = workflow.getTable(extractor).getDataTableSpec().findColumnIndex("activation");
            long valueCount = 0;
            for (DataRow row : workflow.getTable(extractor)) {
                var vector = (DoubleVectorValue) row.getCell(column);
                assertThat(vector.getValue(vector.getLength() - 1)).isFinite();
                valueCount += vector.getLength();
            }
            System.out.println(valueCount / 3200 + " values for each of 3200 stimuli");
            assertThat(valueCount * Float.BYTES)
                    .isGreaterThan(Runtime.getRuntime().maxMemory());
        }
    }

    private record ResourceUsage(long threadCount, long megabytesOffHeap) {
        static ResourceUsage measure() throws Exception {
            Path status = Path.of("/proc/self/status");
            assumeTrue(Files.exists(status));
            System.gc();
            // The collector returns unused heap to the operating system asynchronously.
            Thread.sleep(2000);
            String text = Files.readString(status);
            long resident = Long.parseLong(text.replaceAll("(?s).*RssAnon:\\s*(\\d+).*", "$1")) << 10;
            return new ResourceUsage(
                    Long.parseLong(text.replaceAll("(?s).*Threads:\\s*(\\d+).*", "$1")),
                    (resident - Runtime.getRuntime().totalMemory()) >> 20);
        }
    }

    /** The content of every file of a saved workflow, with zips expanded recursively. */
    private static String readSavedText(Path workflow) throws Exception {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(workflow)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                appendContent(Files.readAllBytes(file), text);
            }
        }
        return text.toString();
    }

    private static void appendContent(byte[] content, StringBuilder text) throws Exception {
        text.append(new String(content, ISO_8859_1));
        try (var zip = new ZipInputStream(new ByteArrayInputStream(content))) {
            while (zip.getNextEntry() != null) {
                appendContent(zip.readAllBytes(), text);
            }
        }
    }
}
