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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.backend.onnx.OnnxBackend;
import org.ventral.backend.onnx.OnnxCalibration;
import org.ventral.core.RgbImage;
import org.ventral.model.Model;
import org.ventral.model.NetworkModel;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.pretrained.DeadLeavesImages;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Weights;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Picture;

class ModelControlTest {
    private static final Path RESNET = PretrainedFixtures.ROOT.resolve("timm-resnet18");

    @TempDir
    Path directory;

    @Test
    void untrainedControlHasSameSpecAndSeededWeights() throws IOException {
        NetworkModel control = readNetwork("untrained:" + RESNET, 3);

        assertThat(control.description().name()).isEqualTo("timm-resnet18-untrained");
        assertThat(control.description().seed()).isEqualTo(3);
        assertThat(control.spec()).isEqualTo(readNetwork(RESNET.toString(), 3).spec());
        assertThat(getFirstArray(control))
                .isEqualTo(getFirstArray(readNetwork("untrained:" + RESNET, 3)))
                .isNotEqualTo(getFirstArray(readNetwork("untrained:" + RESNET, 4)))
                .isNotEqualTo(getFirstArray(readNetwork(RESNET.toString(), 3)));
        float[] kernel = getFirstArray(control);
        double variance = IntStream.range(0, kernel.length)
                .mapToDouble(i -> kernel[i] * kernel[i])
                .average()
                .orElseThrow();
        assertThat(variance).as("2 / fan-out").isCloseTo(2.0 / (64 * 7 * 7), within(4e-5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"study", "cornet_z"})
    void untrainedControlOfSavedNetworkHasInitialWeightsOfTrainer(String architecture) throws IOException {
        ModelNodeFixture fixture = new ModelNodeFixture(directory);
        fixture.writeModel(fixture.readModel(Map.of("architecture", architecture, "seed", 9)), "agent.zip");
        Model expected = ModelArtifacts.readModel(fixture.readModel(Map.of("architecture", architecture, "seed", 2)));

        assertThat(getFirstArray(readNetwork("untrained:" + directory.resolve("saved/agent.zip"), 2)))
                .isEqualTo(getFirstArray((NetworkModel) expected));
    }

    @Test
    void calibratorNodeSamplesImagesForNetworkThatNoBackendTrains() throws IOException {
        ModelNodeFixture fixture = new ModelNodeFixture(directory);
        Artifact model = fixture.readModel(Map.of("model", PretrainedFixtures.ROOT.resolve("timm-resnext50d_32x4d")));
        List<Object[]> rows = ModelNodeFixture.createNoiseRows(64);
        List<RgbImage> sample = IntStream.range(0, 32)
                .mapToObj(i -> ((Picture) rows.get(2 * i)[1]).toImage())
                .toList();
        Weights expected = OnnxCalibration.calibrateBatchNorm(
                ((NetworkModel) ModelArtifacts.readModel(model))
                        .getLatestSnapshot()
                        .loadWeights(),
                sample);

        Artifact calibrated = fixture.calibrateModel(model, ModelNodeFixture.createImagesTable(rows));

        assertThat(((NetworkModel) ModelArtifacts.readModel(calibrated))
                        .getLatestSnapshot()
                        .loadWeights()
                        .arrays())
                .containsExactlyElementsOf(expected.arrays());
        assertThat(calibrated.provenance().toJson()).contains("those of 32 images");
    }

    @ParameterizedTest
    @ValueSource(strings = {"timm-resnet18", "timm-resnext50d_32x4d"})
    void calibratedControlStandardisesEveryBatchNormAndKeepsOtherWeights(String name) throws IOException {
        Path repository = PretrainedFixtures.ROOT.resolve(name);
        NetworkModel calibrated = readNetwork("calibrated:" + repository, 1);
        Weights untrained =
                readNetwork("untrained:" + repository, 1).getLatestSnapshot().loadWeights();
        Weights weights = calibrated.getLatestSnapshot().loadWeights();

        for (ModelSpec.Parameter parameter : calibrated.spec().getParameters()) {
            assertThat(Arrays.equals(
                            weights.arrays().get(parameter.index()),
                            untrained.arrays().get(parameter.index())))
                    .as(parameter.toString())
                    .isEqualTo(parameter.spec().isTrainable());
        }
        List<RgbImage> images = DeadLeavesImages.createImages(32);
        for (String layer : List.of("bn1", "layer2.1.bn1", "layer4.0.bn2")) {
            try (InferenceSession session = new OnnxBackend().openSession(weights, List.of(layer))) {
                int area = calibrated.spec().getShape(layer).getArea();
                double[] firstChannel = Stream.of(session.predict(images))
                        .flatMapToDouble(values -> IntStream.range(0, area).mapToDouble(i -> values[i]))
                        .toArray();
                assertThat(Arrays.stream(firstChannel).average().orElseThrow())
                        .as(layer)
                        .isCloseTo(0, within(1e-3));
                assertThat(Arrays.stream(firstChannel)
                                .map(value -> value * value)
                                .average()
                                .orElseThrow())
                        .as(layer)
                        .isCloseTo(1, within(1e-2));
            }
        }
    }

    @Test
    void listHoldsModelWithItsControls() {
        Artifact models = new ModelNodeFixture(directory)
                .readModel(Map.of("model", RESNET + ",untrained:" + RESNET + ",calibrated:" + RESNET));

        assertThat(models.spec().facts().get("models"))
                .isEqualTo("timm-resnet18, timm-resnet18-untrained, timm-resnet18-calibrated");
        assertThat(models.provenance().toJson())
                .contains("untrained:timm-resnet18", "32 dead-leaves images")
                .doesNotContain(PretrainedFixtures.ROOT.toString());
    }

    @Test
    void impossibleControlIsRejected() {
        assertThatThrownBy(() -> readNetwork("calibrated:" + PretrainedFixtures.ROOT.resolve("transformers-vit"), 1))
                .hasMessageContaining("no batch norm to calibrate");
        assertThatThrownBy(() -> readNetwork("untrained:pixels", 1))
                .hasMessageContaining("'pixels' has no untrained control");
    }

    private NetworkModel readNetwork(String reference, int seed) throws IOException {
        return (NetworkModel)
                ModelArtifacts.readModel(new ModelNodeFixture(Files.createTempDirectory(directory, "host"))
                        .readModel(Map.of("model", reference, "seed", seed)));
    }

    private static float[] getFirstArray(NetworkModel model) throws IOException {
        return model.getLatestSnapshot().loadWeights().arrays().stream()
                .filter(array -> array.length > 100)
                .findFirst()
                .orElseThrow();
    }
}
