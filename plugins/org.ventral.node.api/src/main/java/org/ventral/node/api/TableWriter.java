package org.ventral.node.api;

import org.jspecify.annotations.Nullable;

/** Writes the rows of an output table. Not thread-safe. */
public interface TableWriter {
    /** One cell per column, of the Java type that {@link Column.Type} gives. Arrays must not be modified afterwards. */
    void addRow(@Nullable Object... cells);
}
