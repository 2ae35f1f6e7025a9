package org.ventral.formats.recordings;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ventral.core.columns.CandidateColumn;
import org.ventral.core.columns.ColumnSelection;
import org.ventral.formats.NameStrings;
import org.ventral.formats.table.CsvRow;
import org.ventral.formats.table.CsvTable;
import org.ventral.formats.table.MetadataField;

/** A table with a row for each trial or stimulus, and a column for each neuroid. */
final class WideTable {
    private record StimulusColumn(String stimulus, int column) {}

    private final CsvTable table;
    private final RecordingsRequest request;
    private final ColumnSelection selection;
    private final int repetitionColumn;
    private final Map<Integer, MetadataField> fields = new LinkedHashMap<>();

    /** Columns such as {@code site} or {@code time_bin}. Rows that differ in one are not repetitions of each other. */
    private final List<Integer> constantColumns;

    /** Columns that name the region of a whole row, where the neuroids' names have none. */
    private final List<Integer> regionColumns;

    private final Map<StimulusColumn, String> firstValues = new HashMap<>();

    private WideTable(CsvTable table, TableLayout layout, RecordingsRequest request) {
        this.table = table;
        this.request = request;
        selection = layout.getClassifier()
                .select(request.neuroidColumns(), table.getName(), TableLayout.NEUROID_COLUMNS_SETTING);
        Set<Integer> neuroidColumns =
                selection.columns().stream().map(ColumnSelection.Entry::index).collect(Collectors.toSet());
        repetitionColumn = table.findColumn(TableLayout.REPETITION_NAMES).orElse(-1);
        for (int column : table.getDataColumns()) {
            if (column == repetitionColumn) {
                fields.put(column, MetadataField.REPETITION);
            } else if (!neuroidColumns.contains(column) && !CsvTable.isReservedKey(table.getColumnKey(column))) {
                fields.put(column, MetadataField.forName(table.getColumnKey(column), MetadataField.Kind.TEXT));
            }
        }
        fields.putAll(layout.getTimeFields());
        boolean hasRegions = !selection.columns().get(0).region().isEmpty();
        regionColumns = layout.findColumns(TableLayout.REGION_NAMES).stream()
                .filter(column -> !hasRegions && fields.containsKey(column))
                .filter(column -> table.inferContent(column) == CandidateColumn.Content.TEXT)
                .toList();
        constantColumns = Stream.of(
                        layout.findColumns(TableLayout.NEUROID_NAMES), layout.findTimeBinColumns(), regionColumns)
                .flatMap(List::stream)
                .filter(fields::containsKey)
                .toList();
    }

    static RecordingsSource read(CsvTable table, TableLayout layout, RecordingsRequest request) {
        return new WideTable(table, layout, request).createRecordings();
    }

    private RecordingsSource createRecordings() {
        RegionSelection regionSelection = RegionSelection.select(
                selection.columns().stream().map(WideTable::createNeuroid).toList(),
                request.regions(),
                table.getName());
        int[] columns = Arrays.stream(regionSelection.indices())
                .map(index -> selection.columns().get(index).index())
                .toArray();
        RecordingsSource.TrialReader trials =
                (progress, action) -> table.forEachRow(columns, progress, (row, responses) -> {
                    checkRow(row);
                    action.accept(new RecordingsSource.Trial(row.getId(), row.parseFields(fields), responses));
                });
        String method = selection.formatSummary("Neuroid columns of " + table.getName());
        return new RecordingsSource(
                List.copyOf(fields.values()), regionSelection.neuroids(), table.getIdsIfKnown(), method, trials);
    }

    /** {@code V4:12} has the id {@code 12}. Any other name is the id as a whole, as in {@code V4:V4_12}. */
    private static Neuroid createNeuroid(ColumnSelection.Entry column) {
        Neuroid parsed = Neuroid.parse(column.name());
        return new Neuroid(
                column.region(), parsed.region().equalsIgnoreCase(column.region()) ? parsed.id() : column.name());
    }

    private void checkRow(CsvRow row) {
        if (repetitionColumn >= 0) {
            row.parseInteger(repetitionColumn);
        }
        for (int column : constantColumns) {
            String firstValue = firstValues.putIfAbsent(new StimulusColumn(row.getId(), column), row.getCell(column));
            if (firstValue != null && !firstValue.equals(row.getCell(column))) {
                throw row.createError(
                        column,
                        "differs from '" + NameStrings.abbreviate(firstValue)
                                + "' in an earlier row of this stimulus, so the rows"
                                + " may not be repetitions. If they are, list the column in metadata. Otherwise give"
                                + " each neuroid its own column, and average over time bins first.");
            }
        }
        for (int column : regionColumns) {
            if (!request.regions().isEmpty() && !request.regions().get(0).equalsIgnoreCase(row.getCell(column))) {
                throw row.createError(
                        column,
                        "contradicts region=" + request.regions().get(0)
                                + ". Correct the setting region, or list the column in metadata.");
            }
        }
    }
}
