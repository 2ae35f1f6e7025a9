package org.ventral.nodes.brain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.neuro.recordings.RegionTrials;
import org.ventral.neuro.recordings.TimeSpan;
import org.ventral.neuro.split.LabelOrder;
import org.ventral.node.api.Row;
import org.ventral.node.api.TableSpec;

/** Reads the responses of a recordings table row by row into a {@link VectorStore}, and groups them into trials. */
final class RecordingRows {
    private final List<RegionColumns> regions;
    private final VectorStore store;
    private final OptionalInt repetitionColumn;
    private final OptionalInt subjectColumn;
    private final OptionalInt startColumn;
    private final OptionalInt endColumn;

    /** Holds one instance of each bin, which all its rows share. */
    private final Map<TimeSpan, TimeSpan> bins = new HashMap<>();

    private final Map<RegionKey, RegionRows> rowsByRegion = new HashMap<>();
    private boolean hasMissingTime;

    /** The rows of one region and subject. */
    private static final class RegionRows {
        final RegionKey key;
        final int regionIndex;
        final Map<String, List<ResponseRow>> byStimulus = new HashMap<>();
        boolean hasResponse;

        RegionRows(RegionKey key, int regionIndex) {
            this.key = key;
            this.regionIndex = regionIndex;
        }
    }

    /** @param subjectColumn names the subject of each row, for the regions whose columns name none */
    RecordingRows(TableSpec spec, List<RegionColumns> regions, OptionalInt subjectColumn, VectorStore store) {
        this.regions = regions;
        this.store = store;
        this.subjectColumn = subjectColumn;
        repetitionColumn = spec.findColumn(Columns.REPETITION.name());
        startColumn = findNumberColumn(spec, Columns.TIME_START);
        endColumn = findNumberColumn(spec, Columns.TIME_END);
    }

    void addRow(Row row, String stimulusId) {
        List<double @Nullable []> responses = new ArrayList<>();
        int hash = 1;
        for (RegionColumns region : regions) {
            double[] values = region.readResponses(row);
            responses.add(values);
            hash = values == null ? hash : extendHash(hash, values, region, stimulusId);
        }
        int repetition = readRepetition(row, stimulusId);
        TimeSpan bin = readBin(row);
        for (int i = 0; i < regions.size(); i++) {
            double[] values = responses.get(i);
            if (values != null) {
                int regionIndex = i;
                RegionRows rows = rowsByRegion.computeIfAbsent(
                        readKey(row, regions.get(i), stimulusId), key -> new RegionRows(key, regionIndex));
                rows.hasResponse = rows.hasResponse || Arrays.stream(values).anyMatch(value -> !Double.isNaN(value));
                rows.byStimulus
                        .computeIfAbsent(stimulusId, key -> new ArrayList<>(1))
                        .add(new ResponseRow(
                                repetition, hash, bin, regions.get(i).storeResponses(values, store)));
            }
        }
    }

    /** Each region with each subject who has responses in it, in the order of the columns and then of the subjects. */
    List<RegionKey> listKeys() {
        List<RegionKey> keys = new ArrayList<>();
        Comparator<String> subjectOrder = LabelOrder.createComparator(
                rowsByRegion.keySet().stream().map(RegionKey::subject).toList());
        for (int i = 0; i < regions.size(); i++) {
            int regionIndex = i;
            List<RegionKey> recorded = rowsByRegion.values().stream()
                    .filter(rows -> rows.regionIndex == regionIndex && rows.hasResponse)
                    .map(rows -> rows.key)
                    .sorted(Comparator.comparing(RegionKey::subject, subjectOrder))
                    .toList();
            // A Row Filter may have removed a subject. A region without any is reported when it is scored.
            RegionKey key = regions.get(i).key();
            boolean isEmptyRegion = rowsByRegion.values().stream()
                    .noneMatch(rows -> rows.hasResponse && rows.key.region().equals(key.region()));
            keys.addAll(isEmptyRegion ? List.of(key) : recorded);
        }
        return keys;
    }

