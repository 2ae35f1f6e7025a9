package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnxruntime.platform.Fp16Conversions;
import com.google.protobuf.UnsafeByteOperations;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Converts a float16 or bfloat16 graph to float32. Otherwise ONNX Runtime would round at each tensor that is read, so
 * a layer's values would depend on which other layers are read.
 */
final class HalfPrecision {
    private static final int FLOAT = TensorProto.DataType.FLOAT_VALUE;
    private static final Set<String> TYPE_ATTRIBUTES = Set.of("to", "dtype");

    private HalfPrecision() {}

    static boolean isHalf(long type) {
        return type == TensorProto.DataType.FLOAT16_VALUE || type == TensorProto.DataType.BFLOAT16_VALUE;
    }

    static void convertGraph(GraphProto.Builder graph) {
        graph.getInitializerBuilderList().forEach(HalfPrecision::convertTensor);
        Stream.of(graph.getInputBuilderList(), graph.getOutputBuilderList(), graph.getValueInfoBuilderList())
                .flatMap(List::stream)
                .filter(value -> isHalf(value.getType().getTensorType().getElemType()))
                .forEach(value -> value.getTypeBuilder().getTensorTypeBuilder().setElemType(FLOAT));
        for (NodeProto.Builder node : graph.getNodeBuilderList()) {
            for (AttributeProto.Builder attribute : node.getAttributeBuilderList()) {
                if (attribute.hasT()) {
                    convertTensor(attribute.getTBuilder());
                } else if (attribute.hasG()) {
                    convertGraph(attribute.getGBuilder());
                } else if (TYPE_ATTRIBUTES.contains(attribute.getName()) && isHalf(attribute.getI())) {
                    attribute.setI(FLOAT);
                }
            }
        }
    }

    /** The 16-bit patterns are in the raw data, or one in each element of the int32 data. */
    private static void convertTensor(TensorProto.Builder tensor) {
        if (!isHalf(tensor.getDataType())) {
            return;
        }
        boolean isBfloat = tensor.getDataType() == TensorProto.DataType.BFLOAT16_VALUE;
        ShortBuffer raw = tensor.getRawData()
                .asReadOnlyByteBuffer()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asShortBuffer();
        int count = raw.remaining() + tensor.getInt32DataCount();
        ByteBuffer floats =
                ByteBuffer.allocate(Math.multiplyExact(Float.BYTES, count)).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < count; i++) {
            short bits = i < raw.limit() ? raw.get(i) : (short) tensor.getInt32Data(i - raw.limit());
            floats.putFloat(isBfloat ? Fp16Conversions.bf16ToFloat(bits) : Fp16Conversions.fp16ToFloat(bits));
        }
        tensor.setDataType(FLOAT).clearInt32Data().setRawData(UnsafeByteOperations.unsafeWrap(floats.array()));
    }
}
