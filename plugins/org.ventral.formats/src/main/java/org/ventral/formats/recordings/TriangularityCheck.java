package org.ventral.formats.recordings;

import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Detects one triangle of a dissimilarity matrix that is given as responses, with 0 or NaN in the other triangle. It
 * needs memory linear in the neuroid count, and does not depend on the order of the rows.
 */
final class TriangularityCheck {
    private static final int MIN_SIZE = 4;

    /** Of the triangle's cells. It admits distances of 0, and excludes sparse responses. */
    private static final double MIN_NON_ZERO_FRACTION = 0.5;

    private final int size;

    /** By stimulus id, the column indices of the values that are neither 0 nor NaN. */
    private final Map<String, IntSummaryStatistics> nonZeroColumns = new HashMap<>();

    TriangularityCheck(int neuroidCount) {
        size = neuroidCount;
    }

    void addTrial(RecordingsSource.Trial trial) {
        if (nonZeroColumns.size() <= size) {
            double[] responses = trial.responses();
            IntStream.range(0, responses.length)
                    .filter(column -> Math.abs(responses[column]) > 0)
                    .forEach(nonZeroColumns.computeIfAbsent(trial.stimulus(), id -> new IntSummaryStatistics()));
        }
    }

    /** Call it after the last trial. */
    void requireNonTriangular() {
        long nonZeroCount = nonZeroColumns.values().stream()
                .mapToLong(IntSummaryStatistics::getCount)
                .sum();
        if (size >= MIN_SIZE
                && nonZeroColumns.size() == size
                && nonZeroCount > MIN_NON_ZERO_FRACTION * size * (size + 1) / 2
                && (fitsTriangle(row -> row.getMax() + 1) || fitsTriangle(row -> size - row.getMin()))) {
            throw SymmetryCheck.createRdmError("triangular", size);
        }
    }

    /** Whether the rows can be ordered so that row {@code i} has a width of at most {@code i + 1} columns. */
    private boolean fitsTriangle(ToIntFunction<IntSummaryStatistics> rowWidth) {
        int[] widths = nonZeroColumns.values().stream()
                .mapToInt(row -> row.getCount() == 0 ? 0 : rowWidth.applyAsInt(row))
                .sorted()
                .toArray();
        return IntStream.range(0, size).allMatch(index -> widths[index] <= index + 1);
    }
}
