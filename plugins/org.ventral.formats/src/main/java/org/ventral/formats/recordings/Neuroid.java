package org.ventral.formats.recordings;

import org.ventral.core.columns.ColumnClassifier;
import org.ventral.core.table.ResponseColumn;

/**
 * A neuron, electrode or voxel.
 *
 * @param region empty if the file names none
 * @param subject empty unless subjects are to be scored separately
 */
public record Neuroid(String region, String id, String subject) {
    /** The region of an array's neuroids when neither the file nor the user names one. */
    static final String UNNAMED_REGION = ColumnClassifier.DEFAULT_REGION;

    public Neuroid(String region, String id) {
        this(region, id, "");
    }

    /** From the name of a column, such as {@code V4:12}. */
    public static Neuroid parse(String column) {
        int colon = column.indexOf(':');
        return colon > 0
                ? new Neuroid(
                        column.substring(0, colon).strip(),
                        column.substring(colon + 1).strip())
                : new Neuroid("", column);
    }

    public String getColumnName() {
        return ResponseColumn.formatNeuroidName(region, id);
    }

    Neuroid withDefaultRegion(String defaultRegion) {
        return region.isEmpty() ? new Neuroid(defaultRegion, id, subject) : this;
    }
}
