package org.ventral.formats.table;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.ventral.core.ParallelExecutor;

/** A batch of table rows whose plain numbers are parsed asynchronously. */
record RowBatch(List<CsvRow> rows, int[] columns, ParallelExecutor.PendingResult<List<double[]>> numbers)
        implements AutoCloseable {
    /** Unless {@code parseAhead}, all numbers are parsed in {@link #finish}. */
    static RowBatch start(List<CsvRow> rows, int[] columns, boolean parseAhead) {
        return new RowBatch(
                rows,
                columns,
                ParallelExecutor.submit(() -> ParallelExecutor.map(rows.size(), index -> {
                    double[] values = new double[columns.length];
                    if (parseAhead) {
                        NumberParser.parsePlain(rows.get(index).getCells(), columns, values);
                    } else {
                        Arrays.fill(values, Double.NaN);
                    }
                    return values;
                })));
    }

    /** Parses the remaining cells in file order, so that errors and the decimal mark are deterministic. */
    void finish(BiConsumer<CsvRow, double[]> action) {
        Iterator<double[]> parsed = numbers.get().iterator();
        for (CsvRow row : rows) {
            double[] values = parsed.next();
            for (int i = 0; i < columns.length; i++) {
                if (!Double.isFinite(values[i])) {
                    values[i] = row.parseNumber(columns[i]);
                }
            }
            action.accept(row, values);
        }
    }

    @Override
    public void close() {
        numbers.close();
    }
}
