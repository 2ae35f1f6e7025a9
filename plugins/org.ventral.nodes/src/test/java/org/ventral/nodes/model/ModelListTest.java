package org.ventral.nodes.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ventral.node.api.TestHost.readColumn;
import static org.ventral.nodes.model.ModelNodeFixture.createImagesTable;
import static org.ventral.nodes.model.ModelNodeFixture.createNoiseRows;
import static org.ventral.nodes.model.ModelNodeFixture.getVectors;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Table;

class ModelListTest {
    private static final Table IMAGES = createImagesTable(createNoiseRows(2));

    @TempDir
    Path directory;

    private ModelNodeFixture fixture;

    @BeforeEach
    void saveModels() throws IOException {
        fixture = new ModelNodeFixture(directory);
        saveModel("a,b/agent.zip", 1);
        saveModel("c/agent.zip", 2);
    }

    private void saveModel(String path, int seed) throws IOException {
        Artifact model = fixture.readModel(Map.of("seed", seed, "maps", "2", "strides", "8", "name", "dqn"));
        Files.createDirectories(directory.resolve(path).getParent());
        Files.copy(model.file(), directory.resolve(path));
    }

    @Test
    void listedModelHasTheRowsThatItHasAlone() {
        Map<String, String> settings = Map.of("layers", "fc", "pool", "2");
        Table list = fixture.extractActivations(
                fixture.readModel(Map.of("model", "pixels, a,b/agent.zip")), IMAGES, settings);
        Table single =
                fixture.extractActivations(fixture.readModel(Map.of("model", "a,b/agent.zip")), IMAGES, settings);

        assertThat(readColumn(list, "model")).containsExactly("pixels", "pixels", "dqn", "dqn");
        assertThat(readColumn(list, "layer")).containsExactly("pixels", "pixels", "fc", "fc");
        assertThat(getVectors(list).subList(2, 4)).containsExactlyElementsOf(getVectors(single));
        assertThat(readColumn(list, "model_hash").subList(2, 4)).isEqualTo(readColumn(single, "model_hash"));
    }

    @Test
    void duplicateNamesBecomeDistinctPathSuffixes() {
        Artifact models = fixture.readModel(Map.of("model", "a,b/agent.zip,c/agent.zip,pixels"));

        assertThat(models.spec().facts()).containsEntry("models", "a,b/agent, c/agent, pixels");
        assertThat(models.provenance().steps().getLast().settings())
                .containsEntry("model", "agent.zip,agent.zip,pixels");
    }

    @Test
    void modelsWithDifferentSeedsMayShareAName() {
        Artifact models = fixture.readModel(Map.of("model", "a,b/agent.zip,c/agent.zip", "name", "agent,agent"));
        Table table = fixture.extractActivations(models, IMAGES, Map.of("layers", "output"));

        assertThat(readColumn(table, "model")).containsOnly("agent");
        assertThat(readColumn(table, "seed")).containsExactly(1, 1, 2, 2);
    }

    @Test
    void rejectsInvalidLists() {
        assertThatThrownBy(() -> fixture.readModel(Map.of("model", "pixels,pixels")))
                .hasMessageContaining("Two models in 'model' are named 'pixels'");
        assertThatThrownBy(() -> fixture.readModel(Map.of("model", "pixels,untrained", "name", "one")))
                .hasMessageContaining("there are 2 models");
        assertThatThrownBy(() -> fixture.readModel(Map.of("model", "c/agent.zip,c/agent.zip", "name", "x,x")))
                .hasMessageContaining("named 'x'");
        assertThatThrownBy(() -> fixture.readModel(Map.of("model", "pixels,missing.zip")))
                .hasMessageContaining("missing.zip does not exist");
        assertThatThrownBy(() -> fixture.extractActivations(
                        fixture.readModel(Map.of("model", "pixels,c/agent.zip")), IMAGES, Map.of("layers", "fc,conv9")))
                .hasMessageContaining("No model has the layer 'conv9'");
    }

    @Test
    void singleModelNodesRejectAList() {
        Artifact models = fixture.readModel(Map.of("model", "pixels,c/agent.zip"));

        for (Runnable node : List.<Runnable>of(
                () -> fixture.writeModel(models, "model.zip"), () -> fixture.calibrateModel(models, IMAGES))) {
            assertThatThrownBy(node::run).hasMessageContaining("takes one model, but its input carries 2: pixels, dqn");
        }
    }
}
