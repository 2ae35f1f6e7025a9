package org.ventral.formats.features;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.ventral.core.Progress;
import org.ventral.core.columns.ColumnClassifier;
import org.ventral.core.columns.ColumnSelection;
import org.ventral.formats.NameStrings;
import org.ventral.formats.table.CsvTable;

/** A table with a row per stimulus and a column per feature. An optional column {@code layer} groups the rows. */
final class FeatureTable implements FeatureFile {
    private final CsvTable table;
    private final int layerColumn;
    private final ColumnSelection selection;
    private final int[] columns;

    /** {@code columnPatterns} is the setting {@code feature_columns}. */
    FeatureTable(CsvTable table, List<String> columnPatterns) {
        this.table = table;
        layerColumn = table.findColumn(List.of("layer")).orElse(-1);
        selection = ColumnClassifier.forFeatures(table.getCandidateColumns(Set.of(layerColumn)))
                .select(columnPatterns, table.getName(), "feature_columns");
        columns = selection.columns().stream()
                .mapToInt(ColumnSelection.Entry::index)
                .toArray();
    }

    @Override
    public List<String> getWarnings() {
        return List.of();
    }

    @Override
    public Optional<String> describeColumns() {
        return Optional.of(selection.formatSummary("Feature columns of " + table.getName()));
    }

    @Override
    public void read(Progress progress, Consumer<FeatureRow> action) throws IOException {
        Set<List<String>> seen = new HashSet<>();
        table.forEachRow(columns, progress, (row, numbers) -> {
            String layer = layerColumn < 0 ? UNNAMED_LAYER : row.getRequiredText(layerColumn);
            if (!seen.add(List.of(layer, row.getId()))) {
                throw row.createError("stimulus '" + NameStrings.abbreviate(row.getId())
                        + "' has a row already. Remove one of them.");
            }
            float[] values = new float[columns.length];
            for (int i = 0; i < columns.length; i++) {
                values[i] = (float) numbers[i];
                if (!Float.isFinite(values[i])) {
                    throw row.createError(columns[i], "is missing or too large. Every feature needs a value.");
                }
            }
            action.accept(new FeatureRow(layer, row.getId(), values));
        });
    }
}
