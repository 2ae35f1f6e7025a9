package org.ventral.formats.array;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.StringUtils;
import org.ventral.formats.NameStrings;

/** A value in a MAT-file of any version. The elements of cell and struct arrays are in column-major order. */
sealed interface MatlabValue {
    /** An array of any class with no elements. */
    MatlabValue EMPTY = new Cell(List.of());

    /**
     * A real numeric or logical array.
     *
     * @param storedShape the reverse of MATLAB's size
     * @param bytes the undecoded values
     */
    record Numbers(int[] storedShape, ElementType element, IOSupplier<TileSource> tiles, Supplier<ByteBuffer> bytes)
            implements MatlabValue {
        double[] readColumnMajor(String name) {
            return new NumericArray(name, storedShape, false, List.of(), element, tiles).readValues();
        }
    }

    /** The rows of a char matrix, or the elements of a string array. */
    record Text(int count, Supplier<List<String>> strings) implements MatlabValue {}

    record Cell(List<MatlabValue> elements) implements MatlabValue {}

    /** {@code fields} holds each field's value in every element of the struct array. */
    record Struct(Map<String, List<MatlabValue>> fields) implements MatlabValue {}

    /** {@code shape} is MATLAB's size, or empty if unknown. */
    record Unreadable(String reason, int[] shape) implements MatlabValue {}

    /** {@code codePoints} supplies the characters in column-major order. */
    static MatlabValue createCharArray(int[] shape, Supplier<int[]> codePoints) {
        if (shape.length != 2) {
            return new Unreadable("is a char array with more than 2 dimensions. Save it as a cellstr.", new int[0]);
        }
        return new Text(shape[0], () -> {
            int[] characters = codePoints.get();
            List<String> rows = new ArrayList<>();
            for (int row = 0; row < shape[0]; row++) {
                StringBuilder text = new StringBuilder();
                for (int i = row; i < characters.length; i += shape[0]) {
                    text.appendCodePoint(characters[i]);
                }
                rows.add(StringUtils.substringBefore(text.toString(), '\0'));
            }
            return rows;
        });
    }

    static MatlabValue createSparse(int[] shape) {
        return new Unreadable("is a sparse matrix. Save full(...) of it.", shape);
    }

    static MatlabValue createComplex(int[] shape) {
        return new Unreadable("is complex. Save real(...) or abs(...) of it.", shape);
    }

    static MatlabValue createObject(String className) {
        return new Unreadable(
                "is a MATLAB object of the unsupported class '" + NameStrings.abbreviate(className)
                        + "'. Save its text as a cellstr and its numbers as a matrix.",
                new int[0]);
    }
}
