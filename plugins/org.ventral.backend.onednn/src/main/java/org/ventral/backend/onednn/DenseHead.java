package org.ventral.backend.onednn;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.model.backend.ExecutionPlan;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.operation.Dense;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.SampleOperation;
import org.ventral.model.spec.Shape;

/** One batch's pass through the first dense layer and all after it. */
final class DenseHead {
    private final ModelSpec spec;
    private final List<Layer> layers;
    private final WorkerGroup workers;
    /** By layer; null for a {@link SampleOperation}. */
    private final DenseKernel.@Nullable Batch[] denseBatches;

    private final DenseKernel.Batch firstDenseBatch;
    /** By layer, image and unit, from the latest forward pass. */
    private final float[][][] outputs;

    private boolean isBiasCorrectionPending;

    DenseHead(
            ExecutionPlan plan, ParameterStore parameters, int batchCapacity, NativeArena arena, WorkerGroup workers) {
        this.workers = workers;
        spec = plan.getSpec();
        layers = plan.getHeadLayers();
        outputs = new float[layers.size()][0][];
        denseBatches = new DenseKernel.Batch[layers.size()];
        for (int i = 0; i < layers.size(); i++) {
            Layer layer = layers.get(i);
            if (layer.operation() instanceof Dense) {
                DenseKernel kernel = new DenseKernel(
                        parameters.get(layer, ParameterSpec.WEIGHT), parameters.get(layer, ParameterSpec.BIAS));
                denseBatches[i] = kernel.new Batch(batchCapacity, arena);
            }
        }
        firstDenseBatch = Objects.requireNonNull(denseBatches[0]);
    }

    /** The trunk's outputs by image. After {@link #backward} it holds their gradients. */
    NativeFloats getInputs() {
        return firstDenseBatch.getInputs();
    }

    NativeFloats getInput(int imageIndex) {
        return firstDenseBatch.getInput(imageIndex);
    }

    /** A layer's output by image, from the latest forward pass. */
    float[][] getOutputs(int layerIndex) {
        return outputs[layerIndex];
    }

    /** Returns the last layer's output by image. */
    float[][] forward(int imageCount) {
        outputs[0] = firstDenseBatch.forward(imageCount, workers);
        for (int i = 1; i < layers.size(); i++) {
            DenseKernel.Batch dense = denseBatches[i];
            if (dense == null) {
                Layer layer = layers.get(i);
                List<Shape> shapes = spec.getInputShapes(layer);
                outputs[i] = new float[imageCount][spec.getShape(layer.name()).getSize()];
                for (int image = 0; image < imageCount; image++) {
                    ((SampleOperation) layer.operation())
                            .forward(shapes, new float[][] {outputs[i - 1][image]}, outputs[i][image]);
                }
            } else {
                for (int image = 0; image < imageCount; image++) {
                    dense.getInput(image).set(outputs[i - 1][image]);
                }
                outputs[i] = dense.forward(imageCount, workers);
            }
        }
        return Stream.of(outputs[layers.size() - 1]).map(float[]::clone).toArray(float[][]::new);
    }

    /** See {@link TrainableNetwork#backward}. */
    void backward(float[][] outputGradients, boolean centersDenseInputs) {
        float[][] gradients = outputGradients.clone();
        for (int i = layers.size() - 1; i > 0; i--) {
            DenseKernel.Batch dense = denseBatches[i];
            if (dense == null) {
                Layer layer = layers.get(i);
                List<Shape> shapes = spec.getInputShapes(layer);
                for (int image = 0; image < gradients.length; image++) {
                    float[][] inputs = {outputs[i - 1][image]};
                    float[][] inputGradients = {new float[inputs[0].length]};
                    ((SampleOperation) layer.operation()).backward(shapes, inputs, gradients[image], inputGradients);
                    gradients[image] = inputGradients[0];
                }
            } else {
                dense.backward(gradients, false, workers);
                Arrays.setAll(gradients, image -> dense.getInput(image).toArray());
            }
        }
        isBiasCorrectionPending =
                centersDenseInputs && spec.findHiddenDenseLayer().isPresent();
        firstDenseBatch.backward(gradients, isBiasCorrectionPending, workers);
    }

    /** Completes a centred update, after the optimiser's step. */
    void correctBias() {
        if (isBiasCorrectionPending) {
            firstDenseBatch.correctBias(workers);
            isBiasCorrectionPending = false;
        }
    }
}
