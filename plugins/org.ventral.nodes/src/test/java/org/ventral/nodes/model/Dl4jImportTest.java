package org.ventral.nodes.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ventral.nodes.model.ModelNodeFixture.createImagesTable;
import static org.ventral.nodes.model.ModelNodeFixture.getVectors;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.deeplearning4j.nn.api.Model;
import org.deeplearning4j.nn.conf.CNN2DFormat;
import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.constraint.MaxNormConstraint;
import org.deeplearning4j.nn.conf.distribution.NormalDistribution;
import org.deeplearning4j.nn.conf.graph.ElementWiseVertex;
import org.deeplearning4j.nn.conf.graph.MergeVertex;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.LocalResponseNormalization;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.SeparableConvolution2D;
import org.deeplearning4j.nn.conf.layers.SubsamplingLayer;
import org.deeplearning4j.nn.conf.layers.misc.FrozenLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.util.ModelSerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.dataset.api.preprocessor.DataNormalization;
import org.nd4j.linalg.dataset.api.preprocessor.ImagePreProcessingScaler;
import org.nd4j.linalg.dataset.api.preprocessor.NormalizerMinMaxScaler;
import org.nd4j.linalg.dataset.api.preprocessor.NormalizerStandardize;
import org.nd4j.linalg.dataset.api.preprocessor.serializer.NormalizerSerializer;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.model.NetworkSamples;
import org.ventral.model.spec.Preprocessing;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;

/** The Model Reader and the Activation Extractor on files that Deeplearning4j's own builders and serialiser made. */
class Dl4jImportTest {
    private static final String FILE = "network.zip";
    private static final int SIZE = 12;
    private static final RgbImage IMAGE =
            NetworkSamples.createImages(1, SIZE, 1).getFirst();
    private static final AtomicBoolean HAS_RUN_FOREIGN_CODE = new AtomicBoolean();

    @TempDir
    Path directory;

    private ModelNodeFixture fixture;

    /** Stands for any class on the class path that has a static initialiser. */
    static final class ForeignClass {
        static {
            HAS_RUN_FOREIGN_CODE.set(true);
        }
    }

    static final class ForeignObject implements Serializable {
        private void readObject(ObjectInputStream in) {
            HAS_RUN_FOREIGN_CODE.set(true);
        }
    }

    @BeforeEach
    void createFixture() {
        fixture = new ModelNodeFixture(directory);
    }

