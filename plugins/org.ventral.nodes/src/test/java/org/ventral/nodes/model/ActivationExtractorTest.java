package org.ventral.nodes.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.node.api.TestHost.readColumn;
import static org.ventral.nodes.model.ModelNodeFixture.createImagesTable;
import static org.ventral.nodes.model.ModelNodeFixture.createNoiseRows;
import static org.ventral.nodes.model.ModelNodeFixture.getVectors;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Columns;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.Snapshot;
import org.ventral.model.format.VentralZipFormat;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.read.FeatureReader;

class ActivationExtractorTest {
    private static final ModelSpec TINY =
            new StudyArchitecture(16, List.of(4), List.of(2), 5, 2, StudyArchitecture.Head.DUELING).toSpec();

    @TempDir
    Path directory;

    private ModelNodeFixture fixture;

    @BeforeEach
    void createFixture() {
        fixture = new ModelNodeFixture(directory);
    }

    @Test
    void extractsAllLayersInOrderByDefault() {
        Table table = fixture.extractActivations(
                fixture.readModel(Map.of("seed", 4)), createImagesTable(createNoiseRows(2)), Map.of());
        assertThat(readColumn(table, "layer"))
                .containsExactly(
                        "conv1", "conv1", "conv2", "conv2", "conv3", "conv3", "conv4", "conv4", "fc", "fc", "output",
                        "output");
        assertThat(readColumn(table, "stimulus_id")).startsWith("s0", "s1", "s0", "s1");
        assertThat(getVectors(table).stream().map(vector -> vector.length).distinct())
                .containsExactly(63_504, 30_752, 53_824, 23_328, 64, 10);
        assertThat(readColumn(table, "model")).containsOnly("untrained");
        assertThat(readColumn(table, "seed")).containsOnly(4);
        assertThat(readColumn(table, "step")).containsOnly(0);
    }

    @Test
    void activationsAreBitIdenticalForAnyImageCountAndOrder() {
        Artifact model = fixture.readModel(Map.of());
        List<Object[]> rows = new ArrayList<>(createNoiseRows(9));
        List<float[]> forwardOrder = getVectors(fixture.extractActivations(model, createImagesTable(rows), Map.of()));
        List<float[]> singleImage =
                getVectors(fixture.extractActivations(model, createImagesTable(rows.subList(4, 5)), Map.of()));
        Collections.reverse(rows);
        List<float[]> reverseOrder = getVectors(fixture.extractActivations(model, createImagesTable(rows), Map.of()));
        for (int layer = 0; layer < 6; layer++) {
            assertThat(singleImage.get(layer)).isEqualTo(forwardOrder.get(9 * layer + 4));
            for (int i = 0; i < 9; i++) {
                assertThat(reverseOrder.get(9 * layer + 8 - i)).isEqualTo(forwardOrder.get(9 * layer + i));
            }
        }
    }

    @Test
    void activationsDependOnWeightsPixelsAndPlacement() {
        Object[] row = createNoiseRows(1).get(0);
        float[] first = extractFc(1, row, 8);
        assertThat(extractFc(1, row, 8)).isEqualTo(first);
        assertThat(extractFc(2, row, 8)).isNotEqualTo(first);
        assertThat(extractFc(1, new Object[] {row[0], createNoiseRows(2).get(1)[1], null}, 8))
                .isNotEqualTo(first);
        assertThat(extractFc(1, new Object[] {row[0], row[1], 4.0}, 8)).isNotEqualTo(first);
        assertThat(extractFc(1, new Object[] {row[0], row[1], 4.0}, 4)).isEqualTo(first);
    }

    private float[] extractFc(int seed, Object[] image, double degrees) {
        Artifact model = fixture.readModel(Map.of("seed", seed, "maps", "4", "strides", "4"));
        return getVectors(fixture.extractActivations(
                        model, createImagesTable(List.<Object[]>of(image)), Map.of("layers", "fc", "degrees", degrees)))
                .get(0);
    }

