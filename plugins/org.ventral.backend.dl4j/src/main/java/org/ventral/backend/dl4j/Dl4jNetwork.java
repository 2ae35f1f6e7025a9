package org.ventral.backend.dl4j;

import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.HostMemoryNetwork;
import org.ventral.model.backend.LayerOutput;
import org.ventral.model.format.Dl4jConfiguration;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;
import org.ventral.model.spec.Weights;

/**
 * A {@link ModelSpec} as a {@code ComputationGraph}, whose parameter vector has the order of {@link Weights}. Evaluation
 * spreads images over threads; {@link #forward} and {@link #backward} run on the calling thread.
 */
final class Dl4jNetwork extends HostMemoryNetwork {
    private final SharedGraph graph;
    private final int[] parameterOffsets;
    private @Nullable TrainingState training;
    private @Nullable InputCentering centering;

    /** Each layer's output in the latest {@link #forward}. */
    private Map<String, HostTensor> activations = Map.of();

    private record TrainingState(GraphExecutor executor, INDArray gradients) {}

    Dl4jNetwork(Weights weights) {
        super(weights.spec());
        String json = Dl4jConfiguration.toGraphJson(weights.spec());
        graph = new SharedGraph(
                () -> ComputationGraphConfiguration.fromJson(json),
                weights.spec().getParameterCount());
        parameterOffsets = new int[weights.arrays().size()];
        for (int i = 1; i < parameterOffsets.length; i++) {
            parameterOffsets[i] = parameterOffsets[i - 1] + weights.arrays().get(i - 1).length;
        }
        setWeights(weights);
    }

    /** Reads {@code layerNames} in evaluation mode. Thread-safe. */
    List<LayerOutput> evaluate(RgbImage image, List<String> layerNames) {
        return graph.evaluate(toInput(FrameBatch.ofStills(List.of(image))), layerNames, false);
    }

    @Override
    public float[][] predict(FrameBatch batch) {
        checkOpen();
        FrameBatch.Images images = batch.toImages();
        return ParallelExecutor.map(
                        images.getSampleCount(), index -> readLayer(images.getSample(index), getOutputName()))
                .toArray(float[][]::new);
    }

    @Override
    public float[][] forward(FrameBatch batch) {
        GraphExecutor executor = getTrainingState().executor;
        // Releases the previous batch before the next is allocated.
        activations = Map.of();
        activations = executor.forward(
                toInput(batch.toImages()),
                List.of(getOutputName()),
                name -> !getSpec().getFrozenLayers().contains(name));
        getSpec().getLayers().stream()
                .filter(layer ->
                        layer.operation() instanceof BatchNorm && !getSpec().isFrozen(layer))
                .forEach(this::updateRunningStatistics);
        return getActivation(getOutputName()).toRows();
    }

    @Override
    public void backward(float[][] outputGradients, boolean centersDenseInputs) {
        GraphExecutor executor = getTrainingState().executor;
        Map<String, HostTensor> gradients = new HashMap<>();
        gradients.put(
                getOutputName(),
                HostTensor.ofRows(
                        List.of(outputGradients),
                        getSpec().getShape(getOutputName()).getDimensions()));
        centering = null;
        List<Layer> layers = getSpec().getLayers();
        for (int index = layers.size() - 1; index >= 0; index--) {
            Layer layer = layers.get(index);
            List<HostTensor> inputs =
                    layer.inputs().stream().map(this::getActivation).toList();
            if (centersDenseInputs && getSpec().findHiddenDenseLayer().equals(Optional.of(layer))) {
                centering = new InputCentering(
                        inputs.get(0), getValues(layer, ParameterSpec.WEIGHT), getValues(layer, ParameterSpec.BIAS));
                inputs = List.of(centering.subtractMean(inputs.get(0)));
            }
            HostTensor outputGradient = Objects.requireNonNull(gradients.remove(layer.name()));
            List<HostTensor> inputGradients =
                    layer.operation() instanceof BatchNorm && getSpec().isFrozen(layer)
                            ? List.of(backpropagateFrozenBatchNorm(layer, outputGradient))
                            : executor.backward(layer.name(), inputs, outputGradient);
            for (int i = 0; i < inputs.size(); i++) {
                gradients.merge(layer.inputs().get(i), inputGradients.get(i), HostTensor::add);
            }
        }
    }

    @Override
    public int countLiveUnits() {
        return getSpec()
                .findHiddenDenseLayer()
                .map(layer -> activations.get(layer.name()))
                .map(outputs -> countPositiveColumns(outputs.toRows()))
                .orElse(0);
    }

