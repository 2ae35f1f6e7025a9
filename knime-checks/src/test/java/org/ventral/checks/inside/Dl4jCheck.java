package org.ventral.checks.inside;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs the Deeplearning4j feature. */
class Dl4jCheck {
    @TempDir
    Path directory;

    @Test
    void backendAndImportedFileMatchOneDnn() throws Exception {
        try (WorkflowDriver workflow = WorkflowDriver.create(directory.resolve("workflow"))) {
            int images = workflow.addImageGenerator(2);
            int model = workflow.addUntrainedModel();
            Path file = writeDl4jFile(workflow, model, directory);
            int imported = workflow.addNode(
                    "ModelReader", Map.of("model", file.toString(), "input_size", "128", "channel_order", "rgb"));
            int oneDnn = addExtractor(workflow, "onednn", model, images);
            List<Integer> extractors = List.of(
                    addExtractor(workflow, "dl4j", model, images), addExtractor(workflow, "auto", imported, images));

            workflow.executeAll();

            List<Double> expected = workflow.readActivations(oneDnn).get(0);
            for (int extractor : extractors) {
                assertThat(workflow.readActivations(extractor).get(0))
                        .hasSize(64)
                        .zipSatisfy(
                                expected, (actual, value) -> assertThat(actual).isCloseTo(value, within(1e-6)));
            }
        }
    }

    @Test
    void classifierTrains() throws Exception {
        try (WorkflowDriver workflow = WorkflowDriver.create(directory.resolve("workflow"))) {
            int images = workflow.addImageGenerator(40);
            int trainer = workflow.addNode(
                    "ImageClassifierTrainer",
                    Map.of("backend", "dl4j", "epochs", 1, "maps", "4", "strides", "4"),
                    images,
                    1);

            workflow.executeAll();

            assertThat(workflow.getOutput(trainer, 1)).isNotNull();
        }
    }

    /** Without its manifest, Ventral's zip has the entries that Deeplearning4j saves. */
    static Path writeDl4jFile(WorkflowDriver workflow, int model, Path directory) throws Exception {
        Path outputDirectory = directory.resolve("models");
        workflow.addNode("ModelWriter", Map.of("out", outputDirectory.toString()), model, 1);
        workflow.executeAll();
        Path file = Files.copy(outputDirectory.resolve("model.zip"), directory.resolve("network.zip"));
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Files.delete(zip.getPath("ventral.json"));
        }
        return file;
    }

    static int addExtractor(WorkflowDriver workflow, String backend, int model, int images) throws Exception {
        return workflow.addNode("ActivationExtractor", Map.of("backend", backend, "layers", "fc"), model, 1, images, 1);
    }
}
