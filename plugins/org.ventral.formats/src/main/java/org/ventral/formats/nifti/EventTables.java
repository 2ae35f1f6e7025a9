package org.ventral.formats.nifti;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.table.CsvRow;
import org.ventral.formats.table.CsvTable;
import org.ventral.formats.table.TrialTable;

/**
 * The rows of one or several BIDS events tables, concatenated.
 *
 * @param tableIndices for each row, the index of its table
 * @param onsets for each row, in seconds; NaN where the table gives none, like {@code durations}
 * @param stimulusColumn the key of the column that identifies the stimuli
 */
public record EventTables(
        TrialTable trials, int[] tableIndices, double[] onsets, double[] durations, String stimulusColumn) {
    private static final String ONSET = "onset";
    private static final String RUN = "run";

    /** Several tables get a column {@code run}, which counts them from 1, unless they have one. */
    public static EventTables read(List<Path> files, String requestedColumn) throws IOException {
        // A cell such as "image" in a data row must not be taken for the header, so onset has priority.
        List<String> headerKeys = Stream.of(
                        List.of(ONSET, NameStrings.toKey(requestedColumn)), TrialTable.STIMULUS_COLUMNS)
                .flatMap(List::stream)
                .filter(key -> !key.isEmpty())
                .toList();
        List<Map<String, String>> rows = new ArrayList<>();
        Set<String> keys = new LinkedHashSet<>();
        IntStream.Builder tableIndices = IntStream.builder();
        DoubleStream.Builder onsets = DoubleStream.builder();
        DoubleStream.Builder durations = DoubleStream.builder();
        String stimulusColumn = requestedColumn;
        for (int index = 0; index < files.size(); index++) {
            int tableIndex = index;
            try (OpenFiles openFiles = new OpenFiles()) {
                CsvTable table = CsvTable.openWithKeyColumn(files.get(index), headerKeys, openFiles);
                List<String> tableKeys =
                        table.getHeader().stream().map(NameStrings::toKey).toList();
                stimulusColumn = TrialTable.requireStimulusColumn(tableKeys, stimulusColumn, table.getName());
                keys.addAll(tableKeys);
                table.forEachRow(Progress.NONE, row -> {
                    Map<String, String> cells = new HashMap<>(Map.of(RUN, Integer.toString(tableIndex + 1)));
                    IntStream.range(0, tableKeys.size())
                            .forEach(column -> cells.put(tableKeys.get(column), row.getText(column)));
                    rows.add(cells);
                    tableIndices.add(tableIndex);
                    onsets.add(parseTime(row, tableKeys.indexOf(ONSET)));
                    durations.add(parseTime(row, tableKeys.indexOf("duration")));
                });
            }
        }
        if (files.size() > 1) {
            keys.add(RUN);
        }
        keys.remove("");
        Map<String, List<String>> columns = new LinkedHashMap<>();
        keys.forEach(key -> columns.put(
                key, rows.stream().map(row -> row.getOrDefault(key, "")).toList()));
        return new EventTables(
                new TrialTable(
                        Objects.requireNonNull(columns.get(stimulusColumn)),
                        columns,
                        NameStrings.getFileName(files.get(0))),
                tableIndices.build().toArray(),
                onsets.build().toArray(),
                durations.build().toArray(),
                stimulusColumn);
    }

    public int countRows(int tableIndex) {
        return (int)
                Arrays.stream(tableIndices).filter(index -> index == tableIndex).count();
    }

    private static double parseTime(CsvRow row, int column) {
        return column < 0 ? Double.NaN : row.parseNumber(column);
    }
}
