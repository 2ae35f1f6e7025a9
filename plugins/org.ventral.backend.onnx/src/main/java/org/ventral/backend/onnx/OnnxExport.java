package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.ventral.core.VentralVersion;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Shape;
import org.ventral.model.spec.Weights;

/** A network as an ONNX model. Its input {@code image} is the preprocessed image, channels first; layers keep their names. */
public final class OnnxExport {
    static final String PRODUCER_NAME = "Ventral";

    /** The IR versions that {@link OnnxWriter#MIN_OPSET} and {@link OnnxWriter#MAX_OPSET} were released with. */
    private static final int MIN_IR_VERSION = 7;

    private static final int MAX_IR_VERSION = 11;

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("network");
    private final Weights weights;
    private int opset = OnnxWriter.MIN_OPSET;
    private int flattenCount;

    OnnxExport(Weights weights) {
        this.weights = weights;
    }

    public static void write(Weights weights, Map<String, String> metadata, OutputStream out) throws IOException {
        ModelProto.Builder model = new OnnxExport(weights)
                .buildModel(List.of(weights.spec().getOutputLayer().name())).toBuilder();
        metadata.forEach(
                (key, value) -> model.addMetadataPropsBuilder().setKey(key).setValue(value));
        model.build().writeTo(out);
    }

    /** Omits the layers that {@code outputNames} do not depend on. Call it once. */
    ModelProto buildModel(List<String> outputNames) {
        declareTensor(graph.addInputBuilder(), ModelSpec.INPUT);
        findRequiredLayers(outputNames).forEach(this::addLayer);
        outputNames.stream().distinct().forEach(name -> declareTensor(graph.addOutputBuilder(), name));
        ModelProto.Builder model = ModelProto.newBuilder()
                .setIrVersion(opset == OnnxWriter.MIN_OPSET ? MIN_IR_VERSION : MAX_IR_VERSION)
                .setProducerName(PRODUCER_NAME)
                .setProducerVersion(VentralVersion.CURRENT)
                .setGraph(graph);
        model.addOpsetImportBuilder().setVersion(opset);
        return model.build();
    }

    private Deque<Layer> findRequiredLayers(List<String> outputNames) {
        List<Layer> layers = weights.spec().getLayers();
        Set<String> requiredNames = new HashSet<>(outputNames);
        Deque<Layer> required = new ArrayDeque<>();
        for (int i = layers.size() - 1; i >= 0; i--) {
            if (requiredNames.contains(layers.get(i).name())) {
                required.addFirst(layers.get(i));
                requiredNames.addAll(layers.get(i).inputs());
            }
        }
        return required;
    }

    private void addLayer(Layer layer) {
        List<Shape> shapes = weights.spec().getInputShapes(layer);
        List<String> inputs = layer.inputs();
        if (layer.operation().flattensInput() && shapes.get(0).layout() != Shape.Layout.VECTOR) {
            String flattened = "features" + (++flattenCount == 1 ? "" : flattenCount);
            addGraphNode("Flatten", flattened, inputs);
            inputs = List.of(flattened);
        }
        layer.operation().writeOnnx(new LayerWriter(layer, inputs), shapes);
        graph.getNodeBuilder(graph.getNodeCount() - 1).setName(layer.name()).setOutput(0, layer.name());
    }

    /** Names a layer's inner tensors {@code LAYER/INDEX}. */
    private final class LayerWriter implements OnnxWriter {
        private final Layer layer;
        private final List<String> inputs;
        private int tensorCount;

        LayerWriter(Layer layer, List<String> inputs) {
            this.layer = layer;
            this.inputs = inputs;
        }

        @Override
        public List<String> getInputs() {
            return inputs;
        }

        @Override
        public String addParameter(String name) {
            ModelSpec.Parameter parameter =
                    weights.spec().findParameter(layer, name).orElseThrow();
            return addInitializer(
                    layer.name() + "." + name,
                    weights.get(layer, name),
                    parameter.spec().dimensions());
        }

        @Override
        public String addScalar(float value) {
            return addInitializer(createName(), new float[] {value}, List.of());
        }

        @Override
        public String addIntegers(long... values) {
            TensorProto.Builder tensor = graph.addInitializerBuilder()
                    .setName(createName())
                    .setDataType(TensorProto.DataType.INT64_VALUE)
                    .addDims(values.length);
            Arrays.stream(values).forEach(tensor::addInt64Data);
            return tensor.getName();
        }

        @Override
        public String addNode(String type, Map<String, ?> attributes, List<String> operands) {
            NodeProto.Builder node = addGraphNode(type, createName(), operands);
            new TreeMap<>(attributes)
                    .forEach(
                            (name, value) -> setValue(node.addAttributeBuilder().setName(name), value));
            return node.getName();
        }

        @Override
        public void requireOpset(int requiredOpset) {
            opset = Math.max(opset, requiredOpset);
        }

        private String createName() {
            return layer.name() + "/" + tensorCount++;
        }
    }

    private NodeProto.Builder addGraphNode(String type, String name, List<String> inputs) {
        return graph.addNodeBuilder()
                .setOpType(type)
                .setName(name)
                .addAllInput(inputs)
                .addOutput(name);
    }

    private static void setValue(AttributeProto.Builder attribute, Object value) {
        if (value instanceof List<?> values) {
            attribute.setType(AttributeType.INTS);
            values.forEach(element -> attribute.addInts((Integer) element));
        } else if (value instanceof Float number) {
            attribute.setType(AttributeType.FLOAT).setF(number);
        } else if (value instanceof String text) {
            attribute.setType(AttributeType.STRING).setS(ByteString.copyFromUtf8(text));
        } else {
            attribute.setType(AttributeType.INT).setI((Integer) value);
        }
    }

    private String addInitializer(String name, float[] values, List<Integer> shape) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        TensorProto.Builder tensor = graph.addInitializerBuilder()
                .setName(name)
                .setDataType(TensorProto.DataType.FLOAT_VALUE)
                .setRawData(UnsafeByteOperations.unsafeWrap(bytes.array()));
        for (int size : shape) {
            tensor.addDims(size);
        }
        return name;
    }

    /** Declares a layer's tensor, with a batch axis of any length before its others. */
    private void declareTensor(ValueInfoProto.Builder value, String layerName) {
        TypeProto.Tensor.Builder type =
                value.setName(layerName).getTypeBuilder().getTensorTypeBuilder();
        TensorShapeProto.Builder shape =
                type.setElemType(TensorProto.DataType.FLOAT_VALUE).getShapeBuilder();
        shape.addDimBuilder().setDimParam("batch");
        for (int size : weights.spec().getShape(layerName).getDimensions()) {
            shape.addDimBuilder().setDimValue(size);
        }
    }
}
