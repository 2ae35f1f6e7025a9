package org.ventral.backend.onednn;

import java.util.List;
import java.util.function.IntFunction;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Dense;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.SampleOperation;
import org.ventral.model.spec.Weights;

/** Runs and trains a trunk of convolutional layers, followed by a head of dense layers. */
public final class OneDnnBackend implements Backend {
    @Override
    public String getName() {
        return "onednn";
    }

    @Override
    public boolean supportsInference(ModelSpec spec) {
        return isSupported(spec);
    }

    @Override
    public boolean supportsTraining(ModelSpec spec) {
        return isSupported(spec) && !getHeadLayers(spec).isEmpty();
    }

    @Override
    public InferenceSession openSession(Weights weights, List<String> layerNames) {
        checkTrunkWeights(weights);
        OneDnnNetwork network = new OneDnnNetwork(weights, layerNames);
        return new InferenceSession() {
            @Override
            public void run(int imageCount, IntFunction<RgbImage> images, Sink sink) {
                network.evaluate(imageCount, images, sink);
            }

            @Override
            public void close() {
                network.close();
            }
        };
    }

    @Override
    public TrainableNetwork createNetwork(Weights weights) {
        return new OneDnnNetwork(
                weights, List.of(weights.spec().getOutputLayer().name()));
    }

    /** oneDNN's ReLU and max pooling discard NaN, so a corrupt weight would not show in the activations. */
    private static void checkTrunkWeights(Weights weights) {
        List<Layer> headLayers = getHeadLayers(weights.spec());
        for (ModelSpec.Parameter parameter : weights.spec().getParameters()) {
            if (headLayers.contains(parameter.layer())) {
                return;
            }
            boolean isVariance = parameter.spec().name().equals(BatchNorm.VARIANCE);
            for (float value : weights.arrays().get(parameter.index())) {
                if (!Float.isFinite(value) || (isVariance && value < 0)) {
                    throw new InputException("The " + parameter.spec().name() + " of layer '"
                            + parameter.layer().name() + "' has the invalid value " + value
                            + ". Check the model's weights.");
                }
            }
        }
    }

    private static boolean isSupported(ModelSpec spec) {
        List<Layer> layers = spec.getLayers();
        int trunkSize = layers.size() - getHeadLayers(spec).size();
        for (int i = 0; i < layers.size(); i++) {
            Operation operation = layers.get(i).operation();
            boolean isSupported = i < trunkSize
                    ? operation instanceof SampleOperation
                            || operation instanceof Convolution
                            || operation instanceof BatchNorm
                    : (operation instanceof SampleOperation || operation instanceof Dense)
                            && i > 0
                            && layers.get(i)
                                    .inputs()
                                    .equals(List.of(layers.get(i - 1).name()));
            if (!isSupported) {
                return false;
            }
        }
        return true;
    }

    /** The first dense layer and all after it. */
    static List<Layer> getHeadLayers(ModelSpec spec) {
        return spec.getLayers().stream()
                .dropWhile(layer -> !(layer.operation() instanceof Dense))
                .toList();
    }
}
