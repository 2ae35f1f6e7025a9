package org.ventral.backend.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.RgbImage;
import org.ventral.model.InputSettings;
import org.ventral.model.format.VentralZipFormat;

/** Files from PyTorch's exporters, against the activations that generate_exports.py recorded in PyTorch. */
class OnnxExportersTest {
    private static final RgbImage IMAGE = RgbImage.createBlack(16, 16);

    static {
        for (int i = 0; i < IMAGE.rgb().length; i++) {
            IMAGE.rgb()[i] = (byte) (i * 37 % 251);
        }
    }

    @TempDir
    Path directory;

    private OnnxModel readModel(String name) throws IOException {
        Path file = directory.resolve(name + ".onnx");
        return new OnnxFormat().read(Files.write(file, IOUtils.resourceToByteArray("/exports/" + name + ".onnx")));
    }

    @ParameterizedTest
    @CsvSource({
        "residual, torchscript14, 1e-5",
        "residual, dynamo, 1e-5",
        "residual, float16, 3e-3",
        "transformer, torchscript14, 1e-5",
        "transformer, dynamo, 1e-5"
    })
    void defaultLayersAreTheModulesOfPyTorchAndPoolAsItDoes(String network, String exporter, float tolerance)
            throws IOException {
        JsonObject expected = JsonParser.parseString(IOUtils.resourceToString("/exports/expected.json", UTF_8))
                .getAsJsonObject()
                .getAsJsonObject(network);

        OnnxModel model = readModel(network + "_" + exporter);

        assertThat(model.getDefaultLayerNames()).hasSameSizeAs(expected.keySet());
        List<String> modules = List.copyOf(expected.keySet());
        for (int i = 0; i < modules.size(); i++) {
            String layer = model.getDefaultLayerNames().get(i);
            assertThat(model.getLayers().getTensor(layer))
                    .isEqualTo(model.getLayers().getTensor(modules.get(i)));
            assertThat(TestGraph.computeActivation(model, layer, IMAGE)
                            .averagePool(2)
                            .values())
                    .as(layer)
                    .containsExactly(
                            new Gson().fromJson(expected.get(modules.get(i)), float[].class), within(tolerance));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"torchscript14", "dynamo"})
    void defaultLayersHaveTheSameNamesFromEitherExporter(String exporter) throws IOException {
        assertThat(readModel("residual_" + exporter).getDefaultLayerNames())
                .containsExactly("act", "layer1.0", "layer1.1", "layer2.0", "fc");
        assertThat(readModel("transformer_" + exporter).getDefaultLayerNames())
                .containsExactly("patch_embed.proj", "blocks.0", "blocks.1", "blocks.2", "head");
    }

    @Test
    void tensorNamesStillWorkAndAFoldedConvolutionHasNoModuleName() throws IOException {
        OnnxModel model = readModel("residual_torchscript14");

        assertThat(model.getLayerNames())
                .contains("/conv1/Conv_output_0", "maxpool")
                .doesNotContain("conv1");
        assertThat(TestGraph.computeActivation(model, "/maxpool/MaxPool_output_0", IMAGE)
                        .values())
                .isEqualTo(TestGraph.computeActivation(model, "maxpool", IMAGE).values());
    }

    @Test
    void moduleNeverHidesATensorOfItsName() throws IOException {
        TestGraph graph = new TestGraph(1, 3, 4, 4).addNode("Relu").addNode("Neg");
        graph.getLastNode().setName("/t1/Neg");

        assertThat(graph.read(directory).getLayerNames()).containsExactly("t1", "self.t1", "t2");
    }

    @Test
    void latestIrVersionAndOpsetRun() throws IOException {
        OnnxModel model =
                new TestGraph(1, 3, 1, 1).setVersions(14, 29).addNode("Relu").read(directory);

        assertThat(TestGraph.computeActivation(model, "t1", new RgbImage(1, 1, new byte[] {-1, 0, 0}))
                        .values())
                .containsExactly(new float[] {(1 - 0.485f) / 0.229f, 0, 0}, within(1e-6f));
    }

    @ParameterizedTest
    @CsvSource({"false, '27, 57, 18, 48, 9, 39'", "true, '27, 18, 9, 57, 48, 39'"})
    void bgrSwapsChannelsAfterStandardisingAndIsStored(boolean isChannelsLast, String expected) throws IOException {
        InputSettings settings = new InputSettings(
                OptionalInt.of(2),
                OptionalInt.of(1),
                List.of(1 / 255.0, 2 / 255.0, 3 / 255.0),
                Collections.nCopies(3, 1 / 255.0),
                InputSettings.ChannelOrder.BGR);
        TestGraph graph = isChannelsLast ? new TestGraph(1, -1, -1, 3) : new TestGraph(1, 3, -1, -1);
        VentralZipFormat format = new VentralZipFormat(List.of(new OnnxFormat()));
        Path file = directory.resolve("model.zip");
        format.write(graph.addNode("Identity").read(directory).withInput(settings), Files.newOutputStream(file));

        float[] values = TestGraph.computeActivation(
                        format.read(file), "t1", new RgbImage(2, 1, new byte[] {10, 20, 30, 40, 50, 60}))
                .values();

        assertThat(values).containsExactly(new Gson().fromJson("[" + expected + "]", float[].class), within(1e-4f));
    }
}
