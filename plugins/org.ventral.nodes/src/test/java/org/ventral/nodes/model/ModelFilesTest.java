package org.ventral.nodes.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.Provenance;
import org.ventral.core.RgbImage;
import org.ventral.core.TestData;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

class ModelFilesTest {
    @TempDir
    Path directory;

    private ModelNodeFixture fixture;

    @BeforeEach
    void createFixture() {
        fixture = new ModelNodeFixture(directory);
    }

    private Artifact createSmallModel() {
        return fixture.calibrateModel(
                fixture.readModel(Map.of("maps", "16,8", "strides", "4,1", "seed", 3)),
                createImagesTable(createNoiseRows(3)));
    }

    @Test
    void zipPreservesActivationsAndProvenanceWithoutPaths() throws IOException {
        Artifact model = createSmallModel();
        fixture.writeModel(model, "model.zip");
        Artifact reloaded = fixture.readModel(Map.of("model", "saved/model.zip"));
        assertThat(getVectors(fixture.extractActivations(reloaded, createImagesTable(createNoiseRows(2)), Map.of())))
                .containsExactlyElementsOf(
                        getVectors(fixture.extractActivations(model, createImagesTable(createNoiseRows(2)), Map.of())));
        assertThat(reloaded.provenance().steps())
                .extracting(Provenance.Step::node)
                .containsExactly("Model Reader", "Batch Norm Calibrator", "Model Reader");
        assertThat(reloaded.preview()).isNotNull();
        assertThat(Files.readString(directory.resolve("saved/model.zip"), ISO_8859_1)
                        .contains(directory.toString()))
                .isFalse();
    }

    @Test
    void onnxRoundTripPreservesNameLayersAndActivations() {
        Artifact model = createSmallModel();
        fixture.writeModel(model, "model.onnx");
        Table expected = fixture.extractActivations(model, createImagesTable(createNoiseRows(2)), Map.of());
        Table actual = fixture.extractActivations(
                fixture.readModel(Map.of("model", "saved/model.onnx")),
                createImagesTable(createNoiseRows(2)),
                Map.of());
        for (String name : List.of("model", "layer", "seed")) {
            assertThat(readColumn(actual, name)).isEqualTo(readColumn(expected, name));
        }
        for (int i = 0; i < expected.size(); i++) {
            assertThat(getVectors(actual).get(i))
                    .containsExactly(getVectors(expected).get(i), within(1e-4f));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"model.zip", "model.onnx"})
    void calibratedControlWithFrameStackSurvivesRoundTrip(String fileName) throws IOException {
        Table images = createImagesTable(createNoiseRows(3));
        Artifact model = fixture.calibrateModel(
                fixture.readModel(Map.of("maps", "16,8", "strides", "4,1", "frame_stack", 4)), images);
        fixture.writeModel(model, fileName);

        Artifact reloaded = fixture.readModel(Map.of("model", "saved/" + fileName));

        assertThat(ModelArtifacts.readModel(reloaded).preprocessing().getFrameCount())
                .isEqualTo(4);
        List<float[]> expected = getVectors(fixture.extractActivations(model, images, Map.of()));
        List<float[]> actual = getVectors(fixture.extractActivations(reloaded, images, Map.of()));
        assertThat(actual).hasSize(3 * 4);
        for (int i = 0; i < expected.size(); i++) {
            assertThat(actual.get(i)).containsExactly(expected.get(i), within(1e-4f));
        }
    }

    @Test
    void rejectsMeansAndDeviationsOnScaleOf255() {
        fixture.writeModel(createSmallModel(), "model.onnx");
        assertThatThrownBy(() -> fixture.readModel(Map.of("model", "saved/model.onnx", "means", "123,117,104")))
                .hasMessageContainingAll("'means' is 123, 117, 104", "pixel_range=byte");
        assertThatThrownBy(() -> fixture.readModel(Map.of("model", "saved/model.onnx", "deviations", "51,51,255")))
                .hasMessageContainingAll("'deviations' is 51, 51, 255", "pixel_range=byte");
    }

    @Test
    void replacesOnlyFilesWrittenByVentral() throws IOException {
        Artifact model = createSmallModel();
        for (String name : List.of("model.zip", "model.onnx")) {
            fixture.writeModel(model, name);
            fixture.writeModel(model, name);
            Path unrelatedFile = Files.writeString(directory.resolve("saved").resolve(name), "my thesis");
            assertThatThrownBy(() -> fixture.writeModel(model, name))
                    .hasMessageContaining("not a model that Ventral wrote");
            assertThat(unrelatedFile).hasContent("my thesis");
        }
        assertThatThrownBy(() -> fixture.writeModel(model, "../model.zip")).hasMessageContaining("without a directory");
    }

