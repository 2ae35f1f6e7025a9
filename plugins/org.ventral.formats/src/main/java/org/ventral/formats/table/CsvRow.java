package org.ventral.formats.table;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/** A row of a {@link CsvTable}. Its errors name the file, line and column. */
public final class CsvRow {
    static final char UNDECODABLE = '\uFFFD';
    static final String NOT_UTF8 = "the text is not UTF-8. Save the file as 'CSV UTF-8'.";

    private static final List<String> TRUE_VALUES = List.of("true", "1", "yes", "wahr");
    private static final List<String> FALSE_VALUES = List.of("false", "0", "no", "falsch");

    private final CsvTable table;
    private final RecordCells cells;

    CsvRow(CsvTable table, RecordCells cells) {
        this.table = table;
        this.cells = cells;
    }

    /** The stimulus's id, as it is written: {@code 007} stays {@code 007}. */
    public String getId() {
        String id = getRequiredText(table.getIdColumn());
        if (NumberParser.isSpreadsheetError(id)) {
            throw createError(table.getIdColumn(), "is a spreadsheet error value. Correct the formula.");
        }
        return id;
    }

    /** Returns a cell that identifies something; throws if it is empty. */
    public String getRequiredText(int column) {
        String cell = getCell(column);
        if (cell.isEmpty()) {
            throw createError(
                    "column '" + table.getHeader().get(column) + "' is empty. Fill it in, or remove the row.");
        } else if (cell.indexOf(UNDECODABLE) >= 0) {
            throw createError(NOT_UTF8);
        }
        return NameStrings.normalizeUnicode(cell);
    }

    /** As {@link #getRequiredText}, but the cell may be empty. */
    public String getText(int column) {
        return getCell(column).isEmpty() ? "" : getRequiredText(column);
    }

    /** NaN if the value is missing. */
    public double parseNumber(int column) {
        return table.getNumberParser().parse(this, column);
    }

    public int parseInteger(int column) {
        double number = parseNumber(column);
        if (number != (int) number) {
            throw createError(column, "is not an integer. Correct it.");
        }
        return (int) number;
    }

    /** The values of these columns by the names of their fields. A missing value has no entry. */
    public Map<String, Object> parseFields(Map<Integer, MetadataField> fields) {
        Map<String, Object> values = new HashMap<>();
        fields.forEach(
                (column, field) -> values.compute(field.name(), (name, previous) -> parseValue(column, field.kind())));
        return values;
    }

    private @Nullable Object parseValue(int column, MetadataField.Kind kind) {
        String cell = getCell(column);
        boolean word = kind == MetadataField.Kind.TEXT && cell.equalsIgnoreCase("none");
        if (NumberParser.isMissing(cell) && !word) {
            return null;
        }
        return switch (kind) {
            case TEXT -> getRequiredText(column);
            case INT -> (Object) parseInteger(column);
            case DOUBLE -> (Object) parseNumber(column);
            case BOOLEAN -> parseBoolean(column);
        };
    }

    public InputException createError(String problem) {
        return new InputException(table.getName() + ", " + table.formatPosition(cells) + ": " + problem);
    }

    public InputException createError(int column, String problem) {
        return new InputException(table.getName() + ", " + describe(column) + " " + problem);
    }

    String describe(int column) {
        return table.formatPosition(cells) + ": '" + NameStrings.abbreviate(getCell(column)) + "' in column '"
                + NameStrings.abbreviate(table.getHeader().get(column)) + "'";
    }

    String getColumnKey(int column) {
        return table.getColumnKey(column);
    }

    /** Returns the text of a cell, which may be empty. */
    public String getCell(int column) {
        return cells.getCell(column);
    }

    RecordCells getCells() {
        return cells;
    }

    private boolean parseBoolean(int column) {
        String word = getCell(column).toLowerCase(Locale.ROOT);
        if (!TRUE_VALUES.contains(word) && !FALSE_VALUES.contains(word)) {
            throw createError(column, "is neither true nor false. Correct it.");
        }
        return TRUE_VALUES.contains(word);
    }
}
