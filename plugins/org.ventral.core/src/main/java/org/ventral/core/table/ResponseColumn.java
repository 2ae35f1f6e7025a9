package org.ventral.core.table;

import com.google.gson.Gson;
import java.util.List;
import java.util.Optional;

/**
 * A vector column of a recordings table, which holds the responses of all neuroids of one region. Its name is {@code
 * REGION:*}, followed by the subject in parentheses. The neuroid ids and the subject are column properties, which are
 * stored in users' workflows. An element is NaN where a response is missing, and the cell is missing where all are.
 *
 * @param region empty if the data name none
 * @param subject empty if the data name none
 * @param neuroidIds one for each element of a cell, without the region
 */
public record ResponseColumn(String region, String subject, List<String> neuroidIds) {
    private static final String NEUROIDS_PROPERTY = "ventral.neuroids";
    private static final String SUBJECT_PROPERTY = "ventral.subject";
    private static final String NAME_SUFFIX = ":*";

    public static boolean matches(Column column) {
        return column.type() == Column.Type.VECTOR && column.properties().containsKey(NEUROIDS_PROPERTY);
    }

    /** The region is taken from the column's name, so that renaming the column renames the region. */
    public static Optional<ResponseColumn> parse(Column column) {
        if (!matches(column)) {
            return Optional.empty();
        }
        int suffixIndex = column.name().indexOf(NAME_SUFFIX);
        return Optional.of(new ResponseColumn(
                suffixIndex < 0 ? column.name() : column.name().substring(0, suffixIndex),
                column.properties().getOrDefault(SUBJECT_PROPERTY, ""),
                List.of(new Gson().fromJson(column.properties().get(NEUROIDS_PROPERTY), String[].class))));
    }

    public Column toColumn() {
        Column column = new Column(
                        region + NAME_SUFFIX + (subject.isEmpty() ? "" : " (" + subject + ")"), Column.Type.VECTOR)
                .withProperty(NEUROIDS_PROPERTY, new Gson().toJson(neuroidIds));
        return subject.isEmpty() ? column : column.withProperty(SUBJECT_PROPERTY, subject);
    }

    /** The name that a number column of this neuroid would have, such as {@code V4:12}. */
    public static String formatNeuroidName(String region, String neuroidId) {
        return region.isEmpty() ? neuroidId : region + ":" + neuroidId;
    }
}
