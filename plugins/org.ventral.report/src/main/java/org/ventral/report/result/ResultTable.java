package org.ventral.report.result;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.Provenance;
import org.ventral.core.table.Column;

/**
 * A table that is written to or read from a result directory. Its rows need not fit the heap.
 *
 * @param name the name of its CSV file, without the extension
 * @param origin the name of the output port that produced it; empty for a stack of tables from different ports
 * @param rows opens a new stream over the rows, which the caller closes
 */
public record ResultTable(
        String name,
        String origin,
        List<Column> columns,
        Provenance provenance,
        long rowCount,
        Supplier<Stream<Cells>> rows) {
    /** The cells of one row, of the Java types that {@link Column.Type} specifies. */
    @FunctionalInterface
    public interface Cells {
        /** Null for a missing cell. */
        @Nullable
        Object getCell(int columnIndex);
    }
}
