package org.ventral.model.operation;

import com.google.gson.annotations.SerializedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ventral.core.InputException;
import org.ventral.model.spec.OnnxWriter;
import org.ventral.model.spec.Operation;
import org.ventral.model.spec.Shape;

/**
 * Multi-head scaled dot-product attention (Vaswani et al., 2017), without its projections. Each input token is the
 * concatenation of its query, key and value.
 */
public record SelfAttention(@SerializedName("heads") int headCount) implements Operation {
    private static final int OPSET = 23;
    private static final int PROJECTION_COUNT = 3;

    @Override
    public Shape getOutputShape(List<Shape> inputs) {
        Shape input = Operation.getSingleInput(inputs, Shape.Layout.TOKENS);
        if (headCount < 1 || input.channels() % ((long) PROJECTION_COUNT * headCount) != 0) {
            throw new InputException("Its " + input.channels()
                    + " channels cannot be split into the queries, keys and values of " + headCount + " heads.");
        }
        return input.withChannels(input.channels() / PROJECTION_COUNT);
    }

    @Override
    public void writeOnnx(OnnxWriter writer, List<Shape> inputs) {
        writer.requireOpset(OPSET);
        int width = getOutputShape(inputs).channels();
        List<String> projections = new ArrayList<>();
        for (int i = 0; i < PROJECTION_COUNT; i++) {
            projections.add(writer.addSlice(writer.getInput(), 2, i * width, (i + 1) * width));
        }
        writer.addNode("Attention", Map.of("q_num_heads", headCount, "kv_num_heads", headCount), projections);
    }
}
