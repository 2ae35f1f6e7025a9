package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.ventral.model.spec.Dl4jLayer;
import org.ventral.model.spec.Dl4jOperation;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.SampleOperation;
import org.ventral.model.spec.Shape;

/** An element-wise nonlinearity. */
public record Activation(@SerializedName("function") Nonlinearity nonlinearity)
        implements SampleOperation, Dl4jOperation {
    public static final Activation RELU = new Activation(Nonlinearity.RELU);

    /** A function, its derivative in terms of its output, and its names in ONNX and Deeplearning4j. */
    public enum Nonlinearity {
        @SerializedName("relu")
        RELU("Relu", "ReLU", x -> Math.max(0, x), Math::signum),
        @SerializedName("tanh")
        TANH("Tanh", "TanH", StrictMath::tanh, y -> 1 - y * y),
        @SerializedName("sigmoid")
        SIGMOID("Sigmoid", "Sigmoid", x -> 1 / (1 + StrictMath.exp(-x)), y -> y * (1 - y));

        private final String onnxName;
        private final String dl4jName;
        private final DoubleUnaryOperator function;
        private final DoubleUnaryOperator derivative;

        Nonlinearity(String onnxName, String dl4jName, DoubleUnaryOperator function, DoubleUnaryOperator derivative) {
            this.onnxName = onnxName;
            this.dl4jName = dl4jName;
            this.function = function;
            this.derivative = derivative;
        }
    }

    public Activation {
        Objects.requireNonNull(nonlinearity);
    }

    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        return Operation.getSingleInput(inputs);
    }

    @Override
    public void forward(List<Shape> shapes, float[][] inputs, float[] output) {
        for (int i = 0; i < output.length; i++) {
            output[i] = (float) nonlinearity.function.applyAsDouble(inputs[0][i]);
        }
    }

    @Override
    public void backward(List<Shape> shapes, float[][] inputs, float[] outputGradient, float[][] inputGradients) {
        for (int i = 0; i < outputGradient.length; i++) {
            double output = nonlinearity.function.applyAsDouble(inputs[0][i]);
            inputGradients[0][i] += outputGradient[i] * (float) nonlinearity.derivative.applyAsDouble(output);
        }
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        writer.addNode(nonlinearity.onnxName, writer.getInput());
    }

    @Override
    public Dl4jLayer toDl4j(List<Shape> inputs) {
        return Dl4jLayer.ofLayer(
                "ActivationLayer", Map.of("activationFn", Dl4jLayer.createActivation(nonlinearity.dl4jName)));
    }
}
