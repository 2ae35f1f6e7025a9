package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.util.List;
import org.ventral.core.InputException;
import org.ventral.model.spec.Preprocessing;

/**
 * A model's image input tensor.
 *
 * @param batchSize the fixed batch size, or 1 if it is dynamic
 * @param height 0 if it is dynamic; likewise {@code width}
 * @param isUint8 whether the element type is uint8 instead of floating point
 */
public record OnnxInput(
        String name, int batchSize, int channelCount, int height, int width, boolean isChannelsLast, boolean isUint8) {

    private static final long MAX_VALUE_COUNT = 64_000_000;

    /** {@code allowsFrameStack} admits any multiple of 3 channels on axis 1, as Ventral exports a stack of RGB frames. */
    static OnnxInput of(ValueInfoProto input, boolean allowsFrameStack) {
        TypeProto.Tensor tensor = input.getType().getTensorType();
        List<Long> shape = tensor.getShape().getDimList().stream()
                .map(TensorShapeProto.Dimension::getDimValue)
                .map(size -> Math.max(0, size))
                .toList();
        boolean isUint8 = tensor.getElemType() == TensorProto.DataType.UINT8_VALUE;
        if (!isUint8
                && tensor.getElemType() != TensorProto.DataType.FLOAT_VALUE
                && !HalfPrecision.isHalf(tensor.getElemType())) {
            throw new InputException(
                    "The ONNX model's input is not float32, float16, bfloat16 or uint8. Export it in float32.");
        }
        boolean isChannelsFirst = shape.size() == 4
                && (isChannelCount(shape.get(1)) || (allowsFrameStack && shape.get(1) > 0 && shape.get(1) % 3 == 0));
        if (shape.size() != 4
                || !(isChannelsFirst || isChannelCount(shape.get(3)))
                || shape.stream().anyMatch(size -> size > Preprocessing.MAX_INPUT_SIZE)
                || shape.stream().reduce(1L, (product, size) -> product * Math.max(1, size)) > MAX_VALUE_COUNT) {
            throw new InputException("The ONNX model's input has the shape " + shape + ", where 0 is dynamic. Use a"
                    + " model that takes a batch of grey or RGB images of at most " + Preprocessing.MAX_INPUT_SIZE
                    + " pixels in height and width.");
        }
        boolean isChannelsLast = !isChannelsFirst;
        return new OnnxInput(
                input.getName(),
                Math.max(1, shape.get(0).intValue()),
                shape.get(isChannelsLast ? 3 : 1).intValue(),
                shape.get(isChannelsLast ? 1 : 2).intValue(),
                shape.get(isChannelsLast ? 2 : 3).intValue(),
                isChannelsLast,
                isUint8);
    }

    private static boolean isChannelCount(long size) {
        return size == 1 || size == 3;
    }
}
