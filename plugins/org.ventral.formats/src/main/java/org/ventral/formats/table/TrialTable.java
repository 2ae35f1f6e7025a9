package org.ventral.formats.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/** The stimulus id and the typed metadata of each presentation, from a table whose cells are text. */
public final class TrialTable {
    /** Usual names of the column of stimulus ids, by priority. */
    public static final List<String> STIMULUS_COLUMNS = List.of(
            "stimulus_id",
            "image_id",
            "stim_id",
            "stim_file",
            "stimulus_file",
            "image_file",
            "image_name",
            "frame_name",
            "framename",
            "stimulus",
            "image",
            "image_index",
            "trial_type");

    private final List<String> ids = new ArrayList<>();
    private final List<Integer> rowIndices = new ArrayList<>();
    private final Map<MetadataField, List<String>> columns = new LinkedHashMap<>();

    /**
     * A row whose stimulus is missing, such as a blank trial, is omitted.
     *
     * @param stimuli the stimulus id of each row
     * @param metadata the cells of the other columns, by {@link NameStrings#toKey}
     * @param source the table's name in error messages
     */
    public TrialTable(List<String> stimuli, Map<String, List<String>> metadata, String source) {
        for (int row = 0; row < stimuli.size(); row++) {
            if (!NumberParser.isMissing(stimuli.get(row))) {
                ids.add(stimuli.get(row));
                rowIndices.add(row);
            }
        }
        if (ids.isEmpty()) {
            throw new InputException(
                    "No row of " + source + " names a stimulus. Set stimulus_column to another column.");
        }
        columns.put(MetadataField.REPETITION, numberRepetitions(metadata.get(MetadataField.REPETITION.name())));
        Set<String> excludedKeys =
                Set.of(MetadataField.REPETITION.name(), MetadataField.TIME_START.name(), MetadataField.TIME_END.name());
        metadata.forEach((key, cells) -> {
            if (!CsvTable.isReservedKey(key) && !excludedKeys.contains(key)) {
                List<String> selectedCells = selectCells(cells);
                columns.put(createField(key, selectedCells, source), selectedCells);
            }
        });
    }

    /** The key of the column {@code requestedName} or, if that is empty, of the first of {@link #STIMULUS_COLUMNS}. */
    public static Optional<String> findStimulusColumn(Collection<String> keys, String requestedName) {
        return (requestedName.isEmpty() ? STIMULUS_COLUMNS.stream() : Stream.of(NameStrings.toKey(requestedName)))
                .filter(keys::contains)
                .findFirst();
    }

    /** As {@link #findStimulusColumn}, with an error that lists the columns of {@code source}. */
    public static String requireStimulusColumn(Collection<String> keys, String requestedName, String source) {
        return findStimulusColumn(keys, requestedName)
                .orElseThrow(() -> new InputException(source + " has no column "
                        + (requestedName.isEmpty() ? "named like stimulus_id or stim_file" : "'" + requestedName + "'")
                        + ". Set stimulus_column to one of " + NameStrings.abbreviateAll(keys) + "."));
    }

    public List<String> getIds() {
        return ids;
    }

    /** The index of trial {@code trial} among all rows, including the omitted ones. */
    public int getRowIndex(int trial) {
        return rowIndices.get(trial);
    }

    public List<MetadataField> getFields() {
        return List.copyOf(columns.keySet());
    }

    /** By field name. A missing value has no entry. */
    public Map<String, Object> getMetadata(int trial) {
        Map<String, Object> values = new HashMap<>();
        columns.forEach((field, cells) -> {
            String cell = cells.get(trial);
            if (!NumberParser.isMissing(cell)) {
                values.put(field.name(), parseCell(cell, field.kind()));
            }
        });
        return values;
    }

    private List<String> selectCells(List<String> cells) {
        return rowIndices.stream().map(cells::get).toList();
    }

    /** A column {@code repetition} is used only if it distinguishes a stimulus's trials: it may be a one-back flag. */
    private List<String> numberRepetitions(@Nullable List<String> storedCells) {
        if (storedCells != null) {
            List<String> cells = selectCells(storedCells);
            long distinctCount = IntStream.range(0, ids.size())
                    .mapToObj(trial -> List.of(ids.get(trial), cells.get(trial)))
                    .distinct()
                    .count();
            if (distinctCount == ids.size() && cells.stream().allMatch(cell -> cell.matches("\\d{1,9}"))) {
                return cells;
            }
        }
        Map<String, Integer> counts = new HashMap<>();
        List<String> cells = new ArrayList<>();
        ids.forEach(id -> cells.add(Integer.toString(counts.merge(id, 1, Integer::sum) - 1)));
        return cells;
    }

    private static MetadataField createField(String key, List<String> cells, String source) {
        MetadataField.Kind kind = cells.stream().anyMatch(cell -> cell.contains(","))
                ? MetadataField.Kind.TEXT
                : CsvTable.inferKind(cells);
        MetadataField field = MetadataField.forName(key, kind);
        boolean isCompatible = !field.isNumber()
                || field.kind() == kind
                || kind == MetadataField.Kind.INT
                || cells.stream().allMatch(NumberParser::isMissing);
        if (!isCompatible) {
            throw new InputException("The column '" + key + "' of " + source + " must hold "
                    + (field.kind() == MetadataField.Kind.INT ? "integers" : "numbers with a decimal point")
                    + ". Correct or rename it.");
        }
        return field;
    }

    private static Object parseCell(String cell, MetadataField.Kind kind) {
        return switch (kind) {
            case TEXT -> cell;
            case INT -> Integer.valueOf(cell);
            case DOUBLE -> Double.valueOf(cell);
            case BOOLEAN -> cell.equals("1") || Boolean.parseBoolean(cell);
        };
    }
}