    @ParameterizedTest
    @EnumSource(CNN2DFormat.class)
    void colorChainGetsBgrAndItsNormalizer(CNN2DFormat format) throws IOException {
        MultiLayerNetwork network = createChain(InputType.convolutional(SIZE, SIZE, 3, format), DataType.FLOAT);
        DataNormalization normalizer = new ImagePreProcessingScaler(-1, 1);
        save(network, normalizer);
        INDArray rgb = createPixels(3, SIZE);
        INDArray bgr =
                Nd4j.stack(1, rgb.slice(2, 1), rgb.slice(1, 1), rgb.slice(0, 1)).reshape(rgb.shape());
        INDArray input = format == CNN2DFormat.NHWC ? bgr.permute(0, 2, 3, 1).dup('c') : bgr;
        normalizer.transform(input);

        Artifact model = readModel("input_size", "12");

        assertThat(fixture.host.warnings).singleElement().asString().contains("BGR", "channel_order");
        assertLayersMatch(model, network, input);
        float[] pooled = getVectors(extract(model, Map.of("layers", "layer0", "pool", 1)))
                .getFirst();
        INDArray maps = network.feedForward(input).get(1);
        assertClose("pooled", pooled, format == CNN2DFormat.NHWC ? maps.mean(1, 2) : maps.mean(2, 3));
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT", "DOUBLE"})
    void flattenedGreyInputNeedsOnlyItsScale(DataType dataType) throws IOException {
        MultiLayerNetwork network = createChain(InputType.convolutionalFlat(SIZE, SIZE, 1), dataType);
        save(network, null);

        assertThatThrownBy(this::readModel)
                .hasMessageContainingAll("no normaliser", "deviations=1 ")
                .hasMessageNotContaining("input_size");
        assertLayersMatch(
                readModel("deviations", "1"),
                network,
                createPixels(1, SIZE).reshape(1, -1).div(255).castTo(dataType));
    }

    @ParameterizedTest
    @CsvSource({"true,true,255", "true,false,1", "false,true,1", "false,false,255"})
    void fittedNormalizerIsAppliedPerChannelOrPerPixel(boolean isFlat, boolean isStandardizer, int maxPixel)
            throws IOException {
        MultiLayerNetwork network = createNetwork(new NeuralNetConfiguration.Builder()
                .list()
                .layer(new DenseLayer.Builder()
                        .nOut(5)
                        .activation(Activation.TANH)
                        .build())
                .layer(new OutputLayer.Builder()
                        .nOut(3)
                        .activation(Activation.SOFTMAX)
                        .build())
                .setInputType(
                        isFlat ? InputType.feedForward(3 * SIZE * SIZE) : InputType.convolutional(SIZE, SIZE, 3)));
        long[] shape = isFlat ? new long[] {-1, 3 * SIZE * SIZE} : new long[] {-1, 3, SIZE, SIZE};
        INDArray features = Nd4j.rand(20, 3, SIZE, SIZE)
                .mul(Nd4j.createFromArray(1f, 0.8f, 0.6f).reshape(1, 3, 1, 1));
        DataNormalization normalizer = isStandardizer ? new NormalizerStandardize() : new NormalizerMinMaxScaler(-1, 2);
        normalizer.fit(new DataSet(features.mul(maxPixel).reshape(shape), Nd4j.zeros(20, 3)));
        save(network, normalizer);
        INDArray input = createPixels(3, SIZE).mul(maxPixel / 255.0).reshape(shape);
        normalizer.transform(input);

        assertLayersMatch(readModel("channel_order", "rgb"), network, input);
        assertThatThrownBy(() -> readModel("deviations", "1,1,1")).hasMessageContaining("holds its normaliser");
    }

    @Test
    void graphGivesPreActivationsAndSurvivesModelWriter() throws IOException {
        ComputationGraph graph = new ComputationGraph(new NeuralNetConfiguration.Builder()
                .convolutionMode(ConvolutionMode.Same)
                .activation(Activation.IDENTITY)
                .graphBuilder()
                .addInputs("in.0")
                .addLayer(
                        "block.conv",
                        new FrozenLayer(
                                new ConvolutionLayer.Builder(3, 3).nOut(3).build()),
                        "in.0")
                .addLayer("norm", new BatchNormalization(), "block.conv")
                .addLayer("relu", new ActivationLayer(Activation.RELU), "norm")
                .addVertex("sum", new ElementWiseVertex(ElementWiseVertex.Op.Add), "relu", "in.0")
                .addLayer(
                        "separable",
                        new SeparableConvolution2D.Builder(3, 3).nOut(2).build(),
                        "sum")
                .addVertex("merge", new MergeVertex(), "separable", "sum")
                .addLayer("pool", new GlobalPoolingLayer(), "merge")
                .addLayer(
                        "out",
                        new OutputLayer.Builder()
                                .nOut(3)
                                .activation(Activation.SOFTMAX)
                                .build(),
                        "pool")
                .setOutputs("out")
                .setInputTypes(InputType.convolutional(SIZE, SIZE, 3))
                .build());
        graph.init();
        save(graph, new ImagePreProcessingScaler());
        INDArray expected = graph.outputSingle(createPixels(3, SIZE).div(255));
        assertThatThrownBy(this::readModel).hasMessageContaining("does not record its input size");

        fixture.writeModel(readModel("input_size", "12", "channel_order", "rgb"), "model.zip");
        Artifact model = fixture.readModel(Map.of("model", "saved/model.zip"));
        assertThat(fixture.host.warnings).isEmpty();

        Table defaults = extract(model, Map.of());
        assertThat(TestHost.readColumn(defaults, "layer")).containsExactly("relu", "pool", "out");
        assertClose("out", getVectors(defaults).getLast(), expected);
        List<float[]> pair = getVectors(extract(model, Map.of("layers", "norm,relu")));
        assertThat(Nd4j.create(pair.getFirst()).minNumber().floatValue()).isNegative();
        assertClose("relu", pair.getLast(), Nd4j.nn().relu(Nd4j.create(pair.getFirst()), 0));
        assertThatThrownBy(() -> extract(model, Map.of("backend", "onednn"))).hasMessageContaining("dl4j");
    }

    @Test
    void inputSizeMustFitDenseLayers() throws IOException {
        MultiLayerNetwork network = createChain(InputType.convolutional(8, SIZE, 1), DataType.FLOAT);
        save(network, new ImagePreProcessingScaler());

        assertThatThrownBy(this::readModel)
                .hasMessageContainingAll("input_size", "(12 to 13)", "input_height", "(8 to 9)");
        assertThatThrownBy(() -> readModel("input_size", "12")).hasMessageContaining("cannot be 12 x 12");
        assertLayersMatch(
                readModel("input_size", "12", "input_height", "8"),
                network,
                createPixels(1, 8).div(255));
    }

    @Test
    void legacyTypeNamesResolveOnlyToBuiltInClasses() throws IOException {
        MultiLayerNetwork network = createNetwork(new NeuralNetConfiguration.Builder()
                .list()
                .layer(new DenseLayer.Builder()
                        .nIn(SIZE * SIZE)
                        .nOut(2)
                        .activation(Activation.TANH)
                        .build()));
        save(network, new ImagePreProcessingScaler());
        String legacyJson = """
                {"backprop": true, "pretrain": false, "inputPreProcessors": {}, "confs": [{
                  "optimizationAlgo": "STOCHASTIC_GRADIENT_DESCENT", "variables": ["W", "b"],
                  "layer": {"%s": {"layerName": "layer0", "nin": 144, "nout": 2, "activationFn": {"TanH": {}},
                    "weightInit": "XAVIER", "updater": "SGD", "learningRate": 0.1, "rho": "NaN", "dropOut": 0.0}}}]}
                """;

        editConfiguration(_ -> legacyJson.formatted("dense"));
        assertLayersMatch(
                readModel(), network, createPixels(1, SIZE).reshape(1, -1).div(255));

        editConfiguration(_ -> legacyJson.formatted(ForeignClass.class.getName()));
        assertThatThrownBy(this::readModel)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Could not resolve subtype");
        assertThat(HAS_RUN_FOREIGN_CODE).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"activationFn\": {\"@class\": \"%s\"}",
                "\"activationFn\": [\"%s\", {}]",
                "\"activationFn\": {\"@class\": \"org.nd4j.linalg.activations.impl.ActivationReLU<%s>\"}",
                "\"weightInitFn\": {\"@class\": \"org.deeplearning4j.nn.weights.WeightInitDistribution\", \"distribution\": {\"type\": \"%s\"}}"
            })
    void foreignClassIsRejectedWithoutLoadingIt(String field) throws IOException {
        save(createChain(InputType.convolutionalFlat(SIZE, SIZE, 1), DataType.FLOAT), new ImagePreProcessingScaler());
        // As a layer's last field, it replaces the original of the same key.
        String lastField = "\"weightNoise\" : null";
        editConfiguration(
                json -> json.replace(lastField, lastField + "," + field.formatted(ForeignClass.class.getName())));

        assertThatThrownBy(this::readModel).hasMessageContainingAll("names the class", "ForeignClass");
        assertThat(HAS_RUN_FOREIGN_CODE).isFalse();
    }

