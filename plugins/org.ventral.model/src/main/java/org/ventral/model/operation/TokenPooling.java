package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import org.ventral.core.InputException;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.Shape;

/** The mean of the tokens from {@code startIndex} to {@code endIndex}, exclusive. From 0 to 1 it is the class token. */
public record TokenPooling(
        @SerializedName("start") int startIndex,
        @SerializedName("end") int endIndex) implements Operation {
    private static final int OPSET = 18;

    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        Shape input = Operation.getSingleInput(inputs, Shape.Layout.TOKENS);
        if (startIndex < 0 || endIndex <= startIndex || endIndex > input.getTokenCount()) {
            throw new InputException("It pools the tokens from " + startIndex + " to " + endIndex
                    + ", but its input has " + input.getTokenCount() + ".");
        }
        return Shape.ofVector(input.channels());
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        writer.requireOpset(OPSET);
        String tokens = writer.addSlice(writer.getInput(), 1, startIndex, endIndex);
        writer.addNode("ReduceMean", Map.of("keepdims", 0), tokens, writer.addIntegers(1));
    }
}
