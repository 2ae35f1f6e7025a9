package org.ventral.neuro.graph;

import java.util.Locale;
import org.ventral.core.table.GraphSchemas;

/** A method of estimating a graph. */
public enum GraphMethod {
    LEARNED,
    EMPTY,
    FULL,
    /** A uniformly random graph with the learned graph's edge count. */
    RANDOM,
    CORRELATION,
    PARTIAL_CORRELATION,
    EXHAUSTIVE;

    /** Its name in tables. */
    public String getKey() {
        return this == LEARNED ? GraphSchemas.LEARNED_METHOD : name().toLowerCase(Locale.ROOT);
    }

    public boolean isDataDrivenBaseline() {
        return this == CORRELATION || this == PARTIAL_CORRELATION || this == EXHAUSTIVE;
    }
}
