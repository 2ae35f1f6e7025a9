package org.ventral.formats.table;

import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * The cells of one record, stored as one string to avoid allocating a string per number.
 *
 * @param line the line of the file on which the record starts, from 1
 * @param ends each cell's end offset; one character separates it from the next cell
 */
record RecordCells(long line, String text, int[] ends) {
    private static final String PADDING = " \t\u00A0\u200B\u202F\uFEFF";

    int getCellCount() {
        return ends.length;
    }

    int getStartOffset(int column) {
        return column == 0 ? 0 : ends[column - 1] + 1;
    }

    /** The cell without surrounding whitespace. Empty beyond the last cell. */
    String getCell(int column) {
        return column < ends.length
                ? StringUtils.strip(text.substring(getStartOffset(column), ends[column]), PADDING)
                : "";
    }

    boolean isBlankFrom(int column) {
        return IntStream.range(column, ends.length)
                .allMatch(index -> getCell(index).isEmpty());
    }
}
