package org.ventral.model.operation;

import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;

/** Multiplies each channel by a learned factor (Touvron et al., 2021). */
public record LayerScale() implements Operation {
    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        return Operation.getSingleInput(inputs);
    }

    @Override
    public List<ParameterSpec> getParameters(List<Shape> inputs) {
        return List.of(
                ParameterSpec.ofTrainable(ParameterSpec.WEIGHT, inputs.get(0).channels()));
    }

    @Override
    public List<float[]> initializeParameters(List<Shape> inputs, UniformRandomProvider random) {
        return List.of(Initializers.createOnes(inputs.get(0).channels()));
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        String factors = writer.addParameter(ParameterSpec.WEIGHT);
        writer.addNode(
                "Mul",
                writer.getInput(),
                inputs.get(0).isSpatial() ? writer.addNode("Reshape", factors, writer.addIntegers(-1, 1, 1)) : factors);
    }
}
