package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ventral.core.InputException;
import org.ventral.model.spec.Shape;

/** The sliding window of a convolution or a pooling layer. A window that would cross the padded edge is dropped. */
public record Window(
        @SerializedName("vertical") Extent vertical,
        @SerializedName("horizontal") Extent horizontal) {
    /** The window along one axis; {@code padding} applies to both ends. */
    public record Extent(
            @SerializedName("size") int size,
            @SerializedName("stride") int stride,
            @SerializedName("padding") int padding) {
        public Extent {
            if (size < 1 || stride < 1 || padding < 0) {
                throw new InputException("A window has size " + size + ", stride " + stride + " and padding " + padding
                        + ". Size and stride must be at least 1, and padding at least 0.");
            }
        }

        int getOutputLength(int inputLength) {
            long paddedLength = inputLength + 2L * padding;
            if (paddedLength < size) {
                throw new InputException(
                        "Its window of " + size + " pixels exceeds its padded input of " + paddedLength + ".");
            }
            return (int) Math.min(Integer.MAX_VALUE, (paddedLength - size) / stride + 1);
        }

        /** The input index at which a window starts; negative inside the padding. */
        int getStart(int outputIndex) {
            return outputIndex * stride - padding;
        }
    }

    public static Window ofSquare(int size, int stride, int padding) {
        Extent extent = new Extent(size, stride, padding);
        return new Window(extent, extent);
    }

    public List<Integer> getSizes() {
        return List.of(vertical.size, horizontal.size);
    }

    public List<Integer> getStrides() {
        return List.of(vertical.stride, horizontal.stride);
    }

    public List<Integer> getPaddings() {
        return List.of(vertical.padding, horizontal.padding);
    }

    Shape getOutputShape(Shape input, int channelCount) {
        if (!input.isSpatial()) {
            throw new InputException("It needs feature maps, but its input is " + input.getDimensions() + ".");
        }
        return Shape.ofFeatureMaps(
                channelCount, vertical.getOutputLength(input.height()), horizontal.getOutputLength(input.width()));
    }

    /** A new, modifiable map. */
    Map<String, Object> toOnnxAttributes() {
        List<Integer> pads = List.of(vertical.padding, horizontal.padding, vertical.padding, horizontal.padding);
        return new TreeMap<>(Map.of("kernel_shape", getSizes(), "strides", getStrides(), "pads", pads));
    }

    /** A new, modifiable map. */
    Map<String, Object> toDl4jFields() {
        return new TreeMap<>(Map.of(
                "kernelSize", getSizes(),
                "stride", getStrides(),
                "padding", getPaddings(),
                "convolutionMode", "Truncate",
                "cnn2dDataFormat", "NCHW"));
    }
}
