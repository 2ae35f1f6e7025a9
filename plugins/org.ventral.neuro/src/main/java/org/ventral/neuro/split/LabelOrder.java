package org.ventral.neuro.split;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Sorts ids and class labels as NumPy sorts a column that pandas has read, since splits depend on that order. */
public final class LabelOrder {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private LabelOrder() {}

    /** Numeric order if all {@code labels} are numbers, and otherwise lexicographic. */
    public static Comparator<String> createComparator(Collection<String> labels) {
        return labels.stream().allMatch(LabelOrder::isNumber)
                ? Comparator.<String, BigDecimal>comparing(BigDecimal::new).thenComparing(Comparator.naturalOrder())
                : Comparator.naturalOrder();
    }

    /** One spelling for {@code 7}, {@code 007} and {@code 7.0}. Other text stays as it is. */
    public static String normalizeNumber(String label) {
        return isNumber(label) ? new BigDecimal(label).stripTrailingZeros().toPlainString() : label;
    }

    static List<String> sortDistinct(List<String> labels) {
        return labels.stream().distinct().sorted(createComparator(labels)).toList();
    }

    /** Each label's index in {@link #sortDistinct}. */
    static int[] encodeLabels(List<String> labels) {
        Map<String, Integer> indices = new HashMap<>();
        sortDistinct(labels).forEach(label -> indices.put(label, indices.size()));
        return labels.stream().mapToInt(indices::get).toArray();
    }

    private static boolean isNumber(String label) {
        return NUMBER.matcher(label).matches();
    }
}