    @Test
    void pixelsArePlacedPooledAndMarkedSimulated() {
        RgbImage red = RgbImage.createBlack(128, 128);
        for (int i = 0; i < red.rgb().length; i += 3) {
            red.rgb()[i] = (byte) 200;
        }
        TableSpec spec = ModelNodeFixture.IMAGES.withColumns(Columns.SIMULATED);
        Table images = TestHost.createTable(spec, List.<Object[]>of(new Object[] {"a", Picture.of(red), 4.0, true}));
        Table table =
                fixture.extractActivations(fixture.readModel(Map.of("model", "pixels")), images, Map.of("pool", "1"));
        assertThat(getVectors(table).get(0)).containsExactly(new float[] {146, 96, 96}, within(1e-4f));
        assertThat(readColumn(table, "simulated")).containsExactly(true);
        assertThat(readColumn(table, "seed")).containsOnlyNulls();
        assertThat(readColumn(table, "step")).containsOnlyNulls();
    }

    @Test
    void extractsSnapshotsUnlessExcluded() throws IOException {
        Artifact model = saveAndReadModel(
                Snapshot.of(10, Weights.initialize(TINY, 1)), Snapshot.of(25, Weights.initialize(TINY, 2)));
        Table series = fixture.extractActivations(
                model, createImagesTable(createNoiseRows(1)), Map.of("layers", "output,conv1"));
        assertThat(readColumn(series, "step")).containsExactly(10, 25, 10, 25);
        assertThat(readColumn(series, "layer")).containsExactly("conv1", "conv1", "output", "output");
        Table last = fixture.extractActivations(
                model, createImagesTable(createNoiseRows(1)), Map.of("layers", "output", "snapshots", false));
        assertThat(getVectors(last))
                .containsExactly(getVectors(series).get(3))
                .doesNotContain(getVectors(series).get(2));
    }

    @Test
    void nonFiniteActivationErrorNamesLayerAndImage() throws IOException {
        Weights weights = Weights.initialize(TINY, 1);
        weights.get(TINY.findHiddenDenseLayer().orElseThrow(), ParameterSpec.BIAS)[2] = Float.NaN;
        Artifact model = saveAndReadModel(Snapshot.of(1, weights));
        assertThatThrownBy(() -> fixture.extractActivations(model, createImagesTable(createNoiseRows(1)), Map.of()))
                .hasMessageContainingAll("'fc'", "'s0'");
    }

    @Test
    void errorsNameInvalidInput() throws IOException {
        Artifact model = saveAndReadModel(Snapshot.of(1, Weights.initialize(TINY, 1)));
        Object[] row = createNoiseRows(1).get(0);
        assertThatThrownBy(() -> fixture.extractActivations(
                        model, createImagesTable(createNoiseRows(1)), Map.of("layers", "conv9")))
                .hasMessageContainingAll("'conv9'", "conv1, fc, output");
        assertThatThrownBy(() -> fixture.extractActivations(model, createImagesTable(List.of(row, row)), Map.of()))
                .hasMessageContaining("'s0'");
        assertThatThrownBy(() -> fixture.extractActivations(model, createImagesTable(List.of()), Map.of()))
                .hasMessageContaining("empty");
        Table corruptTable =
                createImagesTable(List.of(row, new Object[] {"torn", Picture.ofEncoded(new byte[9]), null}));
        assertThatThrownBy(() -> fixture.extractActivations(model, corruptTable, Map.of()))
                .hasMessageContaining("'torn'");
        Table zeroDegreesTable = createImagesTable(List.<Object[]>of(new Object[] {"speck", row[1], 0.0}));
        assertThatThrownBy(() -> fixture.extractActivations(model, zeroDegreesTable, Map.of()))
                .hasMessageContainingAll("'speck'", "degrees");
    }

