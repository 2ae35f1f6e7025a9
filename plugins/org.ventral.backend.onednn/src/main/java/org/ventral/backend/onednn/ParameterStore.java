package org.ventral.backend.onednn;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ventral.backend.onednn.binding.NativeArena;
import org.ventral.backend.onednn.binding.NativeFloats;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;

/** A network's parameters and their gradients in native memory. Gradient pages cost nothing until they are written. */
final class ParameterStore {
    private final ModelSpec spec;
    private final List<Entry> entries;

    /** A weight of rank 2 or more is by position, input channel and output channel. */
    record Entry(NativeFloats values, NativeFloats gradient) {}

    ParameterStore(ModelSpec spec, NativeArena arena) {
        this.spec = spec;
        entries = spec.getParameters().stream()
                .map(parameter -> parameter.spec().getSize())
                .map(size -> new Entry(arena.allocateFloats(size), arena.allocateFloats(size)))
                .toList();
    }

    Entry get(ModelSpec.Parameter parameter) {
        return entries.get(parameter.index());
    }

    Entry get(Layer layer, String name) {
        return Objects.requireNonNull(find(layer, name), name);
    }

    @Nullable
    Entry find(Layer layer, String name) {
        return spec.findParameter(layer, name).map(this::get).orElse(null);
    }

    float[] toInternalOrder(ModelSpec.Parameter parameter, float[] values) {
        List<Integer> dimensions = parameter.spec().dimensions();
        return dimensions.size() < 2 ? values : reverseAxes(values, dimensions.get(0), getInputChannelCount(parameter));
    }

    float[] toCanonicalOrder(ModelSpec.Parameter parameter, float[] values) {
        List<Integer> dimensions = parameter.spec().dimensions();
        int channelCount = getInputChannelCount(parameter);
        return dimensions.size() < 2
                ? values
                : reverseAxes(values, values.length / dimensions.get(0) / channelCount, channelCount);
    }

    private int getInputChannelCount(ModelSpec.Parameter parameter) {
        return spec.getInputShapes(parameter.layer()).get(0).channels();
    }

    /** From [first][middle][last] to [last][middle][first]. */
    private static float[] reverseAxes(float[] values, int firstLength, int middleLength) {
        int lastLength = values.length / firstLength / middleLength;
        float[] result = new float[values.length];
        for (int j = 0; j < middleLength; j++) {
            for (int i = 0; i < firstLength; i++) {
                for (int k = 0; k < lastLength; k++) {
                    result[(k * middleLength + j) * firstLength + i] = values[(i * middleLength + j) * lastLength + k];
                }
            }
        }
        return result;
    }
}
