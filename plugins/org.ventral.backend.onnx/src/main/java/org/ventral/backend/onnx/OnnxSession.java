package org.ventral.backend.onnx;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.ventral.core.InputException;

/**
 * An ONNX Runtime session. It runs one image at a time on the calling thread, so a result cannot depend on other
 * images. Thread-safe.
 */
public final class OnnxSession implements AutoCloseable {
    private final OrtEnvironment environment = OrtRuntime.loadEnvironment();
    private final OnnxInput input;
    private final List<String> layers;
    private final int height;
    private final int width;
    private final OrtSession session;
    /** One per layer if the model has a fixed batch size above 1, and otherwise none. */
    private final List<BatchAxis> batchAxes = new ArrayList<>();

    /** A layer's values in row-major order. */
    public record Tensor(float[] values, long[] shape) {}

    /**
     * Loads the graph for images of {@code height} x {@code width} pixels.
     *
     * @param noise preprocessed white noise of that size, from which the batch axes are found
     */
    public OnnxSession(OnnxGraph graph, List<String> layers, int height, int width, float[] noise) throws IOException {
        this(graph, layers, height, width);
        try {
            InferenceMode.checkLayers(graph, layers);
            if (input.batchSize() > 1) {
                findBatchAxes(noise);
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private OnnxSession(OnnxGraph graph, List<String> layers, int height, int width) throws IOException {
        input = graph.getInput();
        this.layers = layers;
        this.height = height;
        this.width = width;
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            environment.setTelemetry(false);
            options.setIntraOpNumThreads(1);
            options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
            session = environment.createSession(graph.serializeWithOutputs(layers), options);
        } catch (OrtException e) {
            throw createOrtError("load the model", "Export it again with a common opset, such as 17.", e);
        }
    }

    /** The shapes of tensors of any type, with their batch axes. A value that is not a tensor has no axes. */
    static List<long[]> measureShapes(OnnxGraph graph, List<String> tensors, int height, int width, float[] image)
            throws IOException {
        try (OnnxSession session = new OnnxSession(graph, tensors, height, width)) {
            return session.runBatch(
                    image,
                    (name, value) -> value instanceof OnnxTensor tensor
                            ? tensor.getInfo().getShape()
                            : new long[0]);
        }
    }

    /** Each layer's tensor for one image, as a batch size of 1 gives it. {@code image} is in the input's own order. */
    public List<Tensor> run(float[] image) {
        List<Tensor> tensors = runBatch(image, OnnxSession::readTensor);
        for (int i = 0; i < batchAxes.size(); i++) {
            if (!batchAxes.get(i).hasEqualSlices(tensors.get(i))) {
                throw createBatchAxisError(layers.get(i));
            }
            tensors.set(i, batchAxes.get(i).getFirstSlice(tensors.get(i)));
        }
        return tensors;
    }

    private void findBatchAxes(float[] noise) {
        List<Tensor> tensors = runBatch(noise, OnnxSession::readTensor);
        for (int i = 0; i < layers.size(); i++) {
            String layer = layers.get(i);
            batchAxes.add(
                    BatchAxis.find(tensors.get(i), input.batchSize()).orElseThrow(() -> createBatchAxisError(layer)));
        }
    }

    private InputException createBatchAxisError(String layer) {
        return new InputException(
                "The ONNX model has a fixed batch size of " + input.batchSize() + ", and layer '" + layer
                        + "' has no axis that separates the images. Export the model with a batch size of 1, or set 'layers'"
                        + " to other tensors.");
    }

    private <T> List<T> runBatch(float[] image, BiFunction<String, OnnxValue, T> reader) {
        try (OnnxTensor batch = createInputTensor(image);
                OrtSession.Result result = session.run(Map.of(input.name(), batch), Set.copyOf(layers))) {
            List<T> tensors = new ArrayList<>();
            for (String layer : layers) {
                tensors.add(reader.apply(layer, result.get(layer).orElseThrow()));
            }
            return tensors;
        } catch (OrtException e) {
            throw createOrtError("run the model on " + width + " x " + height + " pixels", "Check the input size.", e);
        }
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A model with a fixed batch size gets copies of the image. */
    private OnnxTensor createInputTensor(float[] image) throws OrtException {
        long[] shape = input.isChannelsLast()
                ? new long[] {input.batchSize(), height, width, input.channelCount()}
                : new long[] {input.batchSize(), input.channelCount(), height, width};
        int count = Math.multiplyExact(input.batchSize(), image.length);
        if (input.isUint8()) {
            byte[] bytes = new byte[count];
            for (int i = 0; i < count; i++) {
                bytes[i] = (byte) image[i % image.length];
            }
            return OnnxTensor.createTensor(environment, ByteBuffer.wrap(bytes), shape, OnnxJavaType.UINT8);
        }
        FloatBuffer floats = FloatBuffer.allocate(count);
        while (floats.hasRemaining()) {
            floats.put(image);
        }
        return OnnxTensor.createTensor(environment, floats.flip(), shape);
    }

    private static Tensor readTensor(String layer, OnnxValue value) {
        FloatBuffer floats = value instanceof OnnxTensor tensor ? tensor.getFloatBuffer() : null;
        if (floats == null || !floats.hasRemaining()) {
            throw new InputException(
                    "Layer '" + layer + "' is not a floating-point tensor. Set 'layers' to other tensors.");
        }
        float[] values = new float[floats.remaining()];
        floats.get(values);
        return new Tensor(values, ((OnnxTensor) value).getInfo().getShape());
    }

    private static InputException createOrtError(String task, String remedy, OrtException cause) {
        String reason = String.valueOf(cause.getMessage())
                .replaceFirst("^.*?message: ", "")
                .lines()
                .findFirst()
                .orElse("");
        return new InputException("ONNX Runtime cannot " + task + " (" + reason + "). " + remedy, cause);
    }
}
