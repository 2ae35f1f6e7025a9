package org.ventral.knime.table;

import org.jspecify.annotations.Nullable;
import org.knime.core.data.DataRow;
import org.knime.core.data.container.CloseableRowIterator;
import org.knime.core.node.BufferedDataTable;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/** A KNIME table as a node reads it. */
public record KnimeTable(BufferedDataTable data, TableSpec spec) implements Table {
    public KnimeTable(BufferedDataTable data) {
        this(data, TableSpecConverter.fromKnime(data.getDataTableSpec()));
    }

    @Override
    public long size() {
        return data.size();
    }

    @Override
    public RowCursor openCursor() {
        CloseableRowIterator iterator = data.iterator();
        VectorReader vectorReader = new VectorReader();
        return new RowCursor() {
            @Override
            public boolean hasNext() {
                return iterator.hasNext();
            }

            @Override
            public Row next() {
                return new KnimeRow(iterator.next(), spec, vectorReader);
            }

            @Override
            public void close() {
                iterator.close();
            }
        };
    }

    /** Converts cells lazily, so that a pass over the ids loads no image or vector. */
    private record KnimeRow(DataRow row, TableSpec spec, VectorReader vectorReader) implements Row {
        @Override
        public @Nullable Object get(int columnIndex) {
            return CellConverter.toValue(
                    row.getCell(columnIndex), spec.columns().get(columnIndex).type(), vectorReader);
        }
    }
}
