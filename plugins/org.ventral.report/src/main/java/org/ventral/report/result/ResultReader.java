package org.ventral.report.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;
import org.ventral.core.table.Column;
import org.ventral.report.output.ResultDirectory;

/** Reads the tables of a directory that {@link RunResults} wrote. */
public final class ResultReader {
    private ResultReader() {}

    /** Whether a run was completely written to {@code directory}. {@code provenance.json} is committed last. */
    public static boolean isComplete(Path directory) {
        return Files.isRegularFile(directory.resolve(RunRecord.FILE_NAME));
    }

    /**
     * Returns the tables with their column types and provenance. Rows are read lazily.
     *
     * @throws InputException if a file is missing or was modified
     */
    public static List<ResultTable> readTables(Path directory) throws IOException {
        RunRecord record = RunRecord.read(directory);
        ResultDirectory resultDirectory = new ResultDirectory(directory);
        checkUnmodified(resultDirectory, directory, RunRecord.FILE_NAME);
        List<ResultTable> tables = new ArrayList<>();
        for (RunRecord.SavedTable table : record.tables()) {
            String fileName = CsvCells.getFileName(table.name());
            checkUnmodified(resultDirectory, directory, fileName);
            List<Column> columns = table.columns().entrySet().stream()
                    .map(entry -> new Column(entry.getKey(), entry.getValue()))
                    .toList();
            Provenance provenance = new Provenance(
                    table.steps().stream().map(record.steps()::get).toList());
            tables.add(new ResultTable(
                    table.name(),
                    table.origin(),
                    columns,
                    provenance,
                    table.rows(),
                    () -> streamRows(directory.resolve(fileName), columns)));
        }
        return tables;
    }

    private static void checkUnmodified(ResultDirectory resultDirectory, Path directory, String fileName)
            throws IOException {
        if (!resultDirectory.isUnmodified(fileName)) {
            throw new InputException(
                    directory.resolve(fileName)
                            + " is missing or was modified after Ventral wrote it. Move its directory, and run that workflow again.");
        }
    }

    private static Stream<ResultTable.Cells> streamRows(Path file, List<Column> columns) {
        try {
            CSVParser parser = CSVParser.parse(file, UTF_8, CsvCells.QUOTED);
            return parser.stream()
                    .skip(1)
                    .map(fields -> parseRow(fields, columns))
                    .onClose(() -> Uncheck.run(parser::close));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ResultTable.Cells parseRow(CSVRecord fields, List<Column> columns) {
        List<@Nullable Object> cells = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            cells.add(CsvCells.parseCell(fields.get(i), columns.get(i).type()));
        }
        return cells::get;
    }
}
