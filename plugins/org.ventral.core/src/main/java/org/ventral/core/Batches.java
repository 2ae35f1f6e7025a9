package org.ventral.core;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Splits a stream of items into lists. */
public final class Batches {
    private Batches() {}

    /** Returns the next {@code maxSize} items, or all that remain. */
    public static <T> List<T> readBatch(Iterator<T> items, int maxSize) {
        List<T> batch = new ArrayList<>();
        while (batch.size() < maxSize && items.hasNext()) {
            batch.add(items.next());
        }
        return batch;
    }
}
