package org.ventral.node.api;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** The concatenation of tables that have one spec. */
public record ConcatenatedTable(List<Table> partitions) implements Table {
    @Override
    public TableSpec spec() {
        return partitions.get(0).spec();
    }

    @Override
    public long size() {
        return partitions.stream().mapToLong(Table::size).sum();
    }

    @Override
    public RowCursor openCursor() {
        Iterator<Table> remainingPartitions = partitions.iterator();
        return new RowCursor() {
            private RowCursor current = remainingPartitions.next().openCursor();

            @Override
            public boolean hasNext() {
                while (!current.hasNext() && remainingPartitions.hasNext()) {
                    current.close();
                    current = remainingPartitions.next().openCursor();
                }
                return current.hasNext();
            }

            @Override
            public Row next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return current.next();
            }

            @Override
            public void close() {
                current.close();
            }
        };
    }
}
