package org.ventral.backend.onnx;

import ai.onnx.proto.OnnxMl.ModelProto;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.backend.LayerOutput;
import org.ventral.model.backend.PerImageSession;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Shape;
import org.ventral.model.spec.Weights;

/** Runs any spec in ONNX Runtime, by exporting it. It does not train. */
public final class OnnxBackend implements Backend {
    static final String NAME = "onnx";

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public boolean supportsInference(ModelSpec spec) {
        return true;
    }

    @Override
    public boolean supportsTraining(ModelSpec spec) {
        return false;
    }

    @Override
    public InferenceSession openSession(Weights weights, List<String> layerNames) {
        ModelSpec spec = weights.spec();
        Preprocessing preprocessing = spec.getPreprocessing();
        List<Shape> shapes = layerNames.stream().map(spec::getShape).toList();
        OnnxSession session = createSession(new OnnxExport(weights).buildModel(layerNames), layerNames, preprocessing);
        return new PerImageSession(
                image -> {
                    List<OnnxSession.Tensor> tensors = session.run(preprocessing.apply(image, false));
                    return IntStream.range(0, shapes.size())
                            .mapToObj(i -> toLayerOutput(tensors.get(i).values(), shapes.get(i)))
                            .toList();
                },
                session::close);
    }

    private static OnnxSession createSession(ModelProto model, List<String> layerNames, Preprocessing preprocessing) {
        try {
            // The batch axis is dynamic, so the session needs no noise to find it.
            return new OnnxSession(
                    new OnnxGraph(model), layerNames, preprocessing.height(), preprocessing.width(), new float[0]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static LayerOutput toLayerOutput(float[] values, Shape shape) {
        return shape.layout() == Shape.Layout.TOKENS
                ? LayerOutput.ofTokens(
                        values, shape.prefixTokenCount(), shape.height(), shape.width(), shape.channels())
                : new LayerOutput(values, shape.height(), shape.width());
    }

    @Override
    public TrainableNetwork createNetwork(Weights weights) {
        throw new IllegalArgumentException("The ONNX back end supports no spec for training");
    }
}
