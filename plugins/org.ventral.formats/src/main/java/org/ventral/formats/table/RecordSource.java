package org.ventral.formats.table;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records of a text file or a worksheet, starting at the header. */
interface RecordSource {
    /** Returns the next record that is not blank, or null at the end. */
    @Nullable
    RecordCells next() throws IOException;

    /** Returns the fraction of the source that has been read, or 0 if that is unknown. */
    double getProgress() throws IOException;

    /** Returns the table's name in messages. */
    String getName();

    /** Formats a record's position as the user's editor shows it: {@code line 3} or {@code row 3}. */
    String formatPosition(long line);

    /** Returns the delimiter between cells, which is evidence of the decimal mark. */
    char getDelimiter();
}
