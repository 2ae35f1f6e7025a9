package org.ventral.model;

import java.io.IOException;
import org.ventral.model.spec.Weights;

/**
 * A network's weights after {@code step} updates. They are loaded on demand, so a long series need not fit the heap.
 */
public record Snapshot(int step, WeightsLoader loader) {
    /** Loads the weights. */
    public interface WeightsLoader {
        Weights load() throws IOException;
    }

    public static Snapshot of(int step, Weights weights) {
        return new Snapshot(step, () -> weights);
    }

    public Weights loadWeights() throws IOException {
        return loader.load();
    }
}
