package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.ventral.core.InputException;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;

/**
 * A {@link Convolution} whose channels and filters are split into independent groups. With one channel per group it is
 * depthwise. Its weight is by filter, input channel within the group, row and column.
 */
public record GroupedConvolution(
        @SerializedName("filters") int filterCount,
        @SerializedName("groups") int groupCount,
        @SerializedName("window") Window window,
        @SerializedName("bias") boolean hasBias)
        implements Operation {
    /** Returns a {@link Convolution} for one group, because more back ends support it. */
    public static Operation create(int filterCount, int groupCount, Window window, boolean hasBias) {
        return groupCount == 1
                ? new Convolution(filterCount, window, hasBias)
                : new GroupedConvolution(filterCount, groupCount, window, hasBias);
    }

    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        Shape input = Operation.getSingleInput(inputs);
        if (groupCount < 1 || input.channels() % groupCount != 0 || filterCount % groupCount != 0) {
            throw new InputException("Its " + input.channels() + " channels and " + filterCount
                    + " filters cannot be split into " + groupCount + " groups.");
        }
        return window.getOutputShape(input, filterCount);
    }

    @Override
    public List<ParameterSpec> getParameters(List<Shape> inputs) {
        return toConvolution().getParameters(getGroupInputs(inputs));
    }

    @Override
    public List<float[]> initializeParameters(List<Shape> inputs, UniformRandomProvider random) {
        return toConvolution().initializeParameters(getGroupInputs(inputs), random);
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        Map<String, Object> attributes = window.toOnnxAttributes();
        attributes.put("group", groupCount);
        toConvolution().writeOnnxNode(writer, attributes);
    }

    private Convolution toConvolution() {
        return new Convolution(filterCount, window, hasBias);
    }

    private List<Shape> getGroupInputs(List<Shape> inputs) {
        return List.of(inputs.get(0).withChannels(inputs.get(0).channels() / groupCount));
    }
}
