package org.ventral.benchmarks;

import java.util.Iterator;
import java.util.List;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/** An in-memory table, whose images need no decoding. */
record MemoryTable(TableSpec spec, List<List<?>> cells) implements Table {
    private record MemoryRow(TableSpec spec, List<?> cells) implements Row {
        @Override
        public Object get(int column) {
            return cells.get(column);
        }
    }

    @Override
    public long size() {
        return cells.size();
    }

    @Override
    public RowCursor openCursor() {
        Iterator<List<?>> iterator = cells.iterator();
        return new RowCursor() {
            @Override
            public boolean hasNext() {
                return iterator.hasNext();
            }

            @Override
            public Row next() {
                return new MemoryRow(spec, iterator.next());
            }

            @Override
            public void close() {}
        };
    }
}
