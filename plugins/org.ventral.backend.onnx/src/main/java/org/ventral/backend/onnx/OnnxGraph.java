package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ventral.core.InputException;

/** A parsed ONNX model without external data. Fields that the generated classes do not know are preserved. */
public final class OnnxGraph {
    /** Protocol Buffers' limit. */
    public static final long MAX_BYTE_COUNT = Integer.MAX_VALUE - 1024;

    private static final Set<String> SHAPE_OPERATORS = Set.of("Shape", "Size");

    /**
     * ONNX Runtime 1.32 loads opsets up to 28. Opset 29 only adds operators, attributes and input types, which it rejects
     * by name, so a graph without them means the same in both.
     */
    private static final int MAX_RUNTIME_OPSET = 28;

    private static final int MAX_COMPATIBLE_OPSET = 29;

    private final ModelProto model;

    /** Rejects external data, because ONNX Runtime would read the files that it names. */
    OnnxGraph(ModelProto model) {
        if (ExternalData.isUsedBy(model)) {
            throw new InputException(
                    "The ONNX model has external data outside its initializers. Export it as a single file.");
        }
        this.model = model;
    }

    /** Reads {@code file}, and inlines its external data. */
    public static OnnxGraph read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTE_COUNT) {
            throw new InputException(file.getFileName() + " exceeds 2 GB, the maximum size of an ONNX file.");
        }
        try {
            return new OnnxGraph(ExternalData.inlineWeights(parseModel(Files.readAllBytes(file)), file));
        } catch (InvalidProtocolBufferException e) {
            throw new InputException(
                    file.getFileName() + " is not an ONNX model, or it is truncated. Export or copy it again.", e);
        }
    }

    /** The inverse of {@link #writeTo}. Takes ownership of {@code bytes}. */
    public static OnnxGraph of(byte[] bytes) throws IOException {
        return new OnnxGraph(parseModel(bytes));
    }

    /** With aliasing, the weights are views of {@code bytes} instead of copies. */
    private static ModelProto parseModel(byte[] bytes) throws IOException {
        CodedInputStream in = UnsafeByteOperations.unsafeWrap(bytes).newCodedInput();
        in.enableAliasing(true);
        ModelProto model = ModelProto.parseFrom(in);
        if (model.getGraph().getNodeCount() == 0 || model.getOpsetImportCount() == 0) {
            throw new InvalidProtocolBufferException("the model has no nodes or no opset_import");
        }
        return model;
    }

    public void writeTo(OutputStream out) throws IOException {
        model.writeTo(out);
    }

    public int getByteCount() {
        return model.getSerializedSize();
    }

    public Optional<String> findMetadata(String key) {
        return model.getMetadataPropsList().stream()
                .filter(entry -> entry.getKey().equals(key))
                .map(StringStringEntryProto::getValue)
                .findFirst();
    }

    public OnnxInput getInput() {
        // Older files list their initializers among the inputs.
        Set<String> weights = model.getGraph().getInitializerList().stream()
                .map(TensorProto::getName)
                .collect(Collectors.toSet());
        List<ValueInfoProto> inputs = model.getGraph().getInputList().stream()
                .filter(input -> !weights.contains(input.getName()))
                .toList();
        if (inputs.size() != 1) {
            throw new InputException("The ONNX model has " + inputs.size() + " inputs, "
                    + inputs.stream().map(ValueInfoProto::getName).limit(5).toList()
                    + ". Export the part that takes only an image.");
        }
        return OnnxInput.of(inputs.get(0), model.getProducerName().equals(OnnxExport.PRODUCER_NAME));
    }

    /** Returns a copy whose metadata maps {@code key} to {@code value}. It shares the weights. */
    OnnxGraph withMetadata(String key, String value) {
        ModelProto.Builder copy = model.toBuilder().clearMetadataProps();
        model.getMetadataPropsList().stream()
                .filter(entry -> !entry.getKey().equals(key))
                .forEach(copy::addMetadataProps);
        copy.addMetadataPropsBuilder().setKey(key).setValue(value);
        return new OnnxGraph(copy.build());
    }

    /** Serializes the model to a direct buffer, in float32, with dropout disabled and with {@code layers} among its outputs. */
    ByteBuffer serializeWithOutputs(List<String> layers) throws IOException {
        Set<String> outputs = getOutputNames();
        GraphProto.Builder graph = model.getGraph().toBuilder();
        InferenceMode.disableDropout(graph);
        HalfPrecision.convertGraph(graph);
        layers.stream()
                .distinct()
                .filter(layer -> !outputs.contains(layer))
                .forEach(layer -> graph.addOutputBuilder().setName(layer));
        ModelProto.Builder builder = model.toBuilder().setGraph(graph);
        builder.getOpsetImportBuilderList().stream()
                .filter(opset -> opset.getDomain().matches("|ai\\.onnx") && opset.getVersion() == MAX_COMPATIBLE_OPSET)
                .forEach(opset -> opset.setVersion(MAX_RUNTIME_OPSET));
        ModelProto edited = builder.build();
        if (edited.getSerializedSize() < 0) {
            throw new InputException("The ONNX model's weights exceed 2 GB in float32. Use a smaller model.");
        }
        ByteBuffer buffer = ByteBuffer.allocateDirect(edited.getSerializedSize());
        CodedOutputStream out = CodedOutputStream.newInstance(buffer);
        edited.writeTo(out);
        out.flush();
        return buffer.flip();
    }

    /** The input, and every tensor that depends on its pixels. */
    Set<String> getImageTensors() {
        Set<String> tensors = new HashSet<>(Set.of(getInput().name()));
        findImageNodes().forEach(node -> tensors.addAll(node.getOutputList()));
        tensors.remove("");
        return tensors;
    }

    /** The nodes that are needed to compute {@code tensors}, topologically sorted. */
    List<NodeProto> findAncestors(List<String> tensors) {
        Set<String> required = new HashSet<>(tensors);
        List<NodeProto> ancestors = new ArrayList<>();
        for (int i = model.getGraph().getNodeCount() - 1; i >= 0; i--) {
            NodeProto node = model.getGraph().getNode(i);
            if (node.getOutputList().stream().anyMatch(required::contains)) {
                ancestors.add(node);
                streamInputs(node).forEach(required::add);
            }
        }
        Collections.reverse(ancestors);
        return ancestors;
    }

    /** The part of the model that computes {@code tensor}, without the other weights. */
    OnnxGraph extractSubgraph(String tensor) {
        List<NodeProto> ancestors = findAncestors(List.of(tensor));
        Set<String> required =
                ancestors.stream().flatMap(OnnxGraph::streamInputs).collect(Collectors.toSet());
        GraphProto.Builder subgraph =
                GraphProto.newBuilder().setName("subgraph").addAllNode(ancestors);
        model.getGraph().getInputList().stream()
                .filter(input -> required.contains(input.getName()))
                .forEach(subgraph::addInput);
        model.getGraph().getInitializerList().stream()
                .filter(weights -> required.contains(weights.getName()))
                .forEach(subgraph::addInitializer);
        return new OnnxGraph(model.toBuilder().setGraph(subgraph).build());
    }

    /** Includes the tensors that the node's subgraphs read. */
    static Stream<String> streamInputs(NodeProto node) {
        Stream<String> nested = node.getAttributeList().stream()
                .flatMap(attribute -> attribute.getG().getNodeList().stream())
                .flatMap(OnnxGraph::streamInputs);
        return Stream.concat(node.getInputList().stream(), nested).filter(name -> !name.isEmpty());
    }

    Set<String> getOutputNames() {
        return model.getGraph().getOutputList().stream()
                .map(ValueInfoProto::getName)
                .collect(Collectors.toSet());
    }

    List<NodeProto> findImageNodes() {
        Set<String> imageTensors = new HashSet<>(Set.of(getInput().name()));
        List<NodeProto> nodes = new ArrayList<>();
        for (NodeProto node : model.getGraph().getNodeList()) {
            boolean dependsOnImage = streamInputs(node).anyMatch(imageTensors::contains);
            if (dependsOnImage && node.getOutputCount() > 0 && !SHAPE_OPERATORS.contains(node.getOpType())) {
                node.getOutputList().stream().filter(name -> !name.isEmpty()).forEach(imageTensors::add);
                if (!node.getOutput(0).isEmpty()) {
                    nodes.add(node);
                }
            }
        }
        return nodes;
    }
}
