package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;

/** A {@link Dense} layer that is applied to each token. */
public record TokenDense(@SerializedName("units") int unitCount) implements Operation {
    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        return Operation.getSingleInput(inputs, Shape.Layout.TOKENS).withChannels(unitCount);
    }

    @Override
    public List<ParameterSpec> getParameters(List<Shape> inputs) {
        return new Dense(unitCount).getParameters(getTokenInputs(inputs));
    }

    @Override
    public List<float[]> initializeParameters(List<Shape> inputs, UniformRandomProvider random) {
        return new Dense(unitCount).initializeParameters(getTokenInputs(inputs), random);
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        String weight = writer.addTranspose(writer.addParameter(ParameterSpec.WEIGHT), 1, 0);
        String product = writer.addNode("MatMul", writer.getInput(), weight);
        writer.addNode("Add", product, writer.addParameter(ParameterSpec.BIAS));
    }

    private static List<Shape> getTokenInputs(List<Shape> inputs) {
        return List.of(Shape.ofVector(inputs.get(0).channels()));
    }
}
