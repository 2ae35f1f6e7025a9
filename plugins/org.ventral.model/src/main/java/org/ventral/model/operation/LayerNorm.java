package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;

/** Layer normalisation (Ba et al., 2016) over the channels of a vector, of each token or of each pixel. */
public record LayerNorm(@SerializedName("epsilon") float epsilon) implements Operation {
    private static final int OPSET = 17;

    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        return Operation.getSingleInput(inputs);
    }

    @Override
    public List<ParameterSpec> getParameters(List<Shape> inputs) {
        int channelCount = inputs.get(0).channels();
        return List.of(
                ParameterSpec.ofTrainable(ParameterSpec.WEIGHT, channelCount),
                ParameterSpec.ofTrainable(ParameterSpec.BIAS, channelCount));
    }

    @Override
    public List<float[]> initializeParameters(List<Shape> inputs, UniformRandomProvider random) {
        int channelCount = inputs.get(0).channels();
        return List.of(Initializers.createOnes(channelCount), new float[channelCount]);
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        writer.requireOpset(OPSET);
        boolean isSpatial = inputs.get(0).isSpatial();
        String normalized = writer.addNode(
                "LayerNormalization",
                Map.of("epsilon", epsilon),
                isSpatial ? writer.addTranspose(writer.getInput(), 0, 2, 3, 1) : writer.getInput(),
                writer.addParameter(ParameterSpec.WEIGHT),
                writer.addParameter(ParameterSpec.BIAS));
        if (isSpatial) {
            writer.addTranspose(normalized, 0, 3, 1, 2);
        }
    }
}
