package org.ventral.nodes.brain;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.neuro.recordings.StoredTrial;
import org.ventral.neuro.recordings.TimeSpan;

/**
 * One region's part of a row of a recordings table.
 *
 * @param hash of all responses in the row
 * @param bin null without time columns
 */
record ResponseRow(int repetition, int hash, @Nullable TimeSpan bin, VectorStore.VectorHandle responses) {
    /**
     * The trials of one stimulus. Without repetition numbers they are numbered in hash order, which is independent of
     * row order and response magnitude.
     *
     * @param rows all of the stimulus's, in one region and subject
     * @param window the bins to average; null if the rows are not time bins
     */
    static List<StoredTrial> groupTrials(
            List<ResponseRow> rows, @Nullable TimeSpan window, boolean hasRepetitions, String stimulusId) {
        List<ResponseRow> selected = rows.stream()
                .filter(row -> window == null || window.contains(row.getBin()))
                .sorted(Comparator.comparingInt(ResponseRow::repetition).thenComparingInt(row -> row.hash * 0x9e3779b9))
                .toList();
        if (window == null || selected.stream().allMatch(row -> row.getBin().equals(selected.get(0).bin))) {
            return IntStream.range(0, selected.size())
                    .mapToObj(i -> new StoredTrial(
                            hasRepetitions ? selected.get(i).repetition : i, List.of(selected.get(i).responses)))
                    .toList();
        }
        Map<Integer, Map<TimeSpan, VectorStore.VectorHandle>> trials = new TreeMap<>();
        for (ResponseRow row : selected) {
            if (trials.computeIfAbsent(row.repetition, key -> new TreeMap<>()).put(row.getBin(), row.responses)
                    != null) {
                throw new InputException(
                        "Stimulus '" + stimulusId + "' has several rows for the time bin from " + row.bin
                                + " with the same repetition, so its bins cannot be paired into trials."
                                + " Give each trial of a stimulus its own number in the column repetition.");
            }
        }
        return trials.entrySet().stream()
                .map(trial -> new StoredTrial(
                        trial.getKey(), List.copyOf(trial.getValue().values())))
                .toList();
    }

    private TimeSpan getBin() {
        return Objects.requireNonNull(bin);
    }
}