    @Test
    void calibrationChangesOnlyTheStatistics() throws IOException {
        Artifact untrained = fixture.readModel(Map.of("maps", "4,4", "strides", "4,2"));
        Artifact calibrated = fixture.calibrateModel(untrained, createImagesTable(createNoiseRows(35)));
        List<float[]> before = ((NetworkModel) ModelArtifacts.readModel(untrained))
                .getLatestSnapshot()
                .loadWeights()
                .arrays();
        List<float[]> after = ((NetworkModel) ModelArtifacts.readModel(calibrated))
                .getLatestSnapshot()
                .loadWeights()
                .arrays();
        List<Integer> changed = new ArrayList<>();
        for (int i = 0; i < before.size(); i++) {
            if (!Arrays.equals(before.get(i), after.get(i))) {
                changed.add(i);
            }
        }
        assertThat(changed).as("each block's mean and variance").containsExactly(4, 5, 10, 11);
        assertThat(readColumn(
                        fixture.extractActivations(calibrated, createImagesTable(createNoiseRows(1)), Map.of()),
                        "model"))
                .containsOnly("calibrated");
        assertThatThrownBy(() -> fixture.calibrateModel(
                        fixture.readModel(Map.of("model", "pixels")), createImagesTable(createNoiseRows(1))))
                .hasMessageContaining("not one of Ventral's own networks");
    }

    private Artifact saveAndReadModel(Snapshot... snapshots) throws IOException {
        ModelFormats.VENTRAL_ZIP.write(
                new NetworkModel(new ModelDescription("agent", 1, Map.of()), TINY, List.of(), List.of(snapshots)),
                Files.newOutputStream(directory.resolve("agent.zip")));
        return fixture.readModel(Map.of("model", "agent.zip"));
    }

    @Test
    void cachedActivationsEqualComputedOnes() throws IOException {
        Artifact model = saveAndReadModel(
                Snapshot.of(10, Weights.initialize(TINY, 1)), Snapshot.of(25, Weights.initialize(TINY, 2)));
        Table images = createImagesTable(createNoiseRows(5));
        List<float[]> expected = getVectors(fixture.extractActivations(model, images, Map.of("cache", "never")));

        for (int run = 0; run < 2; run++) {
            assertThat(getVectors(fixture.extractActivations(model, images, Map.of("cache", "always"))))
                    .containsExactlyElementsOf(expected);
        }
    }

    @Test
    void contentHashCoversWeightsButNotTheName() throws IOException {
        List<String> hashes = new ArrayList<>();
        for (Map<String, ?> settings : List.of(Map.of("name", "a"), Map.of("name", "b"), Map.of("seed", 2))) {
            Artifact model = fixture.readModel(settings);
            hashes.add(VentralZipFormat.computeContentHash(ModelArtifacts.readModel(model), model.file()));
        }

        assertThat(hashes.get(0)).isEqualTo(hashes.get(1)).isNotEqualTo(hashes.get(2));
    }

    @ParameterizedTest
    @CsvSource({"simulated,pixels,Feature Reader", "'',untrained,Model Reader"})
    void featuresReplaceTheModelIfTheyHaveRows(String features, String expectedModel, String expectedFirstNode) {
        Table table = fixture.host
                .createCall(new ActivationExtractor(), Map.of("layers", "output"))
                .with(ActivationExtractor.MODEL, fixture.readModel(Map.of()))
                .with(ActivationExtractor.IMAGES, createImagesTable(createNoiseRows(1)))
                .with(
                        ActivationExtractor.FEATURES,
                        fixture.host
                                .createCall(new FeatureReader(), Map.of("features", features, "optional", true))
                                .run()
                                .get(FeatureReader.ACTIVATIONS))
                .run()
                .get(ActivationExtractor.ACTIVATIONS);

        assertThat(readColumn(table, "model")).containsOnly(expectedModel);
        assertThat(table.provenance().steps().get(0).node()).isEqualTo(expectedFirstNode);
    }
}
