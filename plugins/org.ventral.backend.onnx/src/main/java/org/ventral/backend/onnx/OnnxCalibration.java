package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Shape;
import org.ventral.model.spec.Weights;

/**
 * Sets every batch norm's running statistics to those of one batch. It takes a single forward pass, in which each layer
 * normalises with the batch's statistics, and it works for every spec.
 */
public final class OnnxCalibration {
    /** Enough images for the statistics of 7 x 7 feature maps, and few enough for ResNet-50 in 1 GB. */
    public static final int BATCH_SIZE = 32;

    /** The first with the attribute {@code training_mode}. */
    private static final int MIN_OPSET = 14;

    private OnnxCalibration() {}

    /** The activations of all {@code images} at one layer must fit in native memory together. */
    public static Weights calibrateBatchNorm(Weights weights, List<RgbImage> images) {
        ModelSpec spec = weights.spec();
        List<Layer> batchNorms = spec.getLayers().stream()
                .filter(layer -> layer.operation() instanceof BatchNorm)
                .toList();
        byte[] model = createModel(weights, batchNorms).toByteArray();
        OrtEnvironment environment = OrtRuntime.loadEnvironment();
        try (OrtSession.SessionOptions options = createOptions();
                OrtSession session = environment.createSession(model, options);
                OnnxTensor batch = createBatch(environment, spec, images);
                OrtSession.Result result = session.run(Map.of(ModelSpec.INPUT, batch))) {
            List<float[]> arrays = new ArrayList<>(weights.arrays());
            for (ModelSpec.Parameter parameter : spec.getParameters()) {
                Optional<OnnxValue> statistic = result.get(
                        getOutputName(parameter.layer().name(), parameter.spec().name()));
                if (statistic.isPresent()) {
                    arrays.set(parameter.index(), (float[]) statistic.get().getValue());
                }
            }
            return new Weights(spec, arrays);
        } catch (OrtException e) {
            throw new InputException("ONNX Runtime cannot calibrate the model (" + e.getMessage() + ").", e);
        }
    }

    /** With a momentum of 0, the running statistics that a node outputs are the batch's. */
    private static ModelProto createModel(Weights weights, List<Layer> batchNorms) {
        ModelProto.Builder model = new OnnxExport(weights)
                .buildModel(batchNorms.stream().map(Layer::name).toList()).toBuilder();
        model.getOpsetImportBuilder(0)
                .setVersion(Math.max(MIN_OPSET, model.getOpsetImport(0).getVersion()));
        GraphProto.Builder graph = model.getGraphBuilder().clearOutput();
        for (NodeProto.Builder node : graph.getNodeBuilderList()) {
            if (node.getOpType().equals("BatchNormalization")) {
                node.addAttributeBuilder()
                        .setName("training_mode")
                        .setType(AttributeProto.AttributeType.INT)
                        .setI(1);
                node.addAttributeBuilder()
                        .setName("momentum")
                        .setType(AttributeProto.AttributeType.FLOAT)
                        .setF(0);
                for (String statistic : List.of(BatchNorm.MEAN, BatchNorm.VARIANCE)) {
                    node.addOutput(getOutputName(node.getName(), statistic));
                    graph.addOutputBuilder().setName(getOutputName(node.getName(), statistic));
                }
            }
        }
        return model.build();
    }

    private static String getOutputName(String layerName, String parameterName) {
        return layerName + "/batch_" + parameterName;
    }

    private static OrtSession.SessionOptions createOptions() throws OrtException {
        OrtSession.SessionOptions options = new OrtSession.SessionOptions();
        options.setIntraOpNumThreads(1);
        // The optimiser could fold the stored statistics into the convolutions.
        options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.NO_OPT);
        options.setCPUArenaAllocator(false);
        options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
        return options;
    }

    private static OnnxTensor createBatch(OrtEnvironment environment, ModelSpec spec, List<RgbImage> images)
            throws OrtException {
        Shape input = spec.getShape(ModelSpec.INPUT);
        FloatBuffer values = FloatBuffer.allocate(Math.multiplyExact(images.size(), input.getSize()));
        images.forEach(image -> values.put(spec.getPreprocessing().apply(image, false)));
        return OnnxTensor.createTensor(
                environment, values.flip(), new long[] {images.size(), input.channels(), input.height(), input.width()
                });
    }
}
