package org.ventral.backend.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.NetworkSamples;
import org.ventral.model.Snapshot;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.backend.InferenceSession;

class OnnxFormatTest {
    private static final BackendSelector BACKENDS =
            new BackendSelector(List.of(new OnnxBackend()), BackendSelector.AUTO);
    private static final RgbImage IMAGE = NetworkSamples.createImages(1, 50, 1).get(0);
    private static final NetworkModel DUELING = new NetworkModel(
            new ModelDescription("agent", 1, Map.of()),
            NetworkSamples.SMALL,
            List.of(),
            List.of(Snapshot.of(3, NetworkSamples.createWeights(NetworkSamples.SMALL, 1))));

    @TempDir
    Path directory;

    private static float[][] computeActivations(Model model, List<String> layers, RgbImage image) throws IOException {
        float[][] values = new float[layers.size()][];
        try (InferenceSession session =
                model.getVersions().get(0).sessionFactory().openSession(BACKENDS, layers)) {
            session.run(1, index -> image, (index, layer, activation) -> values[layer] = activation.values());
        }
        return values;
    }

    private static ModelProto.Builder exportModel() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new OnnxFormat().write(DUELING, bytes);
        return ModelProto.parseFrom(bytes.toByteArray()).toBuilder();
    }

    private Model readModel(ModelProto.Builder model) throws IOException {
        return new OnnxFormat()
                .read(Files.write(directory.resolve("net.onnx"), model.build().toByteArray()));
    }

    private static void assertMatchesOriginal(Model model) throws IOException {
        assertThat(model.getDefaultLayerNames()).isEqualTo(DUELING.getLayerNames());
        float[][] expected = computeActivations(DUELING, DUELING.getLayerNames(), IMAGE);
        float[][] actual = computeActivations(model, DUELING.getLayerNames(), IMAGE);
        for (int layer = 0; layer < expected.length; layer++) {
            NetworkSamples.assertClose(DUELING.getLayerNames().get(layer), actual[layer], expected[layer], 2e-5);
        }
    }

    @Test
    void exportPreservesActivations() throws IOException {
        assertMatchesOriginal(readModel(exportModel()));
    }

    @Test
    void fixedBatchSizePreservesActivations() throws IOException {
        ModelProto.Builder model = exportModel();
        model.getGraphBuilder()
                .getInputBuilder(0)
                .getTypeBuilder()
                .getTensorTypeBuilder()
                .getShapeBuilder()
                .getDimBuilder(0)
                .setDimValue(4);
        assertMatchesOriginal(readModel(model));
    }

    /** Moves every initializer to {@code file}, which the model refers to as {@code location}. */
    private ModelProto.Builder exportWithExternalData(String location, Path file) throws IOException {
        ModelProto.Builder model = exportModel();
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        for (TensorProto.Builder tensor : model.getGraphBuilder().getInitializerBuilderList()) {
            tensor.addExternalDataBuilder().setKey("location").setValue(location);
            tensor.addExternalDataBuilder().setKey("offset").setValue(Integer.toString(data.size()));
            tensor.addExternalDataBuilder()
                    .setKey("length")
                    .setValue(Integer.toString(tensor.getRawData().size()));
            tensor.getRawData().writeTo(data);
            tensor.clearRawData().setDataLocation(TensorProto.DataLocation.EXTERNAL);
        }
        Files.write(file, data.toByteArray());
        return model;
    }

    @Test
    void inlinesExternalData() throws IOException {
        Path data = directory.resolve("net.onnx.data");
        ModelProto.Builder split = exportWithExternalData("net.onnx.data", data);
        Model model = readModel(split);
        Files.write(data, new byte[10]);
        assertThatThrownBy(() -> readModel(split)).hasMessageContaining("net.onnx.data is truncated");
        Files.delete(data);
        assertThatThrownBy(() -> readModel(split)).hasMessageContaining("Copy both files");
        assertMatchesOriginal(model);
    }

    @Test
    void preservesZeroAttributesAndUnknownFields() throws IOException {
        ModelProto.Builder model = createIdentityModel(TensorProto.DataType.FLOAT, 1, 3, 8, 8);
        model.getGraphBuilder()
                .getNodeBuilder(0)
                .setOpType("Softmax")
                .setUnknownFields(UnknownFieldSet.newBuilder()
                        .addField(
                                1000,
                                UnknownFieldSet.Field.newBuilder().addVarint(7).build())
                        .build())
                .addAttributeBuilder()
                .setName("axis")
                .setType(AttributeType.INT)
                .setI(0);
        OnnxModel imported = (OnnxModel) readModel(model);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        imported.writeBytes(bytes);

        assertThat(bytes.toByteArray()).isEqualTo(model.build().toByteArray()).hasSize(imported.getByteCount());
        // The softmax over axis 0, which has size 1.
        assertThat(computeActivations(imported, List.of("y"), IMAGE)[0]).containsOnly(1);
    }

    @Test
    void parsingAndSerializingDoNotCopyWeightsOnTheHeap() throws IOException {
        int byteCount = 32 << 20;
        ModelProto.Builder model = createIdentityModel(TensorProto.DataType.FLOAT, 1, 3, 8, 8);
        model.getGraphBuilder()
                .addInitializerBuilder()
                .setName("w")
                .setRawData(ByteString.copyFrom(new byte[byteCount]));
        byte[] bytes = model.build().toByteArray();
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long startBytes = threads.getCurrentThreadAllocatedBytes();

        OnnxGraph graph = OnnxGraph.of(bytes);
        graph.writeTo(OutputStream.nullOutputStream());
        assertThat(graph.serializeWithOutputs(List.of("y")).remaining()).isEqualTo(bytes.length);

        assertThat(threads.getCurrentThreadAllocatedBytes() - startBytes).isLessThan(byteCount / 2);
    }

    @Test
    void rejectsExternalDataInAnotherDirectory() throws IOException {
        Path data = Files.createDirectory(directory.resolve("other")).resolve("net.data");
        assertThatThrownBy(() -> readModel(exportWithExternalData("other/net.data", data)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("in the same directory");
    }

    @Test
    void channelsLastUint8InputReceivesRawPixels() throws IOException {
        ModelProto.Builder model = createIdentityModel(TensorProto.DataType.UINT8, 1, 2, 2, 3);
        model.getGraphBuilder()
                .getNodeBuilder(0)
                .setOpType("Cast")
                .addAttributeBuilder()
                .setName("to")
                .setType(AttributeType.INT)
                .setI(TensorProto.DataType.FLOAT_VALUE);
        byte[] rgb = {0, 1, 2, 3, 4, 5, 127, -128, -127, -3, -2, -1};
        assertThat(computeActivations(readModel(model), List.of("y"), new RgbImage(2, 2, rgb))[0])
                .containsExactly(0, 1, 2, 3, 4, 5, 127, 128, 129, 253, 254, 255);
    }

    @Test
    void dynamicInputSizeDefaultsToImageNetPreprocessing() throws IOException {
        float[] input = computeActivations(
                readModel(createIdentityModel(TensorProto.DataType.FLOAT, 1, 3, -1, -1)),
                List.of("y"),
                RgbImage.createBlack(5, 5))[0];
        assertThat(input)
                .hasSize(3 * 224 * 224)
                .startsWith((float) (-0.485 / 0.229))
                .endsWith((float) (-0.406 / 0.225));
    }

    @Test
    void errorNamesCauseForInvalidModel() throws IOException {
        assertThatThrownBy(() -> readModel(createIdentityModel(TensorProto.DataType.FLOAT, 1, 784)))
                .hasMessageContaining("[1, 784]");
        assertThatThrownBy(() -> readModel(createIdentityModel(TensorProto.DataType.INT64, 1, 3, 8, 8)))
                .hasMessageContaining("float32");
        ModelProto.Builder unknown = createIdentityModel(TensorProto.DataType.FLOAT, 1, 3, 8, 8);
        unknown.getGraphBuilder().getNodeBuilder(0).setOpType("Telepathy");
        assertThatThrownBy(() -> computeActivations(readModel(unknown), List.of("y"), IMAGE))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Telepathy");
        byte[] bytes = exportModel().clearMetadataProps().build().toByteArray();
        for (int length = 0; length < bytes.length; length += 1999) {
            Path truncatedFile = Files.write(directory.resolve("cut.onnx"), Arrays.copyOf(bytes, length));
            assertThatThrownBy(() -> new OnnxFormat().read(truncatedFile))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("cut.onnx");
        }
    }

    /** y = Identity(x), where a size of -1 is dynamic. */
    private static ModelProto.Builder createIdentityModel(TensorProto.DataType type, int... shape) {
        ModelProto.Builder model = ModelProto.newBuilder().setIrVersion(7);
        model.addOpsetImportBuilder().setVersion(13);
        GraphProto.Builder graph = model.getGraphBuilder().setName("single");
        TypeProto.Tensor.Builder input =
                graph.addInputBuilder().setName("x").getTypeBuilder().getTensorTypeBuilder();
        input.setElemType(type.getNumber());
        for (int size : shape) {
            input.getShapeBuilder().addDimBuilder().setDimValue(size);
        }
        graph.addNodeBuilder().setOpType("Identity").addInput("x").addOutput("y");
        graph.addOutputBuilder().setName("y");
        return model;
    }
}