    @Test
    void serializedObjectsAndCustomNormalizersAreNeverLoaded() throws IOException {
        save(createChain(InputType.convolutionalFlat(SIZE, SIZE, 1), DataType.FLOAT), null);
        ByteArrayOutputStream object = new ByteArrayOutputStream();
        new ObjectOutputStream(object).writeObject(new ForeignObject());
        ByteArrayOutputStream custom = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(custom);
        out.writeUTF("NORMALIZER");
        out.writeInt(1);
        out.writeUTF("CUSTOM");
        out.writeUTF(ForeignClass.class.getName());
        writeEntry("preprocessor.bin", object.toByteArray());

        for (ByteArrayOutputStream normalizer : List.of(object, custom)) {
            writeEntry("normalizer.bin", normalizer.toByteArray());
            assertThatThrownBy(this::readModel).hasMessageContaining("no normaliser that Ventral can read");
            assertThat(getVectors(extract(readModel("deviations", "1"), Map.of()))
                            .getLast())
                    .hasSize(3);
        }
        assertThat(HAS_RUN_FOREIGN_CODE).isFalse();
    }

    @Test
    void corruptEntriesAreReported() throws IOException {
        save(createChain(InputType.convolutionalFlat(SIZE, SIZE, 1), DataType.FLOAT), new ImagePreProcessingScaler());

        editConfiguration(json -> json.replace("\"nout\" : 3", "\"nout\" : 4"));
        assertThatThrownBy(this::readModel).hasMessageContaining("parameters, but the file holds");
        writeEntry("coefficients.bin", new byte[] {0, 9, 1});
        assertThatThrownBy(this::readModel)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(FILE + " cannot be read");
    }

