package org.ventral.formats;

import org.ventral.core.HeapLimit;
import org.ventral.core.InputException;

/** Size limits that are checked before memory is allocated. The manual lists each one. */
public final class ReadLimits {

    public static final int MAX_IMAGE_FILE_BYTES = 256 << 20;
    public static final long MAX_ARRAY_SIZE = 20_000_000_000L;
    public static final int MAX_AXIS_LENGTH = 20_000_000;
    public static final int MAX_AXIS_COUNT = 8;
    public static final int MAX_NEUROID_COUNT = 1_000_000;
    public static final int MAX_COLUMN_COUNT = 1_000_000;
    public static final int MAX_LINE_LENGTH = 64_000_000;

    /** {@link #MAX_COMPRESSION_RATIO} applies only to archives that expand to more than this size. */
    private static final long MAX_UNCHECKED_BYTES = 1L << 30;

    private static final int MAX_COMPRESSION_RATIO = 200;

    private static final long MAX_BLOCK_BYTES = 1L << 30;

    private ReadLimits() {}

    public static void checkCompressionRatio(String name, long storedBytes, double expandedBytes) {
        if (expandedBytes > Math.max(MAX_UNCHECKED_BYTES, (double) MAX_COMPRESSION_RATIO * storedBytes)) {
            throw new InputException(name + " would expand to " + HeapLimit.formatMegabytes(expandedBytes) + ", over "
                    + MAX_COMPRESSION_RATIO + " times its size. If it is not corrupt, store it without compression.");
        }
    }

    /** How many items of {@code itemBytes} a block may hold: a fifth of the heap, and at least one item. */
    public static int computeBlockLength(String itemDescription, double itemBytes) {
        checkMemory(itemDescription, 2 * itemBytes);
        return (int) Math.max(1, Math.min(MAX_BLOCK_BYTES, Runtime.getRuntime().maxMemory() / 5) / itemBytes);
    }

    /** Throws if one allocation of {@code bytes} exceeds half of the heap or the size of a Java array. */
    public static void checkMemory(String description, double bytes) {
        if (bytes > 8.0 * (Integer.MAX_VALUE - 8)) {
            throw new InputException("Reading " + description + " needs " + HeapLimit.formatMegabytes(bytes)
                    + ", which exceeds the size of a Java array. Read a subset.");
        }
        HeapLimit.checkAllocation("Reading " + description + " needs", bytes, 0.5, "read a subset");
    }
}
