package org.ventral.backend.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.TensorProto;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.LayerOutput;
import org.ventral.model.format.VentralZipFormat;
import org.ventral.model.spec.Preprocessing;

/** Batch axes, training mode, pooling and input scaling of graphs that other programs exported. */
class OnnxActivationsTest {
    private static final long[] SCALAR = {};
    private static final long[] CHANNELS = {3};
    private static final RgbImage NOISE = RgbImage.createBlack(4, 4);

    static {
        new Random(1).nextBytes(NOISE.rgb());
    }

    @TempDir
    Path directory;

    private LayerOutput computeOutput(TestGraph graph, RgbImage image) throws IOException {
        return TestGraph.computeActivation(graph.read(directory), graph.getOutputName(), image);
    }

    private static TestGraph createTokens(long batchSize) {
        return new TestGraph(batchSize, 3, 4, 4).addReshape(batchSize, 3, 16);
    }

    static Stream<Named<LongFunction<TestGraph>>> createBatchLayouts() {
        return Stream.of(
                Named.of("batch first", size -> new TestGraph(size, 3, 4, 4).addNode("Relu")),
                Named.of("tokens first", size -> createTokens(size).addTranspose(2, 0, 1)),
                Named.of("batch last", size -> createTokens(size).addTranspose(2, 1, 0)),
                Named.of("batch x heads", size -> createTokens(size).addReshape(-1, 16)),
                Named.of(
                        "tokens x batch",
                        size -> createTokens(size).addTranspose(2, 0, 1).addReshape(-1, 3)),
                Named.of(
                        "tokens, batch x heads",
                        size -> createTokens(size).addTranspose(2, 0, 1).addReshape(16, -1, 1)));
    }

    @ParameterizedTest
    @MethodSource("createBatchLayouts")
    void fixedBatchGivesTheValuesOfBatchSizeOne(LongFunction<TestGraph> layout) throws IOException {
        // Each batch size equals or divides the size of another axis. A black image repeats along the token axis too.
        for (RgbImage image : List.of(NOISE, RgbImage.createBlack(4, 4))) {
            float[] expected = computeOutput(layout.apply(1), image).values();
            assertThat(expected).hasSize(48);
            for (int batchSize : new int[] {3, 4, 16}) {
                assertThat(computeOutput(layout.apply(batchSize), image).values())
                        .containsExactly(expected);
            }
        }
    }

    @Test
    void rejectsLayerThatReducesOverBatch() {
        TestGraph graph = createTokens(4).addNode("CumSum");
        graph.addConstant(TensorProto.DataType.INT64).addInt64Data(0);
        assertThatThrownBy(() -> computeOutput(graph, NOISE))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("batch size of 4", "'t2'");
    }

    @Test
    void dropoutInTrainingModeIsDisabled() throws IOException {
        TestGraph graph = new TestGraph(1, 3, 4, 4).addNode("Relu");
        float[] expected = computeOutput(graph, NOISE).values();
        graph.addNode("Dropout").addFloats(SCALAR, 0.5);
        graph.addConstant(TensorProto.DataType.BOOL).addInt32Data(1);
        assertThat(computeOutput(graph, NOISE).values()).containsExactly(expected);
    }

    @Test
    void rejectsLayersAfterTrainingModeBatchNorm() throws IOException {
        TestGraph graph = new TestGraph(1, 3, 4, 4).addNode("Relu").addNode("BatchNormalization");
        for (int i = 0; i < 4; i++) {
            graph.addFloats(CHANNELS, 1);
        }
        graph.getLastNode()
                .addOutput("mean")
                .addOutput("variance")
                .addAttributeBuilder()
                .setName("training_mode")
                .setType(AttributeType.INT)
                .setI(1);
        OnnxModel model = graph.addNode("Relu").read(directory);
        assertThatThrownBy(() -> TestGraph.computeActivation(model, "t3", NOISE))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("'t2'", "batch statistics", "training mode");
        assertThat(TestGraph.computeActivation(model, "t1", NOISE).values()).hasSize(48);
    }

    @Test
    void rejectsLayersAfterRandomOperator() {
        TestGraph graph = new TestGraph(1, 3, 4, 4).addNode("RandomUniformLike").addNode("Relu");
        assertThatThrownBy(() -> computeOutput(graph, NOISE))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("RandomUniformLike", "training mode");
    }

