package org.ventral.formats.stimuli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.table.CsvTable;

/**
 * The stimuli that an array's rows may be paired with, without their pixels.
 *
 * @param paths for each id, the path of its image file, or else the id again
 */
public record StimulusNames(List<String> ids, List<String> paths, StimulusOrigin origin) {
    private static final String DIGITS = "0123456789";

    /** The number after such a prefix is a fraction, which natural order sorts as an integer: 0.5 before 0.25. */
    private static final Pattern DECIMAL_PREFIX = Pattern.compile(".*\\d[.,]");

    /** The distinct ids of a table, in the order of their first rows. */
    public static StimulusNames read(CsvTable table) throws IOException {
        List<String> rowIds = new ArrayList<>();
        table.forEachRow(Progress.NONE, row -> rowIds.add(row.getId()));
        List<String> ids = rowIds.stream().distinct().toList();
        // A table of trials is in presentation order, which says nothing about the order of an array.
        boolean conflicting = ids.size() < rowIds.size()
                && !ids.equals(ids.stream().sorted(NameStrings.NATURAL_ORDER).toList());
        StimulusOrigin.Kind kind = conflicting ? StimulusOrigin.Kind.CONFLICTING_LIST : StimulusOrigin.Kind.LIST;
        return new StimulusNames(ids, ids, new StimulusOrigin(kind, table.getName()));
    }

    public IdMatcher createMatcher() {
        return new IdMatcher(ids, paths);
    }

    /**
     * The ids in the order in which they pair with an array's rows.
     *
     * @param array the array's description, for the error message
     * @throws InputException if {@code order} is {@code AUTO} and two orders are plausible
     */
    List<String> sortIds(ImageOrder order, String array) {
        if (order != ImageOrder.AUTO) {
            return sortByPath(order == ImageOrder.NATURAL ? NameStrings.NATURAL_ORDER : Comparator.naturalOrder());
        }
        String problem = array + " has no stimulus ids, and the order of its stimuli is ambiguous: ";
        if (origin.kind() == StimulusOrigin.Kind.CONFLICTING_LIST) {
            throw new InputException(problem + "the rows of " + origin.name() + " are not sorted by name. Set stimuli"
                    + " to a CSV file that lists each stimulus once in the array's order, or set image_order to natural"
                    + " or text to sort by name.");
        }
        if (origin.kind() == StimulusOrigin.Kind.FILES && !isPrefixAndNumber()) {
            List<String> textOrder = sortByPath(Comparator.naturalOrder());
            for (int index = 0; index < ids.size(); index++) {
                if (!ids.get(index).equals(textOrder.get(index))) {
                    throw new InputException(problem + "image " + (index + 1) + " of " + origin.name() + " is '"
                            + NameStrings.abbreviate(ids.get(index)) + "' in natural order, and '"
                            + NameStrings.abbreviate(textOrder.get(index))
                            + "' in text order (Python's sorted). Set image_order"
                            + " to natural or text, or save a vector stimulus_id beside the array.");
                }
            }
        }
        return ids;
    }

    /** Completes "paired by position with the stimuli ...". */
    String describeOrder(ImageOrder order) {
        if (order == ImageOrder.AUTO && origin.kind() != StimulusOrigin.Kind.FILES) {
            return "in the order of " + origin.name();
        }
        return "in the " + (order == ImageOrder.TEXT ? "text" : "natural") + " order of their names";
    }

    private List<String> sortByPath(Comparator<String> comparator) {
        return IntStream.range(0, ids.size())
                .boxed()
                .sorted(Comparator.comparing(paths::get, comparator))
                .map(ids::get)
                .toList();
    }

    /** Whether the names differ in one integer alone, so that its value is the evident order. */
    private boolean isPrefixAndNumber() {
        String[] stems = paths.stream().map(NameStrings::removeExtension).toArray(String[]::new);
        String prefix = StringUtils.stripEnd(StringUtils.getCommonPrefix(stems), DIGITS);
        String suffix = StringUtils.stripStart(stems[0].substring(prefix.length()), DIGITS);
        Pattern numbered = Pattern.compile(Pattern.quote(prefix) + "\\d+" + Pattern.quote(suffix));
        return !DECIMAL_PREFIX.matcher(prefix).matches()
                && List.of(stems).stream().allMatch(numbered.asMatchPredicate());
    }
}
