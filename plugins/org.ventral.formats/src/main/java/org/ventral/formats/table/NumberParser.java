package org.ventral.formats.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;

/**
 * Parses the numbers of one table, with a decimal point or a decimal comma. It tracks the use of both marks, because
 * {@code 1,234} alone is ambiguous.
 */
final class NumberParser {
    private static final Set<String> MISSING_VALUES = Set.of(
            "", "na", "n/a", "#n/a", "#nv", "n.a.", "<na>", "nan", "-nan", "null", "none", "?", "-", "--", "–", "—");
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|NAME\\?|[A-Z/0]+!)");
    private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern UNAMBIGUOUSLY_GROUPED = Pattern.compile(
            "[+-]?[1-9]\\d{0,2}(?:([\\h'’])\\d{3}(?:\\1\\d{3}){0,5}(?:[.,]\\d+)?|([.,])\\d{3}(?:\\2\\d{3}){0,5}(?!\\2)[.,]\\d+)");
    private static final Pattern NUMBER_LIKE =
            Pattern.compile("[(+−-]?[\\h'’.,]*+\\d[\\d\\h'’.,]*+([eE][+−-]?\\d+)?([)%-]|(?<=\\h)[\\p{L}/]{1,8})?");

    /** Where a mark first occurred, and whether it has occurred in a position that rules out a thousands separator. */
    private static final class MarkUsage {
        private @Nullable String firstOccurrence;
        private boolean isDecimal;
    }

    private final char delimiter;
    private final MarkUsage point = new MarkUsage();
    private final MarkUsage comma = new MarkUsage();
    private boolean hasUnmarkedNumber;

    NumberParser(char delimiter) {
        this.delimiter = delimiter;
    }

    static boolean isMissing(String cell) {
        return cell.length() <= 4 && MISSING_VALUES.contains(cell.toLowerCase(Locale.ROOT));
    }

    static boolean isSpreadsheetError(String cell) {
        return SPREADSHEET_ERROR.matcher(cell).matches();
    }

    /** Also true of {@code 12 Hz} and {@code 12%}, which must be rejected, not classified as text. */
    static boolean isNumberLike(String cell) {
        return NUMBER_LIKE.matcher(cell).matches() || isSpreadsheetError(cell);
    }

    /** Whether the decimal mark is known to be the point, so that plain numbers can be parsed in any order. */
    boolean isDecimalPointConfirmed() {
        return point.isDecimal;
    }

    /** Parses the cells that are plain numbers, and leaves NaN in the others for {@link #parse}. Thread-safe. */
    static void parsePlain(RecordCells cells, int[] columns, double[] destination) {
        for (int i = 0; i < columns.length; i++) {
            int start = cells.getStartOffset(columns[i]);
            int end = cells.ends()[columns[i]];
            boolean isCandidate = end > start && isDigitOrMark(cells.text().charAt(end - 1));
            destination[i] = isCandidate ? parseDouble(cells.text(), start, end) : Double.NaN;
        }
    }

    /** NaN for a missing value. */
    double parse(CsvRow row, int column) {
        return parse(row.getCell(column), row, column);
    }

    private double parse(String cell, CsvRow row, int column) {
        if (cell.isEmpty() || !isDigitOrMark(cell.charAt(cell.length() - 1))) {
            return parseMissing(row, column);
        }
        boolean hasComma = cell.indexOf(',') >= 0;
        double value = parseDouble(cell.replace(',', '.').replace('−', '-'), 0, cell.length());
        if (Double.isNaN(value)) {
            // Thousands separators are unambiguous if they are spaces, or if another mark follows them.
            Matcher grouped = UNAMBIGUOUSLY_GROUPED.matcher(cell.replace('−', '-'));
            return grouped.matches()
                    ? parse(cell.replace(grouped.group(grouped.group(1) != null ? 1 : 2), ""), row, column)
                    : parseMissing(row, column);
        }
        if (Double.isInfinite(value)) {
            throw row.createError(column, "is too large a number. Correct it, or leave the cell empty.");
        }
        if (hasComma || cell.indexOf('.') >= 0) {
            recordMark(hasComma ? comma : point, row, column);
        } else {
            hasUnmarkedNumber |= !isRepetitionColumn(row, column);
        }
        return value;
    }

    /** Call it after the last row, because any number may resolve the ambiguity. */
    void checkUnambiguous(String file) {
        MarkUsage ambiguousMark = delimiter != ';' ? comma : point;
        if (ambiguousMark.firstOccurrence != null
                && !ambiguousMark.isDecimal
                && (delimiter != ';' || hasUnmarkedNumber)) {
            throw new InputException(
                    file + ", " + ambiguousMark.firstOccurrence + " may have a decimal mark or a thousands"
                            + " separator. Save the table with commas between cells, decimal points and no separators.");
        }
    }

    /** NaN unless the text is a number with at most a decimal point. */
    private static double parseDouble(String text, int start, int end) {
        try {
            return JavaDoubleParser.parseDouble(text, start, end - start);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private static boolean isRepetitionColumn(CsvRow row, int column) {
        return MetadataField.REPETITION.name().equals(row.getColumnKey(column));
    }

    private void recordMark(MarkUsage mark, CsvRow row, int column) {
        if (mark.isDecimal) {
            return;
        }
        if (mark.firstOccurrence == null) {
            String other = point.firstOccurrence != null ? point.firstOccurrence : comma.firstOccurrence;
            if (other != null) {
                throw row.createError(
                        column,
                        "has another decimal mark than " + other + ". Use one mark, and no thousands separators.");
            }
            mark.firstOccurrence = row.describe(column);
        }
        mark.isDecimal = !GROUPED.matcher(row.getCell(column)).matches();
    }

    private static double parseMissing(CsvRow row, int column) {
        if (isMissing(row.getCell(column))) {
            return Double.NaN;
        }
        throw row.createError(column, "is not a number. Write a plain number without a unit, or leave the cell empty.");
    }

    /** Excludes the forms that only Java parses, such as {@code 3d} and {@code Infinity}. */
    private static boolean isDigitOrMark(char last) {
        return (last >= '0' && last <= '9') || last == '.' || last == ',';
    }
}
