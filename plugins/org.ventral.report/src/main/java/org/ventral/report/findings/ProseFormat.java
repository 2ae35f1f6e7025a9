package org.ventral.report.findings;

import java.util.List;
import java.util.Locale;

/** Formats numbers and lists for English sentences, independent of the locale. */
public final class ProseFormat {
    private ProseFormat() {}

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
    static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }

    /** Formats {@code count} like {@code 1 row} or {@code 1,200 rows}. */
    public static String formatCount(long count, String noun) {
        return format("%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** Formats {@code items} like {@code a, b and c}. Items beyond {@code maxCount} are only counted. */
    public static String formatList(List<String> items, int maxCount) {
        if (items.size() < 2) {
            return String.join("", items);
        }
        return items.size() > maxCount
                ? String.join(", ", items.subList(0, maxCount)) + " and " + (items.size() - maxCount) + " more"
                : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.get(items.size() - 1);
    }
}
