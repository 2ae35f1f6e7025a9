package org.ventral.knime.table;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads stored vectors ahead, because opening a file for each short vector takes longer than a node's work on it. */
final class VectorReader {
    private static final int WINDOW_BYTES = 64 << 10;

    private @Nullable Object windowKey;
    private long windowOffset;
    private byte[] window = {};

    /** Reads the {@link StoredVector} of {@code length} values at {@code offset}. {@code fileKey} identifies {@code file}, which KNIME is slow to locate. */
    synchronized float[] readVector(Object fileKey, Supplier<File> file, long offset, int length) {
        int byteCount = StoredVector.getByteCount(length);
        try {
            if (!fileKey.equals(windowKey)
                    || offset < windowOffset
                    || offset + byteCount > windowOffset + window.length) {
                try (var input = new RandomAccessFile(file.get(), "r")) {
                    input.seek(offset);
                    if (byteCount > WINDOW_BYTES / 2) {
                        return StoredVector.read(input);
                    }
                    byte[] bytes = new byte[(int) Math.max(byteCount, Math.min(WINDOW_BYTES, input.length() - offset))];
                    input.readFully(bytes);
                    window = bytes;
                    windowKey = fileKey;
                    windowOffset = offset;
                }
            }
            return StoredVector.read(
                    new DataInputStream(new ByteArrayInputStream(window, (int) (offset - windowOffset), byteCount)));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
