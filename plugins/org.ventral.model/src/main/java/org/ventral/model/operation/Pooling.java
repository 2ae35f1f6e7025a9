package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.model.spec.Dl4jLayer;
import org.ventral.model.spec.Dl4jOperation;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.SampleOperation;
import org.ventral.model.spec.Shape;

/**
 * The maximum or the mean of each window, per channel. As in PyTorch, padding counts as zeros in a mean and is ignored
 * by a maximum, whose gradient goes to the first of equal values.
 */
public record Pooling(
        @SerializedName("reduction") Reduction reduction,
        @SerializedName("window") Window window) implements SampleOperation, Dl4jOperation {
    /** How a window becomes one value. */
    public enum Reduction {
        @SerializedName("max")
        MAX,
        @SerializedName("average")
        AVERAGE
    }

    private interface WindowVisitor {
        /** Offsets are those of a pixel's first channel; {@code inputOffsets} omits the padding. */
        void visit(int outputOffset, int[] inputOffsets);
    }

    public Pooling {
        Objects.requireNonNull(reduction);
        if (Stream.of(window.vertical(), window.horizontal())
                .anyMatch(extent -> extent.padding() > extent.size() / 2)) {
            throw new InputException("A pooling layer's padding " + window.getPaddings()
                    + " exceeds half of its window " + window.getSizes() + ".");
        }
    }

    /** Averages each whole feature map of {@code input}. */
    public static Pooling createGlobalAverage(Shape input) {
        return new Pooling(
                Reduction.AVERAGE,
                new Window(new Window.Extent(input.height(), 1, 0), new Window.Extent(input.width(), 1, 0)));
    }

    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        Shape input = Operation.getSingleInput(inputs);
        return window.getOutputShape(input, input.channels());
    }

    @Override
    public void forward(List<Shape> shapes, float[][] inputs, float[] output) {
        float[] input = inputs[0];
        int channelCount = shapes.get(0).channels();
        float weight = getAverageWeight();
        Arrays.fill(output, reduction == Reduction.MAX ? Float.NEGATIVE_INFINITY : 0);
        forEachWindow(shapes, (outputOffset, inputOffsets) -> {
            for (int inputOffset : inputOffsets) {
                for (int channel = 0; channel < channelCount; channel++) {
                    float value = input[inputOffset + channel];
                    int index = outputOffset + channel;
                    output[index] = reduction == Reduction.MAX
                            ? Math.max(output[index], value)
                            : output[index] + weight * value;
                }
            }
        });
    }

    @Override
    public void backward(List<Shape> shapes, float[][] inputs, float[] outputGradient, float[][] inputGradients) {
        int channelCount = shapes.get(0).channels();
        float weight = getAverageWeight();
        forEachWindow(shapes, (outputOffset, inputOffsets) -> {
            for (int channel = 0; channel < channelCount; channel++) {
                float gradient = outputGradient[outputOffset + channel];
                if (reduction == Reduction.MAX) {
                    inputGradients[0][findMaximumIndex(inputs[0], inputOffsets, channel)] += gradient;
                } else {
                    for (int inputOffset : inputOffsets) {
                        inputGradients[0][inputOffset + channel] += weight * gradient;
                    }
                }
            }
        });
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        Map<String, Object> attributes = window.toOnnxAttributes();
        if (reduction == Reduction.AVERAGE) {
            attributes.put("count_include_pad", 1);
        }
        writer.addNode(reduction == Reduction.MAX ? "MaxPool" : "AveragePool", attributes, writer.getInput());
    }

    @Override
    public Dl4jLayer toDl4j(List<Shape> inputs) {
        Map<String, Object> fields = window.toDl4jFields();
        fields.put("poolingType", reduction == Reduction.MAX ? "MAX" : "AVG");
        fields.put("avgPoolIncludePadInDivisor", true);
        return Dl4jLayer.ofLayer("SubsamplingLayer", fields);
    }

    private float getAverageWeight() {
        return 1f / (window.vertical().size() * window.horizontal().size());
    }

    private static int findMaximumIndex(float[] input, int[] offsets, int channel) {
        int maximumIndex = offsets[0] + channel;
        for (int offset : offsets) {
            maximumIndex = input[offset + channel] > input[maximumIndex] ? offset + channel : maximumIndex;
        }
        return maximumIndex;
    }

    private void forEachWindow(List<Shape> shapes, WindowVisitor visitor) {
        Shape input = shapes.get(0);
        Shape output = getOutputShape(shapes);
        for (int row = 0; row < output.height(); row++) {
            int top = Math.max(0, window.vertical().getStart(row));
            int bottom = Math.min(
                    input.height(),
                    window.vertical().getStart(row) + window.vertical().size());
            for (int column = 0; column < output.width(); column++) {
                int left = Math.max(0, window.horizontal().getStart(column));
                int width = Math.min(
                                input.width(),
                                window.horizontal().getStart(column)
                                        + window.horizontal().size())
                        - left;
                int[] offsets = new int[(bottom - top) * width];
                Arrays.setAll(offsets, i -> ((top + i / width) * input.width() + left + i % width) * input.channels());
                visitor.visit((row * output.width() + column) * input.channels(), offsets);
            }
        }
    }
}