    /**
     * The time bins in order; none if the rows are whole trials. Time columns in which no span is shared by most of a
     * region's stimuli hold the times of the trials, and are ignored.
     */
    List<TimeSpan> listBins() {
        if (bins.isEmpty() || rowsByRegion.values().stream().noneMatch(RecordingRows::hasSharedBin)) {
            return List.of();
        } else if (hasMissingTime) {
            throw new InputException("Some rows of the recordings have a time bin, and others have no time_start"
                    + " before their time_end. Fill in both columns, or remove those rows.");
        }
        return bins.keySet().stream().sorted().toList();
    }

    /** @param window the bins to average; null if there are none */
    RegionTrials groupTrials(RegionKey key, @Nullable TimeSpan window, List<String> stimulusIds) {
        RegionRows rows = rowsByRegion.get(key.withTime(null));
        if (rows == null) {
            return new RegionTrials(key, stimulusIds, List.of(), Collections.nCopies(stimulusIds.size(), List.of()));
        }
        return new RegionTrials(
                key,
                stimulusIds,
                regions.get(rows.regionIndex).neuroids(),
                stimulusIds.stream()
                        .map(id -> ResponseRow.groupTrials(
                                rows.byStimulus.getOrDefault(id, List.of()), window, repetitionColumn.isPresent(), id))
                        .toList());
    }

    private static boolean hasSharedBin(RegionRows rows) {
        Map<TimeSpan, Integer> stimulusCounts = new HashMap<>();
        for (List<ResponseRow> stimulusRows : rows.byStimulus.values()) {
            Set<TimeSpan> stimulusBins = stimulusRows.stream()
                    .map(ResponseRow::bin)
                    .filter(Objects::nonNull)
                    .collect(Collectors.toSet());
            for (TimeSpan bin : stimulusBins) {
                if (2 * stimulusCounts.merge(bin, 1, Integer::sum) > rows.byStimulus.size()) {
                    return true;
                }
            }
        }
        return false;
    }

    private RegionKey readKey(Row row, RegionColumns region, String stimulusId) {
        if (subjectColumn.isEmpty() || !region.key().subject().isEmpty()) {
            return region.key();
        }
        String subject = LoadedRecordings.formatCell(row.get(subjectColumn.getAsInt()));
        if (subject.isEmpty()) {
            throw new InputException("A trial of stimulus '" + stimulusId + "' has no value of '"
                    + row.spec().columns().get(subjectColumn.getAsInt()).name()
                    + "', which names the subject. Fill it in, or remove that row.");
        }
        return new RegionKey(region.key().region(), subject, null);
    }

    private @Nullable TimeSpan readBin(Row row) {
        if (startColumn.isEmpty() || endColumn.isEmpty()) {
            return null;
        }
        // Adding zero turns -0 into 0, which would otherwise be another bin.
        TimeSpan bin =
                new TimeSpan(row.getDouble(startColumn.getAsInt()) + 0.0, row.getDouble(endColumn.getAsInt()) + 0.0);
        if (bin.start() < bin.end() && Double.isFinite(bin.getCenter())) {
            return bins.computeIfAbsent(bin, Function.identity());
        }
        hasMissingTime = true;
        return null;
    }

    private int readRepetition(Row row, String stimulusId) {
        double repetition = repetitionColumn.isPresent() ? row.getDouble(repetitionColumn.getAsInt()) : 0;
        if (Double.isNaN(repetition)) {
            return 0;
        }
        if (repetition != (int) repetition) {
            throw new InputException("Stimulus '" + stimulusId + "' has repetition " + repetition + ". Use integers.");
        }
        return (int) repetition;
    }

    /** Continues {@link Arrays#hashCode(double[])} over {@code responses}, and rejects infinite ones. */
    private static int extendHash(int hash, double[] responses, RegionColumns region, String stimulusId) {
        int extended = hash;
        for (int j = 0; j < responses.length; j++) {
            if (Double.isInfinite(responses[j])) {
                throw new InputException(
                        "Neuroid '" + region.neuroids().get(j) + "' has an infinite response to stimulus '" + stimulusId
                                + "'. Correct it, or make it a missing value.");
            }
            extended = 31 * extended + Double.hashCode(responses[j]);
        }
        return extended;
    }

    private static OptionalInt findNumberColumn(TableSpec spec, Column column) {
        return spec.findColumn(column.name()).stream()
                .filter(index -> spec.columns().get(index).type().isNumber())
                .findFirst();
    }
}
