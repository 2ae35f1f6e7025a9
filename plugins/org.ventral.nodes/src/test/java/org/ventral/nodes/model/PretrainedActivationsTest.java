package org.ventral.nodes.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Columns;
import org.ventral.model.Model;
import org.ventral.model.NetworkModel;
import org.ventral.model.NetworkSamples;
import org.ventral.model.backend.Backend;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Resampling;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.train.ImageClassifierTrainer;

/** Compares preprocessing and activations with timm's and Transformers' own, on random weights. */
class PretrainedActivationsTest {
    private static final int SAMPLE_STRIDE = 7919;
    private static final double TOLERANCE = 1e-4;

    @TempDir
    Path directory;

    static Stream<String> listRepositories() throws IOException {
        try (Stream<Path> repositories = Files.list(PretrainedFixtures.ROOT)) {
            return repositories.map(path -> path.getFileName().toString()).sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("listRepositories")
    void everyCapableBackendMatchesReference(String name) throws IOException {
        NetworkModel model = PretrainedFixtures.readNetwork(PretrainedFixtures.ROOT.resolve(name), true);
        List<Backend> backends = Backends.getInstalled().stream()
                .filter(backend -> backend.supportsInference(model.spec()))
                .toList();

        assertThat(backends).isNotEmpty();
        for (Backend backend : backends) {
            assertMatchesReference(name, model, backend.getName());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"timm-resnet18", "timm-convnext_tiny", "transformers-clip"})
    void modelPortAndOnnxExportPreserveModel(String name) throws IOException {
        ModelNodeFixture fixture = new ModelNodeFixture(directory);
        Path repository = PretrainedFixtures.ROOT.resolve(name);
        Artifact artifact = fixture.readModel(Map.of("model", repository, "center_crop", true));
        fixture.writeModel(artifact, "exported.onnx");
        NetworkModel stored = (NetworkModel) ModelArtifacts.readModel(artifact);

        assertThat(stored.spec())
                .isEqualTo(PretrainedFixtures.readNetwork(repository, true).spec());
        assertMatchesReference(name, stored, "auto");
        assertMatchesReference(name, ModelFormats.read(directory.resolve("saved/exported.onnx")), "onnx");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timm-resnet18 | layer1 layer2 layer3 layer4 | onednn onnx dl4j
            transformers-resnet | layer1 layer2 layer3 layer4 | onednn onnx dl4j
            timm-resnext50d_32x4d | layer1 layer2 layer3 layer4 | onnx
            timm-vgg11 | features.2 features.5 features.10 features.13 features.16 | onednn onnx dl4j
            timm-convnext_tiny | stages.0 stages.1 stages.2 stages.3 | onnx
            transformers-dinov2 | blocks.0 blocks.1 | onnx
            """)
    void defaultLayersAreBlockOutputs(String name, String expectedLayers, String expectedBackends) throws IOException {
        NetworkModel model = PretrainedFixtures.readNetwork(PretrainedFixtures.ROOT.resolve(name), false);

        assertThat(model.getDefaultLayerNames()).containsExactly(expectedLayers.split(" "));
        assertThat(Backends.getInstalled().stream()
                        .filter(backend -> backend.supportsInference(model.spec()))
                        .map(Backend::getName))
                .containsExactly(expectedBackends.split(" "));
    }

    @Test
    void wholeImageIsResizedUnlessCropIsRequested() throws IOException {
        Artifact artifact = new ModelNodeFixture(directory)
                .readModel(Map.of("model", PretrainedFixtures.ROOT.resolve("transformers-dinov2")));

        assertThat(ModelArtifacts.readModel(artifact).preprocessing())
                .isEqualTo(new Preprocessing(
                        32,
                        32,
                        List.of(0.485, 0.456, 0.406),
                        List.of(0.229, 0.224, 0.225),
                        new Resampling(true, null)));
    }

    @Test
    void poolAveragesPatchTokensAndKeepsClassAndRegisterTokens() {
        ModelNodeFixture fixture = new ModelNodeFixture(directory);
        Artifact model =
                fixture.readModel(Map.of("model", PretrainedFixtures.ROOT.resolve("transformers-dinov2-registers")));
        Table images = ModelNodeFixture.createImagesTable(ModelNodeFixture.createNoiseRows(1));
        float[] tokens = ModelNodeFixture.getVectors(
                        fixture.extractActivations(model, images, Map.of("layers", "blocks.1")))
                .getFirst();
        float[] pooled = ModelNodeFixture.getVectors(
                        fixture.extractActivations(model, images, Map.of("layers", "blocks.1", "pool", 1)))
                .getFirst();

        float[] expected = Arrays.copyOf(Arrays.copyOf(tokens, 5 * 8), 6 * 8);
        for (int i = 5 * 8; i < (5 + 16) * 8; i++) {
            expected[5 * 8 + i % 8] += tokens[i] / 16;
        }
        assertThat(pooled).containsExactly(expected, within(1e-5f));
    }

    @ParameterizedTest
    @CsvSource({"timm-resnet18, layer4", "timm-vgg11, pre_logits"})
    void fineTuningStartsFromPretrainedWeightsAndPreprocessing(String name, String layer) throws IOException {
        Model source = PretrainedFixtures.readNetwork(PretrainedFixtures.ROOT.resolve(name), false);
        String frozenLayers = name.contains("vgg") ? "features,pre_logits" : "conv1,bn1,layer1,layer2,layer3,layer4";

        NetworkModel tuned = (NetworkModel) ModelArtifacts.readModel(fineTune(name, frozenLayers));

        assertThat(tuned.outputNames()).containsExactly("a", "b");
        assertThat(tuned.getDefaultLayerNames()).isEqualTo(source.getDefaultLayerNames());
        RgbImage image = PretrainedFixtures.createImage();
        NetworkSamples.assertClose(
                layer,
                PretrainedFixtures.computeActivations(tuned, "auto", List.of(layer), image)
                        .get(layer),
                PretrainedFixtures.computeActivations(source, "auto", List.of(layer), image)
                        .get(layer),
                TOLERANCE);
    }

    @Test
    void transformerCannotBeFineTuned() {
        assertThatThrownBy(() -> fineTune("transformers-vit", ""))
                .hasMessageContaining("No installed back end can train");
    }

    private Artifact fineTune(String name, String frozenLayers) {
        ModelNodeFixture fixture = new ModelNodeFixture(directory);
        List<Object[]> rows = ModelNodeFixture.createNoiseRows(8).stream()
                .map(row -> new Object[] {row[1], row[0].hashCode() % 2 == 0 ? "a" : "b"})
                .toList();
        return fixture.host
                .createCall(new ImageClassifierTrainer(), Map.of("epochs", 1, "frozen_layers", frozenLayers))
                .with(
                        ImageClassifierTrainer.IMAGES,
                        TestHost.createTable(TableSpec.of(Columns.IMAGE, Columns.LABEL), rows))
                .with(
                        ImageClassifierTrainer.INITIAL_MODEL,
                        fixture.readModel(Map.of("model", PretrainedFixtures.ROOT.resolve(name))))
                .run()
                .get(ImageClassifierTrainer.MODEL);
    }

    /** The reference has every module of timm, and the block outputs of Transformers. */
    private static void assertMatchesReference(String name, Model model, String backend) throws IOException {
        Map<String, String[]> reference =
                Files.readAllLines(PretrainedFixtures.ROOT.resolve(name).resolve("activations.txt")).stream()
                        .map(line -> line.split(" "))
                        .collect(Collectors.toMap(fields -> fields[0], fields -> fields));
        List<String> layers =
                model.getLayerNames().stream().filter(reference::containsKey).toList();
        assertThat(layers).isNotEmpty();
        if (model instanceof NetworkModel) {
            assertThat(layers)
                    .containsAll(
                            name.startsWith("timm")
                                    ? model.getLayerNames().stream()
                                            .filter(layer -> !layer.equals("pool"))
                                            .toList()
                                    : reference.keySet());
        }
        PretrainedFixtures.computeActivations(model, backend, layers, PretrainedFixtures.createImage())
                .forEach((layer, values) -> {
                    String[] fields = reference.get(layer);
                    float[] expected = new float[fields.length - 2];
                    float[] actual = new float[expected.length];
                    for (int i = 0; i < expected.length; i++) {
                        expected[i] = Float.parseFloat(fields[i + 2]);
                        actual[i] = values[i * SAMPLE_STRIDE % values.length];
                    }
                    assertThat(values.length).as(layer).isEqualTo(Integer.parseInt(fields[1]));
                    // A ReLU's samples may all be zero, which has no relative distance.
                    if (!Arrays.equals(actual, expected)) {
                        NetworkSamples.assertClose(backend + " " + layer, actual, expected, TOLERANCE);
                    }
                });
    }
}