    static Stream<Named<TestGraph>> createFeatureMapLayouts() {
        return Stream.of(
                Named.of("channels first", new TestGraph(1, 3, 4, 4).addNode("Identity")),
                Named.of("channels-last input", new TestGraph(1, 4, 4, 3).addNode("Identity")),
                Named.of("transposed to first", new TestGraph(1, 4, 4, 3).addTranspose(0, 3, 1, 2)),
                Named.of(
                        "transposed to last, fixed batch",
                        new TestGraph(4, 3, 4, 4).addTranspose(0, 2, 3, 1).addNode("Identity")),
                Named.of("tokens reshaped to first", createTokens(1).addReshape(1, 3, 4, 4)),
                Named.of(
                        "tokens reshaped to last",
                        createTokens(1).addTranspose(0, 2, 1).addReshape(1, 4, 4, 3)));
    }

    @ParameterizedTest
    @MethodSource("createFeatureMapLayouts")
    void poolingAveragesRowsAndColumnsAndNeverChannels(TestGraph graph) throws IOException {
        OnnxModel model = graph.read(directory)
                .withPreprocessing(new Preprocessing(4, 4, List.of(0.0, 0.0, 0.0), List.of(1.0, 1.0, 1.0)));
        float[] expected = new float[3];
        for (int i = 0; i < NOISE.rgb().length; i++) {
            expected[i % 3] += (NOISE.rgb()[i] & 0xFF) / 255f / 16;
        }
        LayerOutput activation = TestGraph.computeActivation(model, graph.getOutputName(), NOISE);
        assertThat(activation.averagePool(1).values()).containsExactly(expected, within(1e-6f));
    }

    @Test
    void attentionWeightsAreNotPooled() throws IOException {
        TestGraph graph = createTokens(1).addReshape(1, 3, 4, 4).addNode("MatMul");
        graph.getLastNode().addInput("t2");
        assertThat(computeOutput(graph.addNode("Softmax"), NOISE).averagePool(1).values())
                .hasSize(48);
    }

    @ParameterizedTest
    @CsvSource({
        "Div 255, 0, 255",
        "Mul 0.003921569, 0, 255",
        "Div 127.5 Sub 1, 0, 255",
        "Div 255 Sub 0.45 Div 0.225, 0, 255",
        "Sub 117, 0, 255",
        "Sub 0.45 Div 0.225, 0, 1",
        "Mul 2 Sub 1, 0, 1",
        "Mul 255 Sub 117, 0, 1",
        "Mul 255, 0, 1",
        "Add 1 Div 2, -1, 1",
        // These expect standardised values: Inception's input conversion, a denormalisation, and no scaling.
        "Mul 0.45 Add -0.1, -2.117904, 2.248908",
        "Mul 0.225 Add 0.45 Mul 255, -2.117904, 2.248908",
        "Mul 1, -2.117904, 2.248908"
    })
    void graphThatScalesItsInputGetsTheRangeThatItExpects(String operations, float expectedBlack, float expectedWhite)
            throws IOException {
        TestGraph graph = new TestGraph(2, 3, -1, -1).addNode("Identity");
        String[] tokens = operations.split(" ");
        for (int i = 0; i < tokens.length; i += 2) {
            graph.addNode(tokens[i]).addFloats(SCALAR, Double.parseDouble(tokens[i + 1]));
        }
        OnnxModel model =
                graph.addNode("Relu").addNode("Div").addFloats(SCALAR, 255).read(directory);
        RgbImage black = RgbImage.createBlack(1, 1);
        RgbImage white = new RgbImage(1, 1, new byte[] {-1, -1, -1});
        assertThat(TestGraph.computeActivation(model, "t1", black).values()[0]).isCloseTo(expectedBlack, within(1e-4f));
        assertThat(TestGraph.computeActivation(model, "t1", white).values()[0]).isCloseTo(expectedWhite, within(1e-4f));
    }

    @Test
    void storedModelKeepsItsPreprocessing() throws IOException {
        Preprocessing stored = new Preprocessing(4, 4, List.of(123.0, 117.0, 104.0), List.of(0.229, 0.224, 0.225));
        OnnxModel model =
                new TestGraph(1, 3, 4, 4).addNode("Div").addFloats(SCALAR, 255).read(directory);
        Path file = directory.resolve("model.zip");
        new VentralZipFormat(List.of(new OnnxFormat()))
                .write(model.withPreprocessing(stored), Files.newOutputStream(file));
        assertThat(new VentralZipFormat(List.of(new OnnxFormat())).read(file).preprocessing())
                .isEqualTo(stored);
    }
}
