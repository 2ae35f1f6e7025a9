package org.ventral.model.pretrained;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.core.InputException;

/** A row-major tensor whose values are read on demand. */
record StoredTensor(List<Integer> dimensions, ValueReader reader) {
    /** Returns a new array on each call. */
    interface ValueReader {
        float[] readValues() throws IOException;
    }

    static StoredTensor createZeros(int length) {
        return new StoredTensor(List.of(length), () -> new float[length]);
    }

    /** Concatenates along the first axis. */
    static StoredTensor concatenate(List<StoredTensor> parts) {
        List<Integer> dimensions = new ArrayList<>(parts.get(0).dimensions);
        if (parts.stream().anyMatch(part -> !part.dimensions.equals(dimensions))) {
            throw new InputException("The query, key and value tensors have different shapes: "
                    + parts.stream().map(StoredTensor::dimensions).toList() + ".");
        }
        dimensions.set(0, parts.size() * parts.get(0).getLength(0));
        return new StoredTensor(dimensions, () -> {
            float[] values = {};
            for (StoredTensor part : parts) {
                values = ArrayUtils.addAll(values, part.readValues());
            }
            return values;
        });
    }

    /** 1 for an axis beyond the last. */
    int getLength(int axis) {
        return axis < dimensions.size() ? dimensions.get(axis) : 1;
    }

    int getSize() {
        return dimensions.stream().reduce(1, Math::multiplyExact);
    }

    float[] readValues() throws IOException {
        return reader.readValues();
    }
}
