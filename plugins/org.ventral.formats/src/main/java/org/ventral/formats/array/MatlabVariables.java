package org.ventral.formats.array;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.formats.array.MatlabValue.Cell;
import org.ventral.formats.array.MatlabValue.Numbers;
import org.ventral.formats.array.MatlabValue.Struct;
import org.ventral.formats.array.MatlabValue.Text;

/**
 * Flattens MATLAB values into variables. A struct's field is named {@code struct.field}. The elements of a cell or
 * struct array of any rank are stacked along one new last axis, in column-major order, if they have the same size.
 */
final class MatlabVariables {
    private final List<ArrayVariable> variables = new ArrayList<>();

    private MatlabVariables() {}

    static List<ArrayVariable> flatten(Map<String, MatlabValue> values) {
        MatlabVariables result = new MatlabVariables();
        values.forEach((name, value) -> result.add(name, List.of(value)));
        return result.variables;
    }

    private void add(String name, List<MatlabValue> stack) {
        List<MatlabValue> nonEmpty =
                stack.stream().filter(value -> !MatlabValue.EMPTY.equals(value)).toList();
        if (nonEmpty.isEmpty()) {
            return;
        }
        MatlabValue first = nonEmpty.get(0);
        if (nonEmpty.stream().allMatch(Text.class::isInstance)) {
            variables.add(concatenateText(name, stack));
        } else if (first instanceof Numbers numbers && stack.stream().allMatch(value -> hasShapeOf(numbers, value))) {
            variables.add(ArrayFile.readOrMarkUnreadable(name, () -> stackNumbers(name, cast(stack, Numbers.class))));
        } else if (stack.stream()
                .allMatch(value -> value instanceof Cell cell && isStackable(cell.elements(), stack))) {
            add(
                    name,
                    cast(stack, Cell.class).stream()
                            .flatMap(cell -> cell.elements().stream())
                            .toList());
        } else if (first instanceof Struct struct
                && stack.stream().allMatch(value -> hasFieldsOf(struct, value, stack))) {
            for (String field : struct.fields().keySet()) {
                add(
                        name + "." + field,
                        cast(stack, Struct.class).stream()
                                .flatMap(element -> element.fields().getOrDefault(field, List.of()).stream())
                                .toList());
            }
        } else {
            variables.add(createUnreadable(name, stack));
        }
    }

    private static boolean hasShapeOf(Numbers first, MatlabValue value) {
        return value instanceof Numbers numbers && Arrays.equals(numbers.storedShape(), first.storedShape());
    }

    private static boolean hasFieldsOf(Struct first, MatlabValue value, List<MatlabValue> stack) {
        return value instanceof Struct struct
                && struct.fields().keySet().equals(first.fields().keySet())
                && struct.fields().values().stream().allMatch(elements -> isStackable(elements, stack));
    }

    /** Within a stack, only scalar containers are unwrapped, so that the stack keeps its length. */
    private static boolean isStackable(List<MatlabValue> elements, List<MatlabValue> stack) {
        return stack.size() == 1 || elements.size() == 1;
    }

    private static ArrayVariable concatenateText(String name, List<MatlabValue> stack) {
        List<Text> texts = stack.stream()
                .map(value -> value instanceof Text text ? text : new Text(1, () -> List.of("")))
                .toList();
        int[] shape = {texts.stream().mapToInt(Text::count).sum()};
        return new StringArray(
                name,
                shape,
                List.of(),
                () -> texts.stream()
                        .flatMap(text -> text.strings().get().stream())
                        .toList());
    }

    private static ArrayVariable stackNumbers(String name, List<Numbers> stack) {
        Numbers first = stack.get(0);
        if (stack.size() == 1) {
            return new NumericArray(name, first.storedShape(), true, List.of(), first.element(), first.tiles());
        }
        ElementType element =
                stack.stream().allMatch(numbers -> numbers.element().equals(first.element()))
                        ? first.element()
                        : new ElementType('f', Double.BYTES, ByteOrder.LITTLE_ENDIAN);
        TileSource tiles = TileSource.create(
                ArrayUtils.addFirst(first.storedShape(), 1),
                (origin, destination) -> System.arraycopy(
                        stack.get(origin[0]).readColumnMajor(name), 0, destination, 0, destination.length));
        int[] storedShape = ArrayUtils.addFirst(first.storedShape(), stack.size());
        return new NumericArray(name, storedShape, true, List.of(), element, () -> tiles);
    }

    private static ArrayVariable createUnreadable(String name, List<MatlabValue> stack) {
        int[] shape = {stack.size()};
        for (MatlabValue value : stack) {
            if (value instanceof MatlabValue.Unreadable unreadable) {
                return new ArrayVariable.Unreadable(
                        name, unreadable.reason(), stack.size() == 1 ? unreadable.shape() : shape, List.of());
            }
        }
        return new ArrayVariable.Unreadable(
                name,
                "has elements that differ in size or class. Save it as one matrix, padded with NaN, or as a cellstr.",
                shape,
                List.of());
    }

    private static <T> List<T> cast(List<MatlabValue> stack, Class<T> type) {
        return stack.stream().map(type::cast).toList();
    }
}
