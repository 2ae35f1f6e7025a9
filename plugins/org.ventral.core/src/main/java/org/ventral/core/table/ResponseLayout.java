package org.ventral.core.table;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes responses to a recordings table: as a number column per neuroid, or as a {@link ResponseColumn} per region. */
public final class ResponseLayout {
    /** KNIME's dialogs and table operations become slow with more columns than this. */
    private static final int MAX_NUMBER_COLUMN_COUNT = 2000;

    private final List<Column> columns = new ArrayList<>();

    /** The neuroid indices of each vector column; empty for number columns. */
    private final List<int[]> vectorIndices = new ArrayList<>();

    /** Identifies a neuroid. {@code subject} and {@code region} are empty if the data name none. */
    public record NeuroidKey(String subject, String region, String id) {}

    /** Number columns cannot represent subjects, so {@code useVectors} must be true if {@code neuroids} have any. */
    public ResponseLayout(List<NeuroidKey> neuroids, boolean useVectors) {
        if (!useVectors) {
            neuroids.forEach(neuroid ->
                    columns.add(Columns.createNeuroid(ResponseColumn.formatNeuroidName(neuroid.region, neuroid.id))));
            return;
        }
        Map<NeuroidKey, List<Integer>> groups = new LinkedHashMap<>();
        for (int i = 0; i < neuroids.size(); i++) {
            NeuroidKey group = new NeuroidKey(neuroids.get(i).subject, neuroids.get(i).region, "");
            groups.computeIfAbsent(group, key -> new ArrayList<>()).add(i);
        }
        groups.forEach((group, indices) -> {
            List<String> ids = indices.stream().map(i -> neuroids.get(i).id).toList();
            columns.add(new ResponseColumn(group.region, group.subject, ids).toColumn());
            vectorIndices.add(indices.stream().mapToInt(i -> i).toArray());
        });
    }

    /** Whether {@code neuroids} are too many for number columns, or have subjects. */
    public static boolean needsVectors(List<NeuroidKey> neuroids) {
        return neuroids.size() > MAX_NUMBER_COLUMN_COUNT
                || neuroids.stream().anyMatch(neuroid -> !neuroid.subject.isEmpty());
    }

    public List<Column> getColumns() {
        return List.copyOf(columns);
    }

    /**
     * Fills the cells of {@link #getColumns}, which start at {@code firstColumn}.
     *
     * @param responses one for each neuroid, NaN where it is missing
     */
    public void fillCells(@Nullable Object[] cells, int firstColumn, double[] responses) {
        for (int i = 0; i < columns.size(); i++) {
            if (vectorIndices.isEmpty()) {
                cells[firstColumn + i] = responses[i];
            } else {
                cells[firstColumn + i] = gatherVector(responses, vectorIndices.get(i));
            }
        }
    }

    /** Null if all are NaN, so that the trials of one subject take no space in the columns of the others. */
    private static float @Nullable [] gatherVector(double[] responses, int[] indices) {
        float[] vector = new float[indices.length];
        for (int j = 0; j < indices.length; j++) {
            vector[j] = (float) responses[indices[j]];
        }
        for (float value : vector) {
            if (!Float.isNaN(value)) {
                return vector;
            }
        }
        return null;
    }
}
