package org.ventral.core.image;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The integer tags of one image file directory (IFD) in a TIFF file or an EXIF block. ImageIO exposes neither EXIF
 * blocks nor the tags of a file that it cannot decode. Malformed data causes an {@link IndexOutOfBoundsException}.
 */
record TiffDirectory(ByteBuffer data, int offset) {
    private static final int ENTRY_BYTES = 12;
    private static final int TYPE_SHORT = 3;
    private static final int TYPE_LONG = 4;

    static TiffDirectory readFirst(ByteBuffer data) {
        data.order(data.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        return new TiffDirectory(data, data.getInt(4));
    }

    /** Returns the first value of {@code tag}, or {@code defaultValue} if the tag is absent. */
    int getValue(int tag, int defaultValue) {
        OptionalInt entry = findEntry(tag);
        if (entry.isEmpty()) {
            return defaultValue;
        }
        int valueBytes = getValueBytes(entry.getAsInt());
        int index = entry.getAsInt() + 8;
        if ((long) valueBytes * data.getInt(entry.getAsInt() + 4) > Integer.BYTES) {
            index = data.getInt(index);
        }
        return switch (valueBytes) {
            case Integer.BYTES -> data.getInt(index);
            case Short.BYTES -> data.getChar(index);
            default -> data.get(index) & 0xFF;
        };
    }

    /** Overwrites {@code tag}, which must be present, with a single SHORT value. */
    void setValue(int tag, int value) {
        int entry = findEntry(tag).orElseThrow();
        data.putShort(entry + 2, (short) TYPE_SHORT).putInt(entry + 4, 1).putShort(entry + 8, (short) value);
    }

    /** Empty after the last directory, and also if the link points outside the file. */
    Optional<TiffDirectory> findNext() {
        int linkIndex = getEntryIndex(data.getChar(offset));
        int next = linkIndex <= data.limit() - Integer.BYTES ? data.getInt(linkIndex) : 0;
        return next > 0 && next < data.limit() - ENTRY_BYTES
                ? Optional.of(new TiffDirectory(data, next))
                : Optional.empty();
    }

    private OptionalInt findEntry(int tag) {
        return IntStream.range(0, data.getChar(offset))
                .map(this::getEntryIndex)
                .filter(entry -> data.getChar(entry) == tag)
                .findFirst();
    }

    private int getEntryIndex(int entryNumber) {
        return offset + Short.BYTES + ENTRY_BYTES * entryNumber;
    }

    private int getValueBytes(int entry) {
        return switch (data.getChar(entry + 2)) {
            case TYPE_LONG -> Integer.BYTES;
            case TYPE_SHORT -> Short.BYTES;
            default -> Byte.BYTES;
        };
    }
}
