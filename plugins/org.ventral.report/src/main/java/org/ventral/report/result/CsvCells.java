package org.ventral.report.result;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;
import org.ventral.core.table.Column;

/** Converts between table cells and CSV fields. A missing cell is an empty field, and an empty string is {@code ""}. */
public final class CsvCells {
    /** Also the format for parsing, because it distinguishes a quoted empty field from an unquoted one. */
    static final CSVFormat QUOTED =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();

    private static final CSVFormat PLAIN = CSVFormat.RFC4180;

    /**
     * Prefixes that a spreadsheet evaluates as a formula. They are escaped with an apostrophe, as is a leading
     * apostrophe, which makes the escaping reversible.
     */
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("['\t\r\n]|[\\s\\h]*+[-=+@＝＋－＠]");

    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final Pattern PLAIN_WORD = Pattern.compile("[A-Za-z][^;\t]*+");

    private CsvCells() {}

    static String getFileName(String tableName) {
        return tableName + ".csv";
    }

    static void writeRow(List<? extends @Nullable Object> cells, Appendable out) throws IOException {
        for (int i = 0; i < cells.size(); i++) {
            Object cell = cells.get(i);
            if (cell instanceof String text) {
                // Quoting marks a value such as 007 as text, and keeps the field whole if a reader assumes another
                // delimiter.
                (PLAIN_WORD.matcher(text).matches() ? PLAIN : QUOTED).print(escapeFormula(text), out, i == 0);
            } else {
                PLAIN.print(cell instanceof float[] vector ? formatVector(vector) : cell, out, i == 0);
            }
        }
        out.append('\n');
    }

    static @Nullable Object parseCell(@Nullable String field, Column.Type type) {
        if (field == null) {
            return null;
        }
        return switch (type) {
            case INT -> Integer.valueOf(field);
            case LONG -> Long.valueOf(field);
            case DOUBLE -> Double.valueOf(field);
            case BOOLEAN -> Boolean.valueOf(field);
            case VECTOR -> parseVector(field);
            case TEXT, IMAGE -> field.startsWith("'") ? field.substring(1) : field;
        };
    }

    /**
     * Formats {@code vector} like {@code [0.5 -1.25]}. The bracket prevents a leading minus sign from starting a
     * formula.
     */
    static String formatVector(float[] vector) {
        StringBuilder text = new StringBuilder(12 * vector.length + 2).append('[');
        for (int i = 0; i < vector.length; i++) {
            text.append(i == 0 ? "" : " ").append(vector[i]);
        }
        return text.append(']').toString();
    }

    private static String escapeFormula(String text) {
        return NEEDS_ESCAPE.matcher(text).lookingAt()
                        && !NEGATIVE_NUMBER.matcher(text).matches()
                ? "'" + text
                : text;
    }

    /** @throws NumberFormatException if {@code field} is not in the format of {@link #formatVector} */
    public static float[] parseVector(String field) {
        if (!field.startsWith("[") || !field.endsWith("]")) {
            throw new NumberFormatException("no brackets");
        }
        String[] numbers =
                field.length() > 2 ? field.substring(1, field.length() - 1).split(" ") : new String[0];
        float[] vector = new float[numbers.length];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = Float.parseFloat(numbers[i]);
        }
        return vector;
    }
}
