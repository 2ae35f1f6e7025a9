package org.ventral.report.chart;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Shortens the labels of an axis to a width, so that different labels stay different. */
final class LabelAbbreviator {
    private LabelAbbreviator() {}

    /** Tries an ellipsis in the middle, then the same without the common prefix and suffix, then numbers the labels. */
    static List<String> abbreviateLabels(List<String> labels, double maxWidth) {
        List<String> numbered = IntStream.range(0, labels.size())
                .mapToObj(i -> truncateLabels(List.of((i + 1) + ": " + labels.get(i)), maxWidth)
                        .get(0))
                .toList();
        return Stream.of(labels, removeCommonAffixes(labels))
                .map(candidates -> truncateLabels(candidates, maxWidth))
                .filter(candidates ->
                        Set.copyOf(candidates).size() == Set.copyOf(labels).size())
                .findFirst()
                .orElse(numbered);
    }

    private static List<String> truncateLabels(List<String> labels, double maxWidth) {
        return labels.stream()
                .map(label -> ChartFont.SMALL.truncateToWidth(label, maxWidth))
                .toList();
    }

    private static List<String> removeCommonAffixes(List<String> labels) {
        return reverseLabels(removeCommonPrefix(reverseLabels(removeCommonPrefix(labels))));
    }

    /** Removes whole words only, so that {@code layer10} and {@code layer11} do not become 0 and 1. */
    private static List<String> removeCommonPrefix(List<String> labels) {
        int length = StringUtils.getCommonPrefix(labels.toArray(String[]::new))
                .replaceFirst("[^/. ]*$", "")
                .length();
        return labels.stream()
                .map(label -> length == 0 ? label : "…" + label.substring(length))
                .toList();
    }

    private static List<String> reverseLabels(List<String> labels) {
        return labels.stream().map(StringUtils::reverse).toList();
    }
}
