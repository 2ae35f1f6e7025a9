package org.ventral.nodes.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.RgbImage;
import org.ventral.model.NetworkModel;
import org.ventral.model.NetworkSamples;
import org.ventral.model.backend.AliasedSession;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.spec.Architecture;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Weights;
import org.ventral.node.api.Artifact;

class ArchitecturePresetTest {
    @TempDir
    Path directory;

    private Weights readUntrained(String architecture, int outputCount) throws IOException {
        Artifact model =
                new ModelNodeFixture(directory).readModel(Map.of("architecture", architecture, "outputs", outputCount));
        return ((NetworkModel) ModelArtifacts.readModel(model))
                .getLatestSnapshot()
                .loadWeights();
    }

    /**
     * The expected values are from PyTorch 2.13 in float64, with weights that {@link #hashToByte} derives from each
     * parameter's name in the state dict. Biases are zero.
     */
    @ParameterizedTest
    @CsvSource({
        "nature_cnn, 4796579, -0.096312, 0.567854, 0.306978",
        "impala, 2195779, 0.201429, 2.99996, -1.12323",
        "cornet_z, 1560195, -0.853472, 0.335437, -0.147009",
        "resnet18, 11178051, -0.680296, 0.434613, 1.06661"
    })
    void namesShapesAndOutputsMatchPyTorch(
            String architecture, int parameterCount, float first, float second, float third) throws IOException {
        Weights weights = readUntrained(architecture, 3);
        int trainableCount = 0;
        for (ModelSpec.Parameter parameter : weights.spec().getParameters()) {
            float[] values = weights.arrays().get(parameter.index());
            trainableCount += parameter.spec().isTrainable() ? values.length : 0;
            if (parameter.spec().name().equals(ParameterSpec.BIAS)) {
                Arrays.fill(values, 0);
            } else if (parameter.spec().name().equals(ParameterSpec.WEIGHT)) {
                double scale = 64
                        * Math.sqrt((double) values.length
                                / parameter.spec().dimensions().getFirst());
                long seed = computeSeed(parameter.layer().name() + ".weight");
                for (int i = 0; i < values.length; i++) {
                    values[i] = (float) ((hashToByte(seed + i) - 127.5) / scale);
                }
            }
        }
        RgbImage image = RgbImage.createBlack(128, 128);
        for (int i = 0; i < image.rgb().length; i++) {
            image.rgb()[i] = (byte) hashToByte(computeSeed("image") + i);
        }

        assertThat(trainableCount).isEqualTo(parameterCount);
        for (Backend backend : Backends.getInstalled()) {
            try (InferenceSession session = new AliasedSession(backend, weights, List.of(Architecture.OUTPUT))) {
                NetworkSamples.assertClose(
                        backend.getName(),
                        session.predict(List.of(image))[0],
                        new float[] {first, second, third},
                        5e-5);
            }
        }
    }

    /** A uniform distribution within b has the standard deviation b / sqrt(3). */
    @ParameterizedTest
    @CsvSource({
        "nature_cnn, cnn.2, weight, 0.025516",
        "impala, network.1.res_block0.conv0, weight, 0.034021",
        "cornet_z, V2.conv, weight, 0.034021",
        "cornet_z, V2.conv, bias, 0",
        "cornet_z, decoder.linear, weight, 0.057166",
        "resnet18, layer2.0.conv1, weight, 0.041667",
        "resnet18, fc, weight, 0.025516"
    })
    void initialWeightsHaveReferenceDeviation(
            String architecture, String layerName, String parameterName, double expected) throws IOException {
        Weights weights = readUntrained(architecture, 100);
        Layer layer = weights.spec().getLayers().stream()
                .filter(candidate -> candidate.name().equals(layerName))
                .findFirst()
                .orElseThrow();
        double[] values = ReferenceNetwork.toDoubles(weights.get(layer, parameterName));

        assertThat(Math.sqrt(ReferenceNetwork.dot(values, values, 0) / values.length))
                .isCloseTo(expected, within(0.02 * expected));
    }

    @Test
    void calibratorPassesOnPresetWithoutBatchNormAndWarns() throws IOException {
        ModelNodeFixture fixture = new ModelNodeFixture(directory);

        Artifact calibrated = fixture.calibrateModel(
                fixture.readModel(Map.of("architecture", "cornet_z")),
                ModelNodeFixture.createImagesTable(ModelNodeFixture.createNoiseRows(2)));

        assertThat(((NetworkModel) ModelArtifacts.readModel(calibrated))
                        .getLatestSnapshot()
                        .loadWeights()
                        .computeHash())
                .isEqualTo(readUntrained("cornet_z", 10).computeHash());
        assertThat(fixture.host.warnings).singleElement().asString().contains("no batch norm");
    }

    private static long computeSeed(String name) {
        CRC32 checksum = new CRC32();
        checksum.update(name.getBytes(StandardCharsets.UTF_8));
        return checksum.getValue();
    }

    private static int hashToByte(long value) {
        long product = value * 0x9E3779B97F4A7C15L;
        return (int) (((product ^ (product >>> 32)) * 0x9E3779B97F4A7C15L) >>> 56);
    }
}
