package org.ventral.formats.array;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Extracts the elements of a NumPy object array of strings or integers, which is what pandas gives for a column of ids.
 * The pickle is parsed as data and never executed: imports and calls only push a placeholder, and any opcode that such
 * an array does not need ends the parse.
 */
final class PickledStrings {
    /** Stands for any value that cannot be an id. */
    private static final Object PLACEHOLDER = new Object();

    private final ByteBuffer input;
    private final List<Object> stack = new ArrayList<>();
    private final Deque<Integer> marks = new ArrayDeque<>();
    private final Map<Integer, Object> memo = new HashMap<>();

    /** The pickle's only list, which holds the elements in row-major order. */
    private final List<Object> elements = new ArrayList<>();

    /** The keys and values of its dictionaries. */
    private final List<Object> entries = new ArrayList<>();

    private int listCount;
    private int dictionaryCount;

    private PickledStrings(byte[] pickle) {
        input = ByteBuffer.wrap(pickle).order(ByteOrder.LITTLE_ENDIAN);
    }

    /**
     * Empty unless the pickle holds exactly {@code count} strings or integers, or one dictionary from integers to strings,
     * which gives its keys and values in turn. {@code None} gives an empty string.
     */
    static Optional<List<String>> parse(byte[] pickle, long count) {
        PickledStrings parser = new PickledStrings(pickle);
        try {
            for (byte opcode = parser.input.get(); opcode != '.'; opcode = parser.input.get()) {
                parser.applyOpcode(Byte.toUnsignedInt(opcode));
            }
        } catch (RuntimeException e) {
            return Optional.empty();
        }
        List<Object> values = parser.dictionaryCount == 0 ? parser.elements : parser.entries;
        boolean valid = parser.listCount == 1
                && parser.elements.size() == count
                && (parser.dictionaryCount == 0 || (count == 1 && parser.hasIntegerKeys()))
                && values.stream().allMatch(String.class::isInstance);
        return valid ? Optional.of(values.stream().map(String.class::cast).toList()) : Optional.empty();
    }

    private boolean hasIntegerKeys() {
        return dictionaryCount == 1
                && IntStream.range(0, entries.size() / 2)
                        .allMatch(i -> entries.get(2 * i) instanceof String key && key.matches("-?\\d+"));
    }

    /** The comments give the opcodes' names in Python's {@code pickletools}. */
    private void applyOpcode(int opcode) {
        switch (opcode) {
            case 0x80 -> input.get(); // PROTO
            case 0x95 -> input.getLong(); // FRAME
            case '(' -> marks.push(stack.size()); // MARK
            case 0x8C, 'C' -> stack.add(readText(readUnsignedByte())); // SHORT_BINUNICODE, SHORT_BINBYTES
            case 'X', 'B' -> stack.add(readText(input.getInt())); // BINUNICODE, BINBYTES
            case 'K' -> stack.add(Integer.toString(readUnsignedByte())); // BININT1
            case 'M' -> stack.add(Integer.toString(input.getChar())); // BININT2
            case 'J' -> stack.add(Integer.toString(input.getInt())); // BININT
            case 'N' -> stack.add(""); // NONE
            case ')', 0x88, 0x89 -> replaceTop(0); // EMPTY_TUPLE, NEWTRUE, NEWFALSE
            case 0x85 -> replaceTop(1); // TUPLE1
            case 0x86, 0x93, 'R', 'b' -> replaceTop(2); // TUPLE2, STACK_GLOBAL, REDUCE, BUILD
            case 0x87 -> replaceTop(3); // TUPLE3
            case 't' -> replaceTop(stack.size() - marks.pop()); // TUPLE
            case 'c' -> { // GLOBAL: a module and a name, one per line
                for (int lineCount = 0; lineCount < 2; ) {
                    lineCount += input.get() == '\n' ? 1 : 0;
                }
                replaceTop(0);
            }
            case ']' -> { // EMPTY_LIST
                listCount++;
                replaceTop(0);
            }
            case '}' -> { // EMPTY_DICT
                dictionaryCount++;
                replaceTop(0);
            }
            case 's' -> entries.addAll(popValues(2)); // SETITEM
            case 'u' -> entries.addAll(popValues(stack.size() - marks.pop())); // SETITEMS
            case 'a' -> elements.addAll(popValues(1)); // APPEND
            case 'e' -> elements.addAll(popValues(stack.size() - marks.pop())); // APPENDS
            case 0x94 -> memoizeTop(memo.size()); // MEMOIZE
            case 'q' -> memoizeTop(readUnsignedByte()); // BINPUT
            case 'r' -> memoizeTop(input.getInt()); // LONG_BINPUT
            case 'h' -> stack.add(memo.getOrDefault(readUnsignedByte(), PLACEHOLDER)); // BINGET
            case 'j' -> stack.add(memo.getOrDefault(input.getInt(), PLACEHOLDER)); // LONG_BINGET
            default -> throw new IllegalArgumentException("unsupported pickle opcode " + opcode);
        }
    }

    private void memoizeTop(int key) {
        memo.put(key, stack.get(stack.size() - 1));
    }

    private void replaceTop(int count) {
        popValues(count);
        stack.add(PLACEHOLDER);
    }

    private List<Object> popValues(int count) {
        List<Object> top = stack.subList(stack.size() - count, stack.size());
        List<Object> values = List.copyOf(top);
        top.clear();
        return values;
    }

    private int readUnsignedByte() {
        return Byte.toUnsignedInt(input.get());
    }

    private String readText(int length) {
        String text = new String(input.array(), input.position(), length, StandardCharsets.UTF_8);
        input.position(input.position() + length);
        return text;
    }
}
