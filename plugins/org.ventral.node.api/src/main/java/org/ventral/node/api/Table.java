package org.ventral.node.api;

import java.util.Iterator;
import java.util.function.Consumer;
import org.ventral.core.Provenance;

/** Rows that can be iterated any number of times. They need not fit in the heap. */
public non-sealed interface Table extends PortValue {
    /** One pass over the rows. */
    interface RowCursor extends Iterator<Row>, AutoCloseable {
        @Override
        void close();
    }

    @Override
    TableSpec spec();

    long size();

    RowCursor openCursor();

    default void forEach(Consumer<Row> action) {
        try (RowCursor cursor = openCursor()) {
            cursor.forEachRemaining(action);
        }
    }

    @Override
    default Provenance provenance() {
        return spec().getProvenance();
    }
}
