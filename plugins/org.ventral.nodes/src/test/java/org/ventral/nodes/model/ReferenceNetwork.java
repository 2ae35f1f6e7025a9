package org.ventral.nodes.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.RgbImage;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.operation.Activation;
import org.ventral.model.operation.Addition;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.operation.Convolution;
import org.ventral.model.operation.Dense;
import org.ventral.model.operation.DuelingHead;
import org.ventral.model.operation.Pooling;
import org.ventral.model.operation.Window;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;
import org.ventral.model.spec.Weights;

/** A naive float64 forward pass, channels first, that shares no arithmetic with any back end. */
final class ReferenceNetwork {
    private final ModelSpec spec;
    private final double[][] parameters;

    ReferenceNetwork(Weights weights) {
        spec = weights.spec();
        parameters = weights.arrays().stream().map(ReferenceNetwork::toDoubles).toArray(double[][]::new);
    }

    /** Every layer's output by image. In training mode, batch norm uses the statistics of {@code images}. */
    Map<String, double[][]> forward(List<RgbImage> images, boolean isTraining) {
        return forward(FrameBatch.ofStills(images), isTraining);
    }

    Map<String, double[][]> forward(FrameBatch.Images images, boolean isTraining) {
        Map<String, double[][]> outputs = new HashMap<>();
        outputs.put(
                ModelSpec.INPUT,
                IntStream.range(0, images.getSampleCount())
                        .mapToObj(i -> toDoubles(spec.getPreprocessing().apply(images.getSample(i), false)))
                        .toArray(double[][]::new));
        for (Layer layer : spec.getLayers()) {
            double[][] input = outputs.get(layer.inputs().getFirst());
            double[][] output = new double[images.getSampleCount()]
                    [spec.getShape(layer.name()).getSize()];
            if (layer.operation() instanceof BatchNorm) {
                normalize(layer, input, output, isTraining && !spec.isFrozen(layer));
            } else {
                for (int image = 0; image < output.length; image++) {
                    int imageIndex = image;
                    List<double[]> inputs = layer.inputs().stream()
                            .map(name -> outputs.get(name)[imageIndex])
                            .toList();
                    Arrays.setAll(output[image], unit -> computeUnit(layer, inputs, unit));
                }
            }
            outputs.put(layer.name(), output);
        }
        return outputs;
    }

    /** The derivative of sum(outputs * outputGradients) along {@code direction}, by central differences. */
    double differentiate(
            List<RgbImage> images, float[][] outputGradients, ModelSpec.Parameter parameter, double[] direction) {
        double stepSize = 1e-9;
        double[] original = parameters[parameter.index()];
        double difference = 0;
        for (int sign : new int[] {1, -1}) {
            parameters[parameter.index()] = IntStream.range(0, original.length)
                    .mapToDouble(i -> original[i] + sign * stepSize * direction[i])
                    .toArray();
            double[][] outputs = forward(images, true).get(spec.getOutputLayer().name());
            for (int image = 0; image < outputs.length; image++) {
                for (int unit = 0; unit < outputs[image].length; unit++) {
                    difference += sign * outputs[image][unit] * outputGradients[image][unit];
                }
            }
        }
        parameters[parameter.index()] = original;
        return difference / (2 * stepSize);
    }

    static float[] toFloats(double[] values) {
        float[] floats = new float[values.length];
        IntStream.range(0, values.length).forEach(i -> floats[i] = (float) values[i]);
        return floats;
    }

    static double[] toDoubles(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray();
    }

    /** One channel's values over the whole batch. */
    static double[] selectChannel(double[][] batch, int channel, int area) {
        return Stream.of(batch)
                .flatMapToDouble(image -> Arrays.stream(image, channel * area, (channel + 1) * area))
                .toArray();
    }

    static double computeMean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    static double computeBiasedVariance(double[] values) {
        double mean = computeMean(values);
        return Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .average()
                .orElseThrow();
    }

