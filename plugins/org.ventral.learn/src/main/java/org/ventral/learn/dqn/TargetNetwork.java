package org.ventral.learn.dqn;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.FrameBatch;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.Weights;

/** A frozen copy of the online network. It caches each frame's Q-values until its weights change. */
final class TargetNetwork implements AutoCloseable {
    private final TrainableNetwork network;
    private final Map<Integer, float[]> valueCache = new HashMap<>();

    TargetNetwork(Weights weights, Backend backend) {
        network = backend.createNetwork(weights);
    }

    void copyWeightsFrom(TrainableNetwork source) {
        network.copyWeightsFrom(source);
        valueCache.clear();
    }

    void setWeights(Weights weights) {
        network.setWeights(weights);
        valueCache.clear();
    }

    Weights getWeights() {
        return network.getWeights();
    }

    /** The Q-values of each frame. {@code stacks} gives the input for frame indices. */
    List<float[]> computeQValues(List<Integer> frameIndices, Function<List<Integer>, FrameBatch> stacks) {
        List<Integer> uncachedIndices = frameIndices.stream()
                .distinct()
                .filter(frame -> !valueCache.containsKey(frame))
                .toList();
        float[][] values = network.predict(stacks.apply(uncachedIndices));
        for (int i = 0; i < values.length; i++) {
            valueCache.put(uncachedIndices.get(i), values[i]);
        }
        return frameIndices.stream()
                .map(frame -> Objects.requireNonNull(valueCache.get(frame)))
                .toList();
    }

    @Override
    public void close() {
        network.close();
    }
}
