package org.ventral.formats.recordings;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ventral.core.InputException;

/**
 * Detects a dissimilarity matrix that is given as responses. A symmetric matrix has the same moments in its rows as in
 * its columns. Comparing those needs memory linear in the neuroid count, and does not depend on the order of the rows.
 */
final class SymmetryCheck {
    private static final int MIN_SIZE = 4;
    private static final int MOMENT_COUNT = 3;

    /** Relative. It admits the rounding errors of a matrix computed in float32. */
    private static final double TOLERANCE = 1e-5;

    private final Map<String, double[]> rowMoments = new HashMap<>();
    private final double[][] columnMoments;

    /** The first value. Subtracting it keeps a large baseline from hiding the differences. */
    private double offset = Double.NaN;

    SymmetryCheck(int neuroidCount) {
        columnMoments = new double[neuroidCount][MOMENT_COUNT];
    }

    void addTrial(RecordingsSource.Trial trial) {
        if (rowMoments.size() > columnMoments.length) {
            return;
        }
        double[] row = rowMoments.computeIfAbsent(trial.stimulus(), id -> new double[MOMENT_COUNT]);
        double[] responses = trial.responses();
        for (int column = 0; column < responses.length; column++) {
            if (!Double.isNaN(responses[column])) {
                offset = Double.isNaN(offset) ? responses[column] : offset;
                double deviation = Math.abs(responses[column] - offset);
                double power = 1;
                for (int moment = 0; moment < MOMENT_COUNT; moment++) {
                    power *= deviation;
                    row[moment] += power;
                    columnMoments[column][moment] += power;
                }
            }
        }
    }

    /** Call it after the last trial. */
    void requireAsymmetric() {
        int size = columnMoments.length;
        if (size >= MIN_SIZE
                && rowMoments.size() == size
                && IntStream.range(0, MOMENT_COUNT).allMatch(this::isMomentEqual)) {
            throw createRdmError("symmetric", size);
        }
    }

    static InputException createRdmError(String structure, int size) {
        return new InputException(
                "The recordings are a " + structure + " " + size + " x " + size + " matrix, which is a"
                        + " representational dissimilarity matrix (RDM) or a similarity matrix. Set recordings to the"
                        + " responses that it was computed from, with one value for each stimulus and neuroid."
                        + " To compare models with RDMs, use the RDM Reader, or set rdms in the example compare-rdms.");
    }

    private boolean isMomentEqual(int moment) {
        double[] rows = sortMoments(List.copyOf(rowMoments.values()), moment);
        double[] columns = sortMoments(Arrays.asList(columnMoments), moment);
        return rows[rows.length - 1] > 0
                && IntStream.range(0, rows.length)
                        .allMatch(index -> Math.abs(rows[index] - columns[index]) <= TOLERANCE * rows[index]);
    }

    private static double[] sortMoments(List<double[]> moments, int moment) {
        return moments.stream().mapToDouble(values -> values[moment]).sorted().toArray();
    }
}
