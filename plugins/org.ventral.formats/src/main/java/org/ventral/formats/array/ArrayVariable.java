package org.ventral.formats.array;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/** A named array in a file. Its values are read lazily. */
public sealed interface ArrayVariable permits NumericArray, StringArray, ArrayVariable.Unreadable {
    /**
     * A variable whose type or encoding is unsupported. It fails only when it is read.
     *
     * @param reason the rest of a sentence that starts with the variable's name, followed by how to save it instead
     * @param shape empty if unknown
     */
    record Unreadable(String name, String reason, int[] shape, List<String> dimensions) implements ArrayVariable {
        Unreadable(String name, String reason) {
            this(name, reason, new int[0], List.of());
        }

        public boolean hasShape() {
            return shape.length > 0;
        }

        @Override
        public List<String> readTexts() {
            throw new InputException("'" + NameStrings.abbreviate(name) + "' " + reason);
        }
    }

    String name();

    /** The shape as the writing program shows it, so a MATLAB array's axes are in MATLAB's order. */
    int[] shape();

    /** The NetCDF dimension names. Empty in other formats. */
    List<String> dimensions();

    /** All values as text in row-major order, with an empty string for a missing one. For ids and labels. */
    List<String> readTexts();

    default long getSize() {
        return Arrays.stream(shape()).asLongStream().reduce(1, (product, length) -> product * length);
    }

    /** The number of axes that are longer than 1. MATLAB has no vector that is not also a matrix. */
    default int getRank() {
        return (int) Arrays.stream(shape()).filter(length -> length > 1).count();
    }

    /** Such as {@code rates (640 x 63)}. */
    default String describe() {
        return NameStrings.abbreviate(name()) + " ("
                + Arrays.stream(shape()).mapToObj(Integer::toString).collect(Collectors.joining(" x ")) + ")";
    }
}