    private double computeUnit(Layer layer, List<double[]> inputs, int unit) {
        double[] input = inputs.getFirst();
        return switch (layer.operation()) {
            case Addition _ ->
                inputs.stream().mapToDouble(values -> values[unit]).sum();
            case DuelingHead _ -> input[0] + input[unit + 1] - computeMean(Arrays.copyOfRange(input, 1, input.length));
            case Activation activation ->
                switch (activation.nonlinearity()) {
                    case RELU -> Math.max(0, input[unit]);
                    case TANH -> Math.tanh(input[unit]);
                    case SIGMOID -> 1 / (1 + Math.exp(-input[unit]));
                };
            case Dense _ ->
                get(layer, ParameterSpec.BIAS)[unit]
                        + dot(input, get(layer, ParameterSpec.WEIGHT), unit * input.length);
            case Convolution convolution -> convolve(layer, convolution, input, unit);
            case Pooling pooling -> {
                boolean isMax = pooling.reduction() == Pooling.Reduction.MAX;
                int channel = unit / spec.getShape(layer.name()).getArea();
                double[] window = extractWindow(
                        layer, pooling.window(), input, unit, channel, 1, isMax ? Double.NEGATIVE_INFINITY : 0);
                yield isMax ? Arrays.stream(window).max().orElseThrow() : computeMean(window);
            }
            default -> throw new AssertionError("Add " + layer.operation() + " to the reference");
        };
    }

    private double convolve(Layer layer, Convolution convolution, double[] input, int unit) {
        int filter = unit / spec.getShape(layer.name()).getArea();
        double[] window = extractWindow(
                layer,
                convolution.window(),
                input,
                unit,
                0,
                spec.getShape(layer.inputs().getFirst()).channels(),
                0);
        return dot(window, get(layer, ParameterSpec.WEIGHT), filter * window.length)
                + (convolution.hasBias() ? get(layer, ParameterSpec.BIAS)[filter] : 0);
    }

    private double[] extractWindow(
            Layer layer, Window window, double[] input, int unit, int firstChannel, int channelCount, double padding) {
        Shape inputShape = spec.getShape(layer.inputs().getFirst());
        Shape outputShape = spec.getShape(layer.name());
        int top = unit
                        % outputShape.getArea()
                        / outputShape.width()
                        * window.vertical().stride()
                - window.vertical().padding();
        int left = unit % outputShape.width() * window.horizontal().stride()
                - window.horizontal().padding();
        double[] values = new double
                [channelCount * window.vertical().size() * window.horizontal().size()];
        int index = 0;
        for (int channel = firstChannel; channel < firstChannel + channelCount; channel++) {
            for (int y = top; y < top + window.vertical().size(); y++) {
                for (int x = left; x < left + window.horizontal().size(); x++) {
                    boolean isInside = y >= 0 && y < inputShape.height() && x >= 0 && x < inputShape.width();
                    values[index++] =
                            isInside ? input[(channel * inputShape.height() + y) * inputShape.width() + x] : padding;
                }
            }
        }
        return values;
    }

    private void normalize(Layer layer, double[][] input, double[][] output, boolean isTraining) {
        Shape shape = spec.getShape(layer.name());
        for (int channel = 0; channel < shape.channels(); channel++) {
            double[] values = selectChannel(input, channel, shape.getArea());
            double mean = isTraining ? computeMean(values) : get(layer, BatchNorm.MEAN)[channel];
            double variance = isTraining ? computeBiasedVariance(values) : get(layer, BatchNorm.VARIANCE)[channel];
            double gain = get(layer, BatchNorm.SCALE)[channel] / Math.sqrt(variance + 1e-5);
            double shift = get(layer, BatchNorm.SHIFT)[channel];
            for (int image = 0; image < input.length; image++) {
                for (int i = channel * shape.getArea(); i < (channel + 1) * shape.getArea(); i++) {
                    output[image][i] = (input[image][i] - mean) * gain + shift;
                }
            }
        }
    }

    private double[] get(Layer layer, String name) {
        for (ModelSpec.Parameter parameter : spec.getParameters()) {
            if (parameter.layer() == layer && parameter.spec().name().equals(name)) {
                return parameters[parameter.index()];
            }
        }
        throw new AssertionError(layer.name() + " has no " + name);
    }

    static double dot(double[] left, double[] right, int rightOffset) {
        double sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += left[i] * right[rightOffset + i];
        }
        return sum;
    }
}
