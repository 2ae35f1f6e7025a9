package org.ventral.core.columns;

import java.util.List;
import java.util.stream.Collectors;

/**
 * The result of a {@link ColumnClassifier}.
 *
 * @param columns the neuroids or features, in the order of the table
 * @param excludedNames the other columns of numbers
 */
public record ColumnSelection(List<Entry> columns, List<String> excludedNames) {
    private static final int MAX_LISTED_COUNT = 8;

    /**
     * A selected column.
     *
     * @param region empty for every column or for none
     */
    public record Entry(int index, String name, String region) {}

    /** Formats a sentence for the console and the provenance, such as "Neuroid columns (3): a, b, c." */
    public String formatSummary(String subject) {
        String summary = subject + " (" + columns.size() + "): "
                + formatNames(columns.stream().map(Entry::name).toList()) + ".";
        return excludedNames.isEmpty()
                ? summary
                : summary + " Other numeric columns, treated as metadata (" + excludedNames.size() + "): "
                        + formatNames(excludedNames) + ".";
    }

    /** Abbreviates a long list to its first and last names. */
    static String formatNames(List<String> names) {
        int count = names.size();
        List<String> listed = count <= MAX_LISTED_COUNT
                ? names
                : List.of(names.get(0), names.get(1), names.get(2), "...", names.get(count - 2), names.get(count - 1));
        return listed.stream().map(name -> name.replaceAll("\\p{Cntrl}", " ")).collect(Collectors.joining(", "));
    }
}
