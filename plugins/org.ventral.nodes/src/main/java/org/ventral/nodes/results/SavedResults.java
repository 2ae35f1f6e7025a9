package org.ventral.nodes.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ventral.core.Progress;
import org.ventral.core.table.BrainSchemas;
import org.ventral.node.api.Table;
import org.ventral.report.result.ResultReader;
import org.ventral.report.result.ResultTable;
import org.ventral.report.result.RunResults;

/** Reads the directory of a Result Writer as port tables. */
public final class SavedResults {
    private SavedResults() {}

    /** Whether a Result Writer completed in {@code directory}. */
    public static boolean isFinished(Path directory) {
        return ResultReader.isComplete(directory);
    }

    /**
     * Returns the tables, named after their files and with their provenance. Rows are read lazily.
     *
     * @param sweepValues prepended to each table as text columns. A name that the table already has gets the prefix
     *     {@code sweep_}
     */
    public static List<Table> read(Path directory, Map<String, String> sweepValues) throws IOException {
        return ResultReader.readTables(directory).stream()
                .map(table -> ResultTables.toPortTable(table, sweepValues))
                .toList();
    }

    /** Returns {@code table} under {@code name}, with {@code sweepValues} as in {@link #read}. */
    public static Table withSweepValues(Table table, String name, Map<String, String> sweepValues) {
        return ResultTables.toPortTable(ResultTables.toResultTable(name, table), sweepValues);
    }

    /** Saves the rows of a predictions table that Model Comparison's tables depend on: those of the chosen layers. */
    public static void writeChosenPredictions(Table predictions, Path directory, Progress progress) throws IOException {
        String name = BrainSchemas.PREDICTIONS.getName();
        int chosenIndex = predictions.spec().requireColumn(BrainSchemas.PREDICTIONS.chosen, name);
        ResultTable all = ResultTables.toResultTable(name, predictions);
        Supplier<Stream<ResultTable.Cells>> rows =
                () -> all.rows().get().filter(row -> Boolean.TRUE.equals(row.getCell(chosenIndex)));
        try (Stream<ResultTable.Cells> chosenRows = rows.get()) {
            ResultTable chosen = new ResultTable(name, name, all.columns(), all.provenance(), chosenRows.count(), rows);
            new RunResults(List.of(chosen), List.of()).write(directory, name, "runner", List.of(), progress);
        }
    }
}
