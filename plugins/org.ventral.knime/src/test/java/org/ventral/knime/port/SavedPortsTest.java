package org.ventral.knime.port;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.node.api.Artifact;

/** Deserialises the ports of the workflow that the first release saved. */
class SavedPortsTest {
    private static final Path WORKFLOW =
            Path.of(System.getProperty("ventral.root"), "saved-samples/format-1/all-nodes.knwf");

    @ParameterizedTest
    @CsvSource({
        "DQN Trainer, 4, agent",
        "Image Classifier Trainer, 5, classifier",
        "Model Reader, 7, untrained",
        "Batch Norm Calibrator, 8, calibrated"
    })
    void readsModelPort(String nodeName, int nodeId, String modelName) throws IOException {
        Artifact model = readPort(nodeName + " (#" + nodeId + ")");

        assertThat(model.spec().facts()).containsEntry("name", modelName).containsEntry("dense_units", "6");
        assertThat(model.spec().layers()).containsExactly("conv1", "conv2", "fc", "output");
        assertThat(model.provenance().steps()).extracting("node").endsWith(nodeName);
        assertThat(model.preview().toImage().width()).isPositive();
    }

    @Test
    void readsEnvironmentPort() throws IOException {
        Artifact environment = readPort("Doom Environment (#3)");

        assertThat(environment.spec().facts())
                .containsEntry("scenario", "simpler_basic")
                .containsEntry("actions", "MOVE_LEFT MOVE_RIGHT ATTACK");
        assertThat(environment.provenance().steps()).extracting("node").containsExactly("Doom Environment");
        assertThat(environment.preview().toImage().width()).isEqualTo(128);
    }

    private static Artifact readPort(String nodeDirectory) throws IOException {
        try (FileSystem archive = FileSystems.newFileSystem(WORKFLOW)) {
            Path port = archive.getPath("all-nodes", nodeDirectory, "port_1");
            try (ZipInputStream spec = openPayload(port.resolve("spec/spec.zip"));
                    ZipInputStream object = openPayload(port.resolve("object/portobject.zip"))) {
                return StoredArtifact.read(object, StoredArtifact.readSpec(spec));
            }
        }
    }

    /** Skips the first entry, which KNIME opens itself before it calls a serializer. */
    private static ZipInputStream openPayload(Path file) throws IOException {
        ZipInputStream zip = new ZipInputStream(Files.newInputStream(file));
        zip.getNextEntry();
        return zip;
    }
}