    @Override
    public Calibration startCalibration(Layer batchNormLayer) {
        String inputName = batchNormLayer.inputs().get(0);
        Shape shape = getSpec().getShape(inputName);
        ChannelMoments moments = new ChannelMoments(shape);
        return new Calibration() {
            @Override
            public void add(int imageCount, IntFunction<RgbImage> images) {
                ParallelExecutor.map(
                                imageCount,
                                index -> new ChannelMoments(shape)
                                        .addImages(readLayer(List.of(images.apply(index)), inputName)))
                        .forEach(moments::addMoments);
            }

            @Override
            public void finish() {
                FloatBuffer means = getValues(batchNormLayer, BatchNorm.MEAN);
                FloatBuffer variances = getValues(batchNormLayer, BatchNorm.VARIANCE);
                for (int channel = 0; channel < shape.channels(); channel++) {
                    means.put(channel, (float) moments.getMean(channel));
                    variances.put(channel, (float) moments.getBiasedVariance(channel));
                }
            }
        };
    }

    @Override
    public void close() {
        graph.close();
        activations = Map.of();
        if (training != null) {
            training.gradients.close();
        }
    }

    @Override
    protected FloatBuffer getValueBuffer(ModelSpec.Parameter parameter) {
        return slice(graph.getParameterBuffer(), parameter);
    }

    @Override
    protected FloatBuffer getGradientBuffer(ModelSpec.Parameter parameter) {
        return slice(getTrainingState().gradients.data().asNioFloat(), parameter);
    }

    @Override
    protected void correctDenseBias() {
        if (centering != null) {
            centering.correctBias();
            centering = null;
        }
    }

    /** Deeplearning4j's layers read the parameter vector directly. */
    @Override
    protected void onWeightsChanged() {}

    @Override
    protected void checkOpen() {
        graph.checkOpen();
    }

    /** Deeplearning4j's backward pass always assumes the batch's statistics. */
    private HostTensor backpropagateFrozenBatchNorm(Layer layer, HostTensor outputGradient) {
        FloatBuffer scales = getValues(layer, BatchNorm.SCALE);
        FloatBuffer variances = getValues(layer, BatchNorm.VARIANCE);
        int area = getSpec().getShape(layer.name()).getArea();
        float[] values = outputGradient.values().clone();
        for (int i = 0; i < values.length; i++) {
            int channel = i / area % scales.limit();
            values[i] *= scales.get(channel) / (float) Math.sqrt(variances.get(channel) + BatchNorm.EPSILON);
        }
        return new HostTensor(values, outputGradient.shape());
    }

    /** Deeplearning4j would do this in its own optimiser, and with the biased variance. */
    private void updateRunningStatistics(Layer layer) {
        ChannelMoments moments = new ChannelMoments(getSpec().getShape(layer.name()))
                .addImages(getActivation(layer.inputs().get(0)).values());
        FloatBuffer means = getValues(layer, BatchNorm.MEAN);
        FloatBuffer variances = getValues(layer, BatchNorm.VARIANCE);
        for (int channel = 0; channel < means.limit(); channel++) {
            means.put(channel, applyMomentum(means.get(channel), moments.getMean(channel)));
            variances.put(channel, applyMomentum(variances.get(channel), moments.getUnbiasedVariance(channel)));
        }
    }

    private static float applyMomentum(float runningValue, double batchValue) {
        return (float) (runningValue + BatchNorm.MOMENTUM * (batchValue - runningValue));
    }

    /** Created on first use, so that a network that only predicts allocates no gradients. */
    private TrainingState getTrainingState() {
        checkOpen();
        if (training == null) {
            GraphExecutor executor = graph.createExecutor();
            training = new TrainingState(executor, executor.allocateGradients());
        }
        return training;
    }

    private HostTensor toInput(FrameBatch.Images images) {
        return HostTensor.ofRows(
                IntStream.range(0, images.getSampleCount())
                        .mapToObj(index -> getSpec().getPreprocessing().apply(images.getSample(index), false))
                        .toList(),
                getSpec().getShape(ModelSpec.INPUT).getDimensions());
    }

    private float[] readLayer(List<RgbImage> frames, String layerName) {
        HostTensor input = toInput(new FrameBatch.Images(frames, frames.size()));
        return graph.evaluate(input, List.of(layerName), false).get(0).values();
    }

    private HostTensor getActivation(String layerName) {
        HostTensor activation = activations.get(layerName);
        if (activation == null) {
            throw new IllegalStateException("forward() has not been called");
        }
        return activation;
    }

    private String getOutputName() {
        return getSpec().getOutputLayer().name();
    }

    private FloatBuffer getValues(Layer layer, String parameterName) {
        return getValueBuffer(getSpec().findParameter(layer, parameterName).orElseThrow());
    }

    private FloatBuffer slice(FloatBuffer vector, ModelSpec.Parameter parameter) {
        return vector.slice(
                parameterOffsets[parameter.index()], parameter.spec().getSize());
    }
}
