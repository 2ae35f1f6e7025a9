package org.ventral.nodes.brain;

import java.util.Collection;
import java.util.stream.Collectors;
import org.ventral.node.api.Execution;

/** Reports excluded data: the first few names in a warning, and all of them in the provenance. */
public final class ExclusionWarnings {
    private static final int MAX_LISTED_COUNT = 8;

    private ExclusionWarnings() {}

    /** Does nothing if {@code names} is empty. */
    public static void warnExcluded(Execution execution, String description, Collection<String> names) {
        if (!names.isEmpty()) {
            execution.warn("Left out " + description + " (" + names.size() + "): " + formatNames(names) + ".");
            execution.recordFact(description, String.join(", ", names));
        }
    }

    static String formatNames(Collection<String> names) {
        return names.stream().limit(MAX_LISTED_COUNT).collect(Collectors.joining(", "))
                + (names.size() > MAX_LISTED_COUNT ? " and " + (names.size() - MAX_LISTED_COUNT) + " more" : "");
    }
}
