package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.ventral.model.spec.Dl4jLayer;
import org.ventral.model.spec.Dl4jOperation;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Shape;

/** A fully connected layer without an activation function. Its weight is by unit and input. */
public record Dense(@SerializedName("units") int unitCount) implements Dl4jOperation {
    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        Operation.getSingleInput(inputs);
        return Shape.ofVector(unitCount);
    }

    @Override
    public List<ParameterSpec> getParameters(List<Shape> inputs) {
        return List.of(
                ParameterSpec.ofTrainable(
                        ParameterSpec.WEIGHT, unitCount, inputs.get(0).getSize()),
                ParameterSpec.ofTrainable(ParameterSpec.BIAS, unitCount));
    }

    @Override
    public List<float[]> initializeParameters(List<Shape> inputs, UniformRandomProvider random) {
        int fanIn = inputs.get(0).getSize();
        return List.of(
                Initializers.drawUniform(random, fanIn, unitCount * fanIn),
                Initializers.drawUniform(random, fanIn, unitCount));
    }

    @Override
    public boolean flattensInput() {
        return true;
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        writer.addNode(
                "Gemm",
                Map.of("transB", 1),
                writer.getInput(),
                writer.addParameter(ParameterSpec.WEIGHT),
                writer.addParameter(ParameterSpec.BIAS));
    }

    @Override
    public Dl4jLayer toDl4j(List<Shape> inputs) {
        return Dl4jLayer.ofTrainableLayer("DenseLayer", inputs.get(0).getSize(), unitCount, Map.of("hasBias", true));
    }
}
