package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.Shape;

/** The Gaussian error linear unit (Hendrycks and Gimpel, 2016): x times the normal distribution function of x. */
public record Gelu(@SerializedName("approximation") Approximation approximation) implements Operation {
    public static final Gelu EXACT = new Gelu(Approximation.NONE);

    private static final int OPSET = 20;
    private static final float SIGMOID_SLOPE = 1.702f;

    /** What replaces the distribution function. */
    public enum Approximation {
        @SerializedName("none")
        NONE,
        @SerializedName("tanh")
        TANH,
        /** CLIP's QuickGELU. */
        @SerializedName("sigmoid")
        SIGMOID
    }

    public Gelu {
        Objects.requireNonNull(approximation);
    }

    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        return Operation.getSingleInput(inputs);
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        String input = writer.getInput();
        if (approximation == Approximation.SIGMOID) {
            String scaled = writer.addNode("Mul", input, writer.addScalar(SIGMOID_SLOPE));
            writer.addNode("Mul", input, writer.addNode("Sigmoid", scaled));
        } else {
            writer.requireOpset(OPSET);
            writer.addNode("Gelu", Map.of("approximate", approximation == Approximation.TANH ? "tanh" : "none"), input);
        }
    }
}
