package org.ventral.formats.array;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.ventral.formats.array.MatlabValue.Numbers;

/**
 * Decodes MATLAB {@code string} arrays. Such a variable holds only an object id. The text is in the file's subsystem, a
 * cell array whose first cell maps objects to the cells of their properties. MathWorks does not document this layout,
 * so any deviation from it makes the variable unreadable.
 */
final class MatlabStrings {
    private static final int OBJECT_REFERENCE = 0xDD000000;
    private static final int OBJECT_RECORD_INTS = 6;
    private static final int FIRST_PROPERTY_CELL = 2;
    private static final int CELL_PROPERTY = 1;
    private static final long MISSING_STRING = -1;

    private final IntFunction<MatlabValue> subsystemCells;

    /** The cell that holds each object's first saved property, by object id; -1 if there is none. */
    private final List<Integer> cellIndices = new ArrayList<>();

    MatlabStrings(IntFunction<MatlabValue> subsystemCells) {
        this.subsystemCells = subsystemCells;
    }

    /** {@code reference} is the uint32 array {@code [marker, 2, 1, 1, object id, class id]}. */
    MatlabValue decode(MatlabValue reference) {
        try {
            IntBuffer ids = getBytes(reference).asIntBuffer();
            checkLayout(ids.remaining() == 6 && ids.get(0) == OBJECT_REFERENCE);
            if (cellIndices.isEmpty()) {
                cellIndices.addAll(
                        readCellIndices(getBytes(subsystemCells.apply(0)).asIntBuffer()));
            }
            List<String> strings = readStrings(getBytes(subsystemCells.apply(cellIndices.get(ids.get(4)))));
            return strings.isEmpty() ? MatlabValue.EMPTY : new MatlabValue.Text(strings.size(), () -> strings);
        } catch (RuntimeException e) {
            return new MatlabValue.Unreadable(
                    "is a MATLAB string array in an unsupported layout. Save cellstr(...) of it.", new int[0]);
        }
    }

    /** After a version and a name count come the byte offsets of the classes, saved properties and objects. */
    private static List<Integer> readCellIndices(IntBuffer metadata) {
        checkLayout(metadata.get(0) >= 2 && metadata.get(0) <= 4);
        int objectsStart = metadata.get(4) / Integer.BYTES;
        int objectsEnd = metadata.get(5) / Integer.BYTES;
        // A property list is a count and that many (name, kind, value) triples, padded to 8 bytes.
        List<Integer> cellsByList = new ArrayList<>();
        for (int i = metadata.get(3) / Integer.BYTES; i < objectsStart; ) {
            int count = metadata.get(i);
            checkLayout(count >= 0 && count < objectsStart);
            boolean inCell = count > 0 && metadata.get(i + 2) == CELL_PROPERTY;
            cellsByList.add(inCell ? FIRST_PROPERTY_CELL + metadata.get(i + 3) : -1);
            i += (2 + 3 * count) / 2 * 2;
        }
        List<Integer> cellsByObject = new ArrayList<>();
        for (int i = objectsStart; i < objectsEnd; i += OBJECT_RECORD_INTS) {
            cellsByObject.add(cellsByList.get(metadata.get(i + 3)));
        }
        return cellsByObject;
    }

    /** The uint64 values are a version, the rank, the size and each string's length. UTF-16 text follows. */
    private static List<String> readStrings(ByteBuffer property) {
        checkLayout(property.getLong() == 1);
        long count = 1;
        for (long rank = property.getLong(); rank > 0; rank--) {
            count = Math.multiplyExact(count, property.getLong());
        }
        CharBuffer text = property.duplicate()
                .order(property.order())
                .position(Math.toIntExact(property.position() + count * Long.BYTES))
                .asCharBuffer();
        List<String> strings = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            long storedLength = property.getLong();
            int length = storedLength == MISSING_STRING ? 0 : Math.toIntExact(storedLength);
            strings.add(text.subSequence(0, length).toString());
            text.position(text.position() + length);
        }
        return strings;
    }

    private static ByteBuffer getBytes(MatlabValue value) {
        return ((Numbers) value).bytes().get();
    }

    private static void checkLayout(boolean expected) {
        if (!expected) {
            throw new IllegalArgumentException("unexpected subsystem layout");
        }
    }
}
