package org.ventral.formats.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.columns.CandidateColumn;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;

/**
 * A table with a column of stimulus ids, in a UTF-8 text file or an Excel worksheet. It is read once from top to bottom,
 * and opening it parses only its first rows.
 */
public final class CsvTable {
    private static final List<String> TEXT_EXTENSIONS = List.of("csv", "tsv", "tab", "txt");
    private static final int BATCH_CELL_COUNT = 100_000;
    private static final int MIN_SAMPLE_ROW_COUNT = 5;

    /** What pandas, R and KNIME call the row names that they put first. */
    private static final Pattern ROW_NAMES = Pattern.compile("row_id|index|_1");

    /** What pandas calls a column that had no name, once it has read and saved it again. */
    private static final Pattern UNNAMED = Pattern.compile("unnamed:_[\\d_]+");

    private static final Pattern SUMMARY = Pattern.compile(
            "(grand_)?(totals?|sum|mean|average|avg|median|sd|stdev|sem|summe|gesamt|mittelwert|toplam|ortalama):?");

    private static final Pattern PLAIN_INTEGER = Pattern.compile("0|-?[1-9]\\d{0,8}");
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,8})([.,]\\d+)?([eE][+-]?\\d\\d?)?");

    private final String name;
    private final RecordSource records;
    private final RecordCells headerCells;
    private final NumberParser numberParser;
    private final List<String> header = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();
    private final List<CsvRow> sample;
    private final int[] unnamedColumns;
    private final int idColumn;
    private boolean isExhausted;

    /** The extensions of the supported text files and workbooks. */
    public static List<String> getExtensions() {
        return Stream.concat(TEXT_EXTENSIONS.stream(), ExcelWorkbook.SUPPORTED_EXTENSIONS.stream())
                .toList();
    }

    public static boolean isTableFile(Path file) {
        return TEXT_EXTENSIONS.contains(NameStrings.getExtension(NameStrings.getFileName(file))) || isSpreadsheet(file);
    }

    /** The worksheets of a workbook; empty for a text file. */
    public static List<String> listSheetNames(Path file, OpenFiles openFiles) throws IOException {
        return isSpreadsheet(file) ? ExcelWorkbook.listSheetNames(file, openFiles) : List.of();
    }

    public static boolean isSpreadsheet(Path file) {
        return ExcelWorkbook.isSpreadsheet(file);
    }

    /** Whether {@code key} is a column of Ventral's standard tables, and so unavailable for metadata. */
    public static boolean isReservedKey(String key) {
        return key.equals("stimulus_id") || key.equals("image");
    }

    /** Whether the file is a table with an id column and one of {@code columns}. Nothing else is validated. */
    public static boolean hasIdsAndAnyOf(Path file, List<String> columns) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            return isSpreadsheet(file)
                    ? ExcelWorkbook.hasIdsAndAnyOf(file, columns, openFiles)
                    : CsvHeader.hasIdsAndAnyOf(
                            CsvRecords.openReader(
                                    openFiles.register(Files.newByteChannel(file)), NameStrings.getFileName(file)),
                            columns);
        }
    }

    /** Opens a text file, or a workbook that has one table. */
    public CsvTable(Path file, OpenFiles openFiles) throws IOException {
        this(file, "", "", openFiles);
    }

    /**
     * Opens a text file or a worksheet.
     *
     * @param sheetName may be empty if one sheet has a table; unused for a text file
     * @param settingKey the key of the setting that holds {@code sheetName}
     */
    public CsvTable(Path file, String sheetName, String settingKey, OpenFiles openFiles) throws IOException {
        this(file, sheetName, settingKey, CsvHeader.ID_NAMES, openFiles);
    }

    /** Opens a table whose header is recognised by one of {@code keyNames}. That column takes the role of the ids. */
    public static CsvTable openWithKeyColumn(Path file, List<String> keyNames, OpenFiles openFiles) throws IOException {
        return new CsvTable(file, "", "", keyNames, openFiles);
    }

    private CsvTable(Path file, String sheetName, String settingKey, List<String> idNames, OpenFiles openFiles)
            throws IOException {
        records = isSpreadsheet(file)
                ? ExcelWorkbook.openSheet(file, sheetName, settingKey, openFiles)
                : new CsvRecords(
                        openFiles.register(Files.newByteChannel(file)), NameStrings.getFileName(file), idNames);
        name = records.getName();
        numberParser = new NumberParser(records.getDelimiter());
        headerCells = Objects.requireNonNull(records.next());
        readHeader();
        unnamedColumns = IntStream.range(1, header.size())
                .filter(column -> header.get(column).isEmpty())
                .toArray();
        idColumn = findColumn(idNames)
                .orElseThrow(() -> createHeaderError(
                        "the column name " + idNames.get(0) + " is inside a quoted cell. Remove the quotation mark."));
        sample = readRows(MIN_SAMPLE_ROW_COUNT);
        if (sample.isEmpty()) {
            throw new InputException(name + " has a header but no rows.");
        }
    }

    public String getName() {
        return name;
    }

    public List<String> getHeader() {
        return Collections.unmodifiableList(header);
    }

    /** A column's name, normalised by {@link NameStrings#toKey}. */
    public String getColumnKey(int column) {
        return keys.get(column);
    }

    /** The column whose key comes first in {@code candidateKeys}. */
    public OptionalInt findColumn(List<String> candidateKeys) {
        return candidateKeys.stream()
                .mapToInt(keys::indexOf)
                .filter(index -> index >= 0)
                .findFirst();
    }

    /** All columns except the ids, row names and unnamed columns. */
    public int[] getDataColumns() {
        return IntStream.range(0, header.size())
                .filter(column -> column != idColumn && !header.get(column).isEmpty())
                .filter(column -> !UNNAMED.matcher(getColumnKey(column)).matches())
                .filter(column ->
                        column > 0 || !ROW_NAMES.matcher(getColumnKey(0)).matches())
                .toArray();
    }

    /** Returns {@link #getDataColumns} without {@code excludedColumns}, as the input of a column classifier. */
    public List<CandidateColumn> getCandidateColumns(Set<Integer> excludedColumns) {
        return IntStream.of(getDataColumns())
                .filter(column -> !excludedColumns.contains(column))
                .mapToObj(column -> new CandidateColumn(column, header.get(column), inferContent(column)))
                .toList();
    }

    /**
     * A majority vote over the first rows, so that a mistyped number causes an error instead of excluding its column.
     */
    public CandidateColumn.Content inferContent(int column) {
        IntSummaryStatistics votes = sample.stream()
                .map(row -> row.getCell(column))
                .filter(cell -> !NumberParser.isMissing(cell))
                .limit(25)
                .mapToInt(cell -> NumberParser.isNumberLike(cell) ? 1 : -1)
                .summaryStatistics();
        if (votes.getCount() == 0) {
            return CandidateColumn.Content.EMPTY;
        }
        return votes.getSum() >= 0 ? CandidateColumn.Content.NUMBERS : CandidateColumn.Content.TEXT;
    }

    /** The narrowest kind that represents these rows' cells losslessly. A number with a leading zero is text. */
    public static MetadataField.Kind inferKind(List<CsvRow> rows, int column) {
        return inferKind(rows.stream().map(row -> row.getCell(column)).toList());
    }

    static MetadataField.Kind inferKind(List<String> allCells) {
        List<String> cells =
                allCells.stream().filter(cell -> !NumberParser.isMissing(cell)).toList();
        if (cells.isEmpty() || !cells.stream().allMatch(PLAIN_NUMBER.asMatchPredicate())) {
            return MetadataField.Kind.TEXT;
        }
        return cells.stream().allMatch(PLAIN_INTEGER.asMatchPredicate())
                ? MetadataField.Kind.INT
                : MetadataField.Kind.DOUBLE;
    }

    /** All row ids if the sample covers the whole table; otherwise empty. */
    public List<String> getIdsIfKnown() {
        return isExhausted ? sample.stream().map(CsvRow::getId).toList() : List.of();
    }

    public void forEachRow(Progress progress, Consumer<CsvRow> action) throws IOException {
        forEachRow(new int[0], progress, (row, numbers) -> action.accept(row));
    }

    /**
     * Calls {@code action} for each row in order, with the numbers in {@code columns} and NaN for missing ones. Worker
     * threads parse one batch while this thread consumes the previous batch and reads the next.
     */
    public void forEachRow(int[] columns, Progress progress, BiConsumer<CsvRow, double[]> action) throws IOException {
        CsvRow last = sample.get(0);
        RowBatch batch = RowBatch.start(sample, columns, false);
        try {
            while (!batch.rows().isEmpty()) {
                try (RowBatch current = batch) {
                    progress.report(records.getProgress(), "reading " + name);
                    batch = RowBatch.start(readRows(1), columns, numberParser.isDecimalPointConfirmed());
                    current.finish(action);
                    last = current.rows().get(current.rows().size() - 1);
                }
            }
        } finally {
            batch.close();
        }
        if (SUMMARY.matcher(NameStrings.toKey(last.getId())).matches()) {
            throw last.createError(
                    "'" + last.getId() + "' looks like a summary of the rows above. Remove that row or, if it"
                            + " is a stimulus, move it up.");
        }
        checkNumbers();
    }

    /** Throws if the decimal mark of the numbers read so far is ambiguous. */
    public void checkNumbers() {
        numberParser.checkUnambiguous(name);
    }

    int getIdColumn() {
        return idColumn;
    }

    NumberParser getNumberParser() {
        return numberParser;
    }

    String formatPosition(RecordCells cells) {
        return records.formatPosition(cells.line());
    }

    private void readHeader() {
        Set<String> seen = new HashSet<>();
        for (int column = 0; column < headerCells.getCellCount(); column++) {
            String cell = NameStrings.normalizeUnicode(headerCells.getCell(column));
            if (cell.indexOf(CsvRow.UNDECODABLE) >= 0) {
                throw createHeaderError(CsvRow.NOT_UTF8);
            } else if (!cell.isEmpty() && !seen.add(cell)) {
                throw createHeaderError(
                        "two columns are named '" + NameStrings.abbreviate(cell) + "'. Rename one of them.");
            }
            header.add(cell);
            keys.add(NameStrings.toKey(cell));
        }
    }

    private List<CsvRow> readRows(int minRowCount) throws IOException {
        List<CsvRow> rows = new ArrayList<>();
        while (!isExhausted && (rows.size() < minRowCount || rows.size() * (long) header.size() < BATCH_CELL_COUNT)) {
            CsvRow row = readRow();
            if (row != null) {
                rows.add(row);
            }
        }
        return rows;
    }

    private @Nullable CsvRow readRow() throws IOException {
        RecordCells cells = isExhausted ? null : records.next();
        if (cells == null) {
            isExhausted = true;
            return null;
        }
        CsvRow row = new CsvRow(this, cells);
        boolean hasMissingCells = IntStream.range(cells.getCellCount(), header.size())
                .anyMatch(column -> !header.get(column).isEmpty());
        if (hasMissingCells || !cells.isBlankFrom(header.size())) {
            throw row.createError(
                    "the header has " + header.size() + " cells, and this row has " + cells.getCellCount()
                            + ". Complete or remove the row, and put quotation marks around a cell that contains the delimiter.");
        }
        for (int column : unnamedColumns) {
            if (!cells.getCell(column).isEmpty()) {
                throw row.createError("column " + (column + 1) + " has a value but no name. Name it in the header.");
            }
        }
        return row;
    }

    private InputException createHeaderError(String problem) {
        return new InputException(name + ", " + formatPosition(headerCells) + ": " + problem);
    }
}
