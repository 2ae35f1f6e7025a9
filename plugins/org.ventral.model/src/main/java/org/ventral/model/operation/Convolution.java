package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.ventral.model.spec.Dl4jLayer;
import org.ventral.model.spec.Dl4jOperation;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;

/** A 2-D cross-correlation with zero padding. Its weight is by filter, input channel, row and column. */
public record Convolution(
        @SerializedName("filters") int filterCount,
        @SerializedName("window") Window window,
        @SerializedName("bias") boolean hasBias)
        implements Dl4jOperation {
    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        return window.getOutputShape(Operation.getSingleInput(inputs), filterCount);
    }

    @Override
    public List<ParameterSpec> getParameters(List<Shape> inputs) {
        ParameterSpec weight = ParameterSpec.ofTrainable(
                ParameterSpec.WEIGHT,
                filterCount,
                inputs.get(0).channels(),
                window.vertical().size(),
                window.horizontal().size());
        return hasBias ? List.of(ParameterSpec.ofTrainable(ParameterSpec.BIAS, filterCount), weight) : List.of(weight);
    }

    @Override
    public List<float[]> initializeParameters(List<Shape> inputs, UniformRandomProvider random) {
        int fanIn = inputs.get(0).channels()
                * window.vertical().size()
                * window.horizontal().size();
        float[] weight = Initializers.drawUniform(random, fanIn, filterCount * fanIn);
        return hasBias ? List.of(Initializers.drawUniform(random, fanIn, filterCount), weight) : List.of(weight);
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        writeOnnxNode(writer, window.toOnnxAttributes());
    }

    void writeOnnxNode(OnnxWriter writer, Map<String, Object> attributes) {
        List<String> operands = new ArrayList<>(List.of(writer.getInput(), writer.addParameter(ParameterSpec.WEIGHT)));
        if (hasBias) {
            operands.add(writer.addParameter(ParameterSpec.BIAS));
        }
        writer.addNode("Conv", attributes, operands);
    }

    @Override
    public Dl4jLayer toDl4j(List<Shape> inputs) {
        Map<String, Object> fields = window.toDl4jFields();
        fields.put("hasBias", hasBias);
        return Dl4jLayer.ofTrainableLayer("ConvolutionLayer", inputs.get(0).channels(), filterCount, fields);
    }
}
