package org.ventral.model.spec;

import java.util.List;

/**
 * A vertex of a {@link ModelSpec}.
 *
 * @param inputs the names of earlier layers, or {@link ModelSpec#INPUT}
 */
public record Layer(String name, Operation operation, List<String> inputs) {
    public Layer {
        inputs = List.copyOf(inputs);
    }
}
