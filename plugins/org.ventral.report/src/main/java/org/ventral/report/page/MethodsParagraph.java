package org.ventral.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ventral.core.Provenance;

/** Joins the methods texts of a node's runs into one paragraph. Texts that differ in only a few tokens are merged. */
final class MethodsParagraph {
    /**
     * Zero-width boundaries around spaces, parentheses and closing punctuation, so that the tokens concatenate to the
     * original text.
     */
    private static final Pattern TOKEN_BOUNDARY = Pattern.compile("(?<=[ (])|(?=[ )])|(?=[.,;:]( |$))");

    private static final double MAX_DIFFERENT_FRACTION = 0.15;
    private static final int MAX_LISTED_COUNT = 12;

    private MethodsParagraph() {}

    static String formatParagraph(List<Provenance.Step> runs) {
        List<List<String[]>> groups = new ArrayList<>();
        runs.stream()
                .map(Provenance.Step::method)
                .filter(text -> !text.isBlank())
                .distinct()
                .map(TOKEN_BOUNDARY::split)
                .forEach(tokens -> groups.stream()
                        .filter(group -> areSimilar(group.get(0), tokens))
                        .findFirst()
                        .ifPresentOrElse(
                                group -> group.add(tokens),
                                () -> groups.add(new ArrayList<>(List.<String[]>of(tokens)))));
        return String.join(
                " ", groups.stream().map(MethodsParagraph::mergeTexts).toList());
    }

    private static boolean areSimilar(String[] a, String[] b) {
        return a.length == b.length
                && IntStream.range(0, a.length).filter(i -> !a[i].equals(b[i])).count()
                        <= MAX_DIFFERENT_FRACTION * a.length;
    }

    private static String mergeTexts(List<String[]> texts) {
        StringBuilder merged = new StringBuilder();
        int differenceCount = 0;
        for (int i = 0; i < texts.get(0).length; i++) {
            int tokenIndex = i;
            List<String> variants =
                    texts.stream().map(tokens -> tokens[tokenIndex]).toList();
            List<String> distinct = variants.stream().distinct().toList();
            differenceCount += distinct.size() > 1 ? 1 : 0;
            merged.append(String.join(
                    " / ", distinct.size() == 1 || variants.size() > MAX_LISTED_COUNT ? distinct : variants));
        }
        if (differenceCount > 0) {
            merged.append(" (Slashes separate the values of different runs")
                    .append(
                            differenceCount > 1 && texts.size() <= MAX_LISTED_COUNT
                                    ? ", in the same order throughout.)"
                                    : ".)");
        }
        return merged.toString();
    }
}
