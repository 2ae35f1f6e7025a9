package org.ventral.formats.table;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import org.ventral.core.InputException;
import org.ventral.formats.ReadLimits;

/** Throws on an overlong line, before a file without line breaks exhausts the heap. */
final class LineLengthLimitReader extends FilterReader {
    private final String fileName;
    private long lineLength;

    LineLengthLimitReader(Reader text, String fileName) {
        super(text);
        this.fileName = fileName;
    }

    @Override
    public int read(char[] destination, int offset, int length) throws IOException {
        int count = super.read(destination, offset, length);
        int last = offset + count - 1;
        while (last >= offset && destination[last] != '\n' && destination[last] != '\r') {
            last--;
        }
        lineLength = (last < offset ? lineLength : 0) + (offset + count - 1 - last);
        if (lineLength > ReadLimits.MAX_LINE_LENGTH) {
            throw new InputException(fileName + " has a line of over " + ReadLimits.MAX_LINE_LENGTH / 1_000_000
                    + " million characters. Check that it is a table, or save it as an array.");
        }
        return count;
    }
}