    private static MultiLayerNetwork createChain(InputType inputType, DataType dataType) {
        CNN2DFormat format =
                inputType instanceof InputType.InputTypeConvolutional type ? type.getFormat() : CNN2DFormat.NCHW;
        return createNetwork(new NeuralNetConfiguration.Builder()
                .dataType(dataType)
                .updater(new Adam())
                .l2(1e-4)
                .weightInit(new NormalDistribution(0, 0.2))
                .constrainWeights(new MaxNormConstraint(9, 1))
                .activation(Activation.RELU)
                .list()
                .layer(new ConvolutionLayer.Builder(3, 3)
                        .nOut(4)
                        .dataFormat(format)
                        .build())
                .layer(new LocalResponseNormalization.Builder()
                        .dataFormat(format)
                        .build())
                .layer(new SubsamplingLayer.Builder(2, 2)
                        .stride(2, 2)
                        .dataFormat(format)
                        .build())
                .layer(new DenseLayer.Builder().name("fc").nOut(16).build())
                .layer(new DropoutLayer(0.5))
                .layer(new OutputLayer.Builder()
                        .nOut(3)
                        .activation(Activation.SOFTMAX)
                        .build())
                .setInputType(inputType));
    }

    private static MultiLayerNetwork createNetwork(NeuralNetConfiguration.ListBuilder builder) {
        builder.getLayerwise().forEach((_, layer) -> layer.seed(1));
        MultiLayerNetwork network = new MultiLayerNetwork(builder.build());
        network.init();
        return network;
    }

    /** RGB or luma from 0 to 255, channels first. */
    private static INDArray createPixels(int channelCount, int height) {
        return Nd4j.create(Preprocessing.createByteRange(SIZE, height, channelCount)
                        .apply(IMAGE, false))
                .reshape(1, channelCount, height, SIZE);
    }

    private void assertLayersMatch(Artifact model, MultiLayerNetwork network, INDArray input) {
        List<String> names = network.getLayerNames();
        List<INDArray> expected = network.feedForward(input, false);
        List<float[]> actual = getVectors(extract(model, Map.of("layers", String.join(",", names))));
        for (int i = 0; i < names.size(); i++) {
            assertClose(names.get(i), actual.get(i), expected.get(i + 1));
        }
    }

    private static void assertClose(String name, float[] actual, INDArray expected) {
        NetworkSamples.assertClose(name, actual, expected.dup('c').data().asFloat(), 2e-5);
    }

    private Table extract(Artifact model, Map<String, ?> settings) {
        return fixture.extractActivations(
                model, createImagesTable(List.<Object[]>of(new Object[] {"s", Picture.of(IMAGE), null})), settings);
    }

    private Artifact readModel(String... keysAndValues) {
        Map<String, String> settings = new HashMap<>(Map.of("model", FILE));
        for (int i = 0; i < keysAndValues.length; i += 2) {
            settings.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return fixture.readModel(settings);
    }

    private void save(Model network, DataNormalization normalizer) throws IOException {
        ModelSerializer.writeModel(network, directory.resolve(FILE).toFile(), true);
        // With current Commons IO, writeModel fails to flush after it has written a normaliser.
        if (normalizer != null) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            NormalizerSerializer.getDefault().write(normalizer, bytes);
            writeEntry("normalizer.bin", bytes.toByteArray());
        }
    }

    private void editConfiguration(UnaryOperator<String> edit) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(directory.resolve(FILE))) {
            Path entry = zip.getPath("configuration.json");
            Files.writeString(entry, edit.apply(Files.readString(entry, UTF_8)));
        }
    }

    private void writeEntry(String name, byte[] bytes) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(directory.resolve(FILE))) {
            Files.write(zip.getPath(name), bytes);
        }
    }
}
