package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.ventral.core.RgbImage;
import org.ventral.model.Model;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.backend.LayerOutput;

/** Builds a chain of ONNX operators. The input is named {@code t0}, and the output of the nth operator {@code tn}. */
final class TestGraph {
    private static final BackendSelector BACKENDS =
            new BackendSelector(List.of(new OnnxBackend()), BackendSelector.AUTO);
    private final ModelProto.Builder model = ModelProto.newBuilder().setIrVersion(8);
    private final GraphProto.Builder graph = model.getGraphBuilder().setName("test");

    TestGraph(long... inputShape) {
        model.addOpsetImportBuilder().setVersion(17);
        TypeProto.Tensor.Builder input =
                graph.addInputBuilder().setName("t0").getTypeBuilder().getTensorTypeBuilder();
        input.setElemType(TensorProto.DataType.FLOAT_VALUE);
        for (long size : inputShape) {
            input.getShapeBuilder().addDimBuilder().setDimValue(size);
        }
    }

    static LayerOutput computeActivation(Model model, String layer, RgbImage image) throws IOException {
        LayerOutput[] result = new LayerOutput[1];
        try (InferenceSession session =
                model.getVersions().getFirst().sessionFactory().openSession(BACKENDS, List.of(layer))) {
            session.run(1, _ -> image, (_, _, activation) -> result[0] = activation);
        }
        return result[0];
    }

    TestGraph setVersions(int irVersion, int opset) {
        model.setIrVersion(irVersion).getOpsetImportBuilder(0).setVersion(opset);
        return this;
    }

    String getOutputName() {
        return "t" + graph.getNodeCount();
    }

    TestGraph addNode(String operator) {
        String input = getOutputName();
        graph.addNodeBuilder().setOpType(operator).addInput(input).addOutput(getOutputName());
        return this;
    }

    TestGraph addTranspose(long... permutation) {
        addNode("Transpose")
                .getLastNode()
                .addAttributeBuilder()
                .setName("perm")
                .setType(AttributeType.INTS)
                .addAllInts(LongStream.of(permutation).boxed().toList());
        return this;
    }

    TestGraph addReshape(long... shape) {
        addNode("Reshape")
                .addConstant(TensorProto.DataType.INT64, shape.length)
                .addAllInt64Data(LongStream.of(shape).boxed().toList());
        return this;
    }

    /** Gives the last node a constant input of {@code shape}, filled by repeating {@code values}. */
    TestGraph addFloats(long[] shape, double... values) {
        TensorProto.Builder tensor = addConstant(TensorProto.DataType.FLOAT, shape);
        for (int i = 0; i < LongStream.of(shape).reduce(1, Math::multiplyExact); i++) {
            tensor.addFloatData((float) values[i % values.length]);
        }
        return this;
    }

    TensorProto.Builder addConstant(TensorProto.DataType type, long... shape) {
        String name = "c" + graph.getInitializerCount();
        getLastNode().addInput(name);
        return graph.addInitializerBuilder()
                .setName(name)
                .setDataType(type.getNumber())
                .addAllDims(LongStream.of(shape).boxed().toList());
    }

    NodeProto.Builder getLastNode() {
        return graph.getNodeBuilder(graph.getNodeCount() - 1);
    }

    OnnxModel read(Path directory) throws IOException {
        graph.clearOutput().addOutputBuilder().setName(getOutputName());
        return new OnnxFormat()
                .read(Files.write(directory.resolve("test.onnx"), model.build().toByteArray()));
    }
}
