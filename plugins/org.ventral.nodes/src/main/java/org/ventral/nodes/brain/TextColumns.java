package org.ventral.nodes.brain;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.core.columns.ColumnClassifier;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.core.table.ResponseColumn;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/** Reads the numeric columns that KNIME's CSV Reader typed as text because of their NA cells. */
final class TextColumns {
    private static final Pattern NUMBER = Pattern.compile("\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\\s*");

    /** How R, MATLAB, NumPy and Excel write a missing number. */
    private static final Set<String> MISSING = Set.of("", "na", "nan", "n/a", "#n/a");

    private TextColumns() {}

    /** Returns the text columns that may be neuroids. There are none where the Neural Data Reader typed the table. */
    static Set<Integer> findCandidates(TableSpec spec) {
        List<Column> columns = spec.columns();
        if (columns.stream().anyMatch(column -> Columns.isNeuroid(column) || ResponseColumn.matches(column))) {
            return Set.of();
        }
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).type() == Column.Type.TEXT)
                .filter(i -> !NeuroidColumns.isReserved(columns.get(i).name())
                        && !ColumnClassifier.isMetadataName(columns.get(i).name()))
                .boxed()
                .collect(Collectors.toSet());
    }

    /** Returns the candidates in which numbers are the majority of the cells that are not missing. */
    static Set<Integer> findNumericColumns(Table table) {
        int[] columns = findCandidates(table.spec()).stream().mapToInt(i -> i).toArray();
        long[] numberSurplus = new long[columns.length];
        if (columns.length > 0) {
            table.forEach(row -> {
                for (int i = 0; i < columns.length; i++) {
                    if (row.get(columns[i]) instanceof String text && !isMissing(text)) {
                        numberSurplus[i] += NUMBER.matcher(text).matches() ? 1 : -1;
                    }
                }
            });
        }
        return IntStream.range(0, columns.length)
                .filter(i -> numberSurplus[i] > 0)
                .mapToObj(i -> columns[i])
                .collect(Collectors.toSet());
    }

    /** Returns a cell of a neuroid column as a number, or NaN if it is missing. */
    static double parseCell(Row row, int column, TableSpec spec) {
        if (!(row.get(column) instanceof String text)) {
            return row.getDouble(column);
        } else if (isMissing(text)) {
            return Double.NaN;
        } else if (!NUMBER.matcher(text).matches()) {
            throw new InputException(
                    "Neuroid column '" + spec.columns().get(column).name() + "' holds the text '" + text
                            + "'. Correct it, or remove the column.");
        }
        return Double.parseDouble(text);
    }

    private static boolean isMissing(String text) {
        return MISSING.contains(text.strip().toLowerCase(Locale.ROOT));
    }
}
