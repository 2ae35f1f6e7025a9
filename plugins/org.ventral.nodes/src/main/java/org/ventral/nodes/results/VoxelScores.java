package org.ventral.nodes.results;

import static org.ventral.core.table.BrainSchemas.NEUROID_SCORES;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.ventral.core.HeapLimit;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.formats.NameStrings;
import org.ventral.formats.nifti.VoxelGrid;
import org.ventral.formats.recordings.Neuroid;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;

/**
 * The rows of a table with a column {@code neuroid}, grouped into maps. The label columns, such as {@code model} and
 * {@code layer}, identify a group. Each other numeric or Boolean column gives one map for each group.
 */
final class VoxelScores {
    /** Beyond this, a label column probably holds a value for each voxel. */
    private static final int MAX_GROUP_COUNT = 1000;

    private static final Set<String> UNMAPPED_COLUMNS = Set.of(
            NEUROID_SCORES.neuroid.name(),
            NEUROID_SCORES.region.name(),
            NEUROID_SCORES.simulated.name(),
            NEUROID_SCORES.ceiledBefore2026.name());

    /** The rows that share {@link #labels}. */
    static final class Group {
        /** One for each label column; empty for a missing cell. */
        final List<String> labels;

        private final Map<String, BitSet> voxelsByRegion = new HashMap<>();
        private int[] voxels = new int[0];
        private float[] values = new float[0];
        private int rowCount;

        private Group(List<String> labels) {
            this.labels = labels;
        }
    }

    private final VoxelGrid grid;
    private final List<Column> columns;
    private final int[] labelColumns;
    private final int[] valueColumns;
    private final Map<List<String>, Group> groups = new LinkedHashMap<>();
    private boolean isSimulated;

    /** @throws InputException if the rows do not form maps on {@code grid} */
    VoxelScores(Table table, VoxelGrid grid, Progress progress) {
        this.grid = grid;
        columns = table.spec().columns();
        labelColumns = findColumns(VoxelScores::isLabel);
        valueColumns = findColumns(column ->
                !isLabel(column) && (column.type() == Column.Type.DOUBLE || column.type() == Column.Type.BOOLEAN));
        HeapLimit.checkAllocation("They need", 8.0 * (1 + valueColumns.length) * table.size(), 0.4, "filter the rows");
        int neuroidColumn = table.spec().requireColumn(NEUROID_SCORES.neuroid, "scores");
        OptionalInt simulatedColumn = table.spec().findColumn(NEUROID_SCORES.simulated.name());
        table.forEach(row -> {
            progress.checkCancelled();
            isSimulated |= row.getBoolean(simulatedColumn);
            addRow(row, Neuroid.parse(row.getText(neuroidColumn)));
        });
    }

    List<Group> getGroups() {
        return List.copyOf(groups.values());
    }

    List<String> getLabelNames() {
        return Arrays.stream(labelColumns)
                .mapToObj(index -> columns.get(index).name())
                .toList();
    }

    List<String> getValueNames() {
        return Arrays.stream(valueColumns)
                .mapToObj(index -> columns.get(index).name())
                .toList();
    }

    boolean isSimulated() {
        return isSimulated;
    }

    /** The mean of the numbers of {@code getValueNames()[valueIndex]} in {@code group}; empty if all are missing. */
    OptionalDouble computeMean(Group group, int valueIndex) {
        return IntStream.range(0, group.rowCount)
                .mapToDouble(row -> group.values[row * valueColumns.length + valueIndex])
                .filter(value -> !Double.isNaN(value))
                .average();
    }

    /** In storage order, with NaN where there is no row. A voxel of several regions has the value of its first row. */
    float[] createVolume(Group group, int valueIndex) {
        float[] volume = new float[grid.getVoxelCount()];
        Arrays.fill(volume, Float.NaN);
        for (int row = group.rowCount - 1; row >= 0; row--) {
            volume[group.voxels[row]] = group.values[row * valueColumns.length + valueIndex];
        }
        return volume;
    }

    private void addRow(Row row, Neuroid neuroid) {
        int voxel = grid.parseVoxelId(neuroid.id())
                .orElseThrow(() -> new InputException("The neuroid '" + NameStrings.abbreviate(neuroid.getColumnName())
                        + "' is not a voxel of the recordings."));
        List<String> labels = Arrays.stream(labelColumns)
                .mapToObj(column -> row.get(column) instanceof Double number
                        ? NameStrings.formatNumber(number)
                        : Objects.toString(row.get(column), ""))
                .toList();
        Group group = groups.computeIfAbsent(labels, Group::new);
        BitSet regionVoxels = group.voxelsByRegion.computeIfAbsent(neuroid.region(), region -> new BitSet());
        if (groups.size() > MAX_GROUP_COUNT) {
            throw new InputException("The columns " + NameStrings.formatList(getLabelNames()) + " have more than "
                    + MAX_GROUP_COUNT + " combinations. Filter the rows.");
        } else if (regionVoxels.get(voxel)) {
            throw new InputException("The voxel '" + NameStrings.abbreviate(neuroid.getColumnName())
                    + "' has two rows with the same labels. Add a text column that distinguishes them.");
        }
        regionVoxels.set(voxel);
        if (group.rowCount == group.voxels.length) {
            group.voxels = Arrays.copyOf(group.voxels, 16 + 2 * group.rowCount);
            group.values = Arrays.copyOf(group.values, group.voxels.length * valueColumns.length);
        }
        group.voxels[group.rowCount] = voxel;
        for (int i = 0; i < valueColumns.length; i++) {
            double value =
                    row.get(valueColumns[i]) instanceof Boolean flag ? flag ? 1 : 0 : row.getDouble(valueColumns[i]);
            group.values[group.rowCount * valueColumns.length + i] = (float) value;
        }
        group.rowCount++;
    }

    private int[] findColumns(Predicate<Column> predicate) {
        return IntStream.range(0, columns.size())
                .filter(index ->
                        !UNMAPPED_COLUMNS.contains(columns.get(index).name()) && predicate.test(columns.get(index)))
                .toArray();
    }

    private static boolean isLabel(Column column) {
        return column.type() == Column.Type.TEXT
                || column.type() == Column.Type.INT
                || column.type() == Column.Type.LONG
                || column.name().equals(Columns.TIME_START.name())
                || column.name().equals(Columns.TIME_END.name());
    }
}