    @Test
    void configureRejectsInvalidSettings() {
        assertThatThrownBy(() -> fixture.host
                        .createCall(new ModelReader(), Map.of("model", "nothing.zip"))
                        .configure())
                .hasMessageContainingAll("nothing.zip", "does not exist");
        assertThatThrownBy(() -> fixture.host
                        .createCall(new ModelReader(), Map.of("maps", "16,many"))
                        .configure())
                .hasMessageContainingAll("maps", "many");
    }

    @Test
    void importedModelListsLayersAndAppliesPreprocessing() {
        String file = TestData.getPath("data/formats/onnx/resnet20.onnx").toString();
        List<String> layers = ((ArtifactSpec) fixture.host
                        .createCall(new ModelReader(), Map.of("model", file))
                        .configure()
                        .get(0))
                .layers();
        Artifact model = fixture.readModel(Map.of("model", file));
        Table all = fixture.extractActivations(
                model, createImagesTable(createNoiseRows(1)), Map.of("layers", String.join(",", layers)));
        assertThat(readColumn(all, "layer")).hasSizeGreaterThan(60).isEqualTo(layers);
        assertThat(readColumn(all, "model")).containsOnly("resnet20");

        List<float[]> defaultLayers =
                getVectors(fixture.extractActivations(model, createImagesTable(createNoiseRows(1)), Map.of()));
        assertThat(defaultLayers).hasSize(8);
        assertThat(defaultLayers.get(0)).hasSize(16 * 32 * 32);
        assertThat(defaultLayers.get(7)).hasSize(10);
        Artifact shifted = fixture.readModel(Map.of("model", file, "means", "0.1,0.1,0.1"));
        assertThat(getVectors(fixture.extractActivations(shifted, createImagesTable(createNoiseRows(1)), Map.of()))
                        .get(7))
                .isNotEqualTo(defaultLayers.get(7));
        assertThatThrownBy(() -> fixture.readModel(Map.of("model", file, "input_size", "64")))
                .hasMessageContaining("32 x 32");
    }

    @Test
    void greyscaleModelAcceptsColourImages() {
        Artifact model = fixture.readModel(
                Map.of("model", TestData.getPath("data/formats/onnx/mnist.onnx").toString()));
        List<float[]> layers =
                getVectors(fixture.extractActivations(model, createImagesTable(createNoiseRows(1)), Map.of()));
        assertThat(layers.get(layers.size() - 1)).hasSize(10);
    }

    /** The expected probabilities are those of ONNX Runtime's Python package, in float16. */
    @Test
    void squeezeNetRunsInFloat16OnBgrBytes() {
        Artifact model = fixture.readModel(Map.of(
                "model", TestData.getPath("data/squeezenet/SqueezeNet_fp16.onnx"),
                "channel_order", "bgr",
                "pixel_range", "byte",
                "means", "123,117,104"));
        RgbImage image = RgbImage.createBlack(224, 224);
        IntStream.range(0, image.rgb().length).forEach(i -> image.rgb()[i] = (byte) (i * 37 % 251));

        float[] output = getVectors(fixture.extractActivations(
                        model,
                        createImagesTable(List.<Object[]>of(new Object[] {"s", Picture.of(image), null})),
                        Map.of()))
                .getLast();

        assertThat(new float[] {output[904], output[545], output[315]})
                .containsExactly(new float[] {0.2810f, 0.0897f, 0.0713f}, within(2e-3f));
    }

    @Test
    void configureReadsAFileOnlyWhenItChanges() throws IOException {
        fixture.writeModel(createSmallModel(), "model.onnx");
        Path file = directory.resolve("saved/model.onnx");
        TestHost.Call reader = fixture.host.createCall(new ModelReader(), Map.of("model", file));
        reader.configure();
        FileTime modificationTime = Files.getLastModifiedTime(file);

        Files.setLastModifiedTime(Files.write(file, new byte[(int) Files.size(file)]), modificationTime);

        assertThat(reader.configure()).hasSize(1);
        assertThatThrownBy(reader::run).hasMessageContaining("not an ONNX model");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThatThrownBy(reader::configure).hasMessageContaining("not an ONNX model");
    }
}
