package org.ventral.formats.table;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;

/** Streams a worksheet's rows as text records, so that a workbook and a CSV file obey the same rules. */
final class SheetRecords implements RecordSource {
    /** Literals, colours and locale codes in a number format, whose letters are not date fields. */
    private static final Pattern FORMAT_LITERAL = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");

    private static final Pattern DATE_FIELD = Pattern.compile("[dmyhs]", Pattern.CASE_INSENSITIVE);
    private static final Pattern ZERO_PADDED_FORMAT = Pattern.compile("0{2,}");

    private final Sheet sheet;
    private final String fileName;
    private final Iterator<Row> unreadRows;
    private final Deque<Row> bufferedRows;
    private final int headerWidth;
    private final Map<String, Boolean> isDateByFormat = new HashMap<>();

    private SheetRecords(Sheet sheet, String fileName, List<Row> rowsFromHeader, Iterator<Row> unreadRows) {
        this.sheet = sheet;
        this.fileName = fileName;
        this.unreadRows = unreadRows;
        bufferedRows = new ArrayDeque<>(rowsFromHeader);
        headerWidth = rowsFromHeader.get(0).getCellCount();
    }

    /** Returns empty if none of the sheet's first rows names a column of ids. */
    static Optional<SheetRecords> open(Sheet sheet, String fileName, OpenFiles openFiles) throws IOException {
        Stream<Row> stream = sheet.openStream();
        openFiles.register(stream::close);
        Iterator<Row> rows = stream.iterator();
        List<Row> firstRows = new ArrayList<>();
        List<List<String>> keys = new ArrayList<>();
        while (firstRows.size() <= CsvHeader.MAX_SKIPPED_LINE_COUNT && rows.hasNext()) {
            Row row = rows.next();
            firstRows.add(row);
            keys.add(row.stream()
                    .filter(cell -> cell != null && !cell.getText().isBlank())
                    .map(cell -> NameStrings.toKey(cell.getText()))
                    .toList());
        }
        return CsvHeader.findHeaderIndex(
                        CsvHeader.ID_NAMES,
                        keys.size(),
                        (name, index) ->
                                keys.get(index).size() > 1 && keys.get(index).contains(name),
                        (name, index) -> keys.get(index).equals(List.of(name)))
                .map(index -> new SheetRecords(sheet, fileName, firstRows.subList(index, firstRows.size()), rows));
    }

    Sheet getSheet() {
        return sheet;
    }

    @Override
    public @Nullable RecordCells next() {
        return ExcelWorkbook.translateErrors(fileName, this::readRecord).orElse(null);
    }

    @Override
    public double getProgress() {
        return 0;
    }

    @Override
    public String getName() {
        return fileName + " (sheet " + NameStrings.abbreviate(sheet.getName()) + ")";
    }

    @Override
    public String formatPosition(long line) {
        return "row " + line;
    }

    @Override
    public char getDelimiter() {
        return ',';
    }

    private Optional<RecordCells> readRecord() {
        while (!bufferedRows.isEmpty() || unreadRows.hasNext()) {
            Row row = bufferedRows.isEmpty() ? unreadRows.next() : bufferedRows.remove();
            StringBuilder text = new StringBuilder();
            int[] ends = new int[Math.max(headerWidth, row.getCellCount())];
            for (int column = 0; column < ends.length; column++) {
                text.append(row.hasCell(column) ? formatCell(row.getCell(column)) : "");
                ends[column] = text.length();
                text.append(getDelimiter());
            }
            RecordCells cells = new RecordCells(row.getRowNum(), text.toString(), ends);
            if (!cells.isBlankFrom(0)) {
                return Optional.of(cells);
            }
        }
        return Optional.empty();
    }

    /** A formula gives its cached value, and an error cell its code, such as {@code #DIV/0!}. */
    private String formatCell(Cell cell) {
        if (cell.getValue() instanceof BigDecimal number) {
            return formatNumber(cell, number);
        }
        // The library returns null both for a cached empty string and for an absent value.
        String formula = cell.getFormula();
        if (cell.getValue() == null && formula != null && !formula.contains("\"\"")) {
            throw new InputException(getName() + ", cell " + cell.getAddress() + ": the formula has no cached value."
                    + " Open the workbook in a spreadsheet application and save it.");
        }
        return cell.getText();
    }

    /** Keeps full precision whatever the number format, and the leading zeros of a format such as {@code 000}. */
    private String formatNumber(Cell cell, BigDecimal number) {
        String format = Objects.requireNonNullElse(cell.getDataFormatString(), "");
        if (isDateByFormat.computeIfAbsent(format, SheetRecords::isDateFormat)) {
            LocalDateTime date = cell.asDate();
            if (number.doubleValue() < 1) {
                return date.toLocalTime().toString();
            }
            return date.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? date.toLocalDate().toString()
                    : date.toString();
        }
        // Excel stores 1.1 as 1.1000000000000001. Whole numbers skip the conversion, which would round long ids.
        BigDecimal shortest = number.scale() == 0 ? number : BigDecimal.valueOf(number.doubleValue());
        String text = shortest.stripTrailingZeros().toPlainString();
        return ZERO_PADDED_FORMAT.matcher(format).matches() && StringUtils.isNumeric(text)
                ? StringUtils.leftPad(text, format.length(), '0')
                : text;
    }

    private static boolean isDateFormat(String format) {
        return DATE_FIELD.matcher(FORMAT_LITERAL.matcher(format).replaceAll("")).find();
    }
}
