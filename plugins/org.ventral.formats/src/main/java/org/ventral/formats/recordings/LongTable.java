package org.ventral.formats.recordings;

import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.table.CsvRow;
import org.ventral.formats.table.CsvTable;
import org.ventral.formats.table.MetadataField;

/** A table with one response per row. It is read completely when opened, because the neuroids are not in the header. */
final class LongTable {
    private static final List<String> TRIAL_NAMES = List.of("trial", "trial_id", "trial_number");
    private static final Pattern TIME_NAME = Pattern.compile("t|ms|frame|sample|(t|time)_.*|time");

    /** Neuroid ids restart in each of these, as unit numbers do on each channel. */
    private static final Pattern NEUROID_SCOPE =
            Pattern.compile("(subject|participant|monkey|mouse|hemisphere|probe|tetrode|array)(_id)?");

    /** Marks a response that has no row, as opposed to NaN, which marks a row with a missing value. */
    private static final double ABSENT = Double.NEGATIVE_INFINITY;

    /** {@code scope} holds the row's values of {@code scopeColumns}. */
    private record NeuroidKey(Neuroid neuroid, List<String> scope) {}

    /** {@code timeBin} holds the cells of {@code timeColumns}. */
    private record TrialKey(String stimulus, int repetition, List<Double> timeBin) {}

    /** A trial's responses, indexed by each neuroid's order of first appearance. */
    private static final class TrialResponses {
        private final Map<String, Object> metadata;
        private double[] values = new double[0];

        TrialResponses(Map<String, Object> metadata) {
            this.metadata = metadata;
        }

        boolean hasResponse(int neuroid) {
            return neuroid < values.length && values[neuroid] != ABSENT;
        }
    }

    private final CsvTable table;
    private final int neuroidColumn;
    private final List<Integer> scopeColumns;
    private final List<Integer> timeColumns;
    private final int responseColumn;
    private final int regionColumn;
    private final int repetitionColumn;
    private final boolean numberedByTrial;
    private final boolean hasTimeColumn;
    private final Map<Integer, MetadataField> fields = new LinkedHashMap<>();
    private final Map<NeuroidKey, Integer> neuroids = new HashMap<>();
    private final Map<TrialKey, TrialResponses> trials = new HashMap<>();

    /** By normalised region name, the number of rows with each spelling. */
    private final Map<String, Map<String, Integer>> regionSpellings = new HashMap<>();

    private final Map<String, String> normalisedRegions = new HashMap<>();
    private boolean hasRepetitions;
    private double allocatedBytes;

    private LongTable(CsvTable table, TableLayout layout) {
        this.table = table;
        List<Integer> neuroidColumns = layout.findColumns(TableLayout.NEUROID_NAMES);
        neuroidColumn = neuroidColumns.get(0);
        scopeColumns = Stream.concat(
                        layout.findColumns(NEUROID_SCOPE).stream(),
                        neuroidColumns.stream().skip(1))
                .toList();
        responseColumn = findResponseColumn(table, layout);
        regionColumn = layout.findColumns(TableLayout.REGION_NAMES).stream()
                .findFirst()
                .orElse(-1);
        numberedByTrial = table.findColumn(TableLayout.REPETITION_NAMES).isEmpty();
        repetitionColumn = table.findColumn(numberedByTrial ? TRIAL_NAMES : TableLayout.REPETITION_NAMES)
                .orElse(-1);
        hasTimeColumn = !layout.findColumns(TIME_NAME).isEmpty()
                || !layout.findTimeBinColumns().isEmpty();
        hasRepetitions = repetitionColumn >= 0;
        List<Integer> reservedColumns = List.of(neuroidColumn, responseColumn, regionColumn, repetitionColumn);
        for (int column : table.getDataColumns()) {
            if (!reservedColumns.contains(column) && !CsvTable.isReservedKey(table.getColumnKey(column))) {
                fields.put(column, MetadataField.forName(table.getColumnKey(column), MetadataField.Kind.TEXT));
            }
        }
        fields.putAll(layout.getTimeFields());
        timeColumns = List.copyOf(layout.getTimeFields().keySet());
    }

    /** Whether the table may be long. {@link TableLayout#isLong} decides. */
    static boolean hasNeuroidColumn(CsvTable table) {
        return table.findColumn(TableLayout.NEUROID_NAMES).isPresent();
    }

    static RecordingsSource read(CsvTable table, TableLayout layout, RecordingsRequest request) throws IOException {
        LongTable pivot = new LongTable(table, layout);
        table.forEachRow(Progress.NONE, pivot::addRow);
        return pivot.createRecordings(request);
    }

    private static int findResponseColumn(CsvTable table, TableLayout layout) {
        List<Integer> columns = layout.findResponseColumns();
        if (columns.isEmpty()) {
            throw new InputException(
                    table.getName() + " has a column that names neuroids, but none named response. Give"
                            + " that name to the column of values or, if each neuroid has its own column, set "
                            + TableLayout.NEUROID_COLUMNS_SETTING + ".");
        } else if (columns.size() > 1) {
            throw new InputException(table.getName() + " has several columns that may hold the responses: "
                    + NameStrings.formatList(
                            columns.stream().map(table.getHeader()::get).toList())
                    + ". List all but one in metadata.");
        }
        return columns.get(0);
    }

    /** Without a column of repetitions or trials, a neuroid's rows for one stimulus count as its repetitions in order. */
    private void addRow(CsvRow row) {
        String name = row.getRequiredText(neuroidColumn);
        Neuroid neuroid = regionColumn < 0 ? Neuroid.parse(name) : new Neuroid(row.getRequiredText(regionColumn), name);
        String region = normalisedRegions.computeIfAbsent(neuroid.region(), LongTable::normaliseRegion);
        regionSpellings.computeIfAbsent(region, first -> new TreeMap<>()).merge(neuroid.region(), 1, Integer::sum);
        NeuroidKey key = new NeuroidKey(
                new Neuroid(region, neuroid.id()),
                scopeColumns.stream().map(row::getCell).toList());
        int index = neuroids.computeIfAbsent(key, first -> neuroids.size());
        Map<String, Object> metadata = row.parseFields(fields);
        int repetition = repetitionColumn < 0 ? 0 : row.parseInteger(repetitionColumn);
        TrialResponses trial = getOrCreateTrial(row, repetition, metadata);
        while (trial.hasResponse(index)) {
            if (repetitionColumn >= 0 || hasTimeColumn) {
                throw row.createError(
                        "neuroid '" + NameStrings.abbreviate(name) + "' has a response to this stimulus and repetition"
                                + " already. Remove one, or average over time bins and sessions first.");
            }
            hasRepetitions = true;
            trial = getOrCreateTrial(row, ++repetition, metadata);
        }
        // A field that varies within a trial describes the neuroid, so it is not trial metadata.
        Map<String, Object> earlier = trial.metadata;
        fields.values().removeIf(field -> !Objects.equals(earlier.get(field.name()), metadata.get(field.name())));
        if (index >= trial.values.length) {
            int length = trial.values.length;
            trial.values = Arrays.copyOf(trial.values, Math.max(neuroids.size(), length + length / 4));
            Arrays.fill(trial.values, length, trial.values.length, ABSENT);
            allocatedBytes += 8.0 * (trial.values.length - length);
            ReadLimits.checkMemory(table.getName(), allocatedBytes);
        }
        trial.values[index] = row.parseNumber(responseColumn);
    }

    private TrialResponses getOrCreateTrial(CsvRow row, int repetition, Map<String, Object> metadata) {
        return trials.computeIfAbsent(
                new TrialKey(
                        row.getId(),
                        repetition,
                        timeColumns.stream().map(row::parseNumber).toList()),
                key -> new TrialResponses(new HashMap<>(metadata)));
    }

    /** {@code IT}, {@code it} and {@code IT.} are one region. */
    private static String normaliseRegion(String region) {
        return StringUtils.stripEnd(NameStrings.toKey(Normalizer.normalize(region, Normalizer.Form.NFKC)), "_");
    }

    private String getMostFrequentSpelling(String normalisedRegion) {
        Map<String, Integer> rowCounts = Objects.requireNonNull(regionSpellings.get(normalisedRegion));
        return Collections.max(rowCounts.entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    /** Returns each neuroid's index. If ids repeat between scopes, every id gets its scope as a prefix: {@code 12/1}. */
    private Map<Neuroid, Integer> nameNeuroids() {
        boolean areIdsUnique =
                neuroids.keySet().stream().map(NeuroidKey::neuroid).distinct().count() == neuroids.size();
        Map<Neuroid, Integer> indices = new HashMap<>();
        neuroids.forEach((key, index) -> {
            List<String> parts = new ArrayList<>(areIdsUnique ? List.of() : key.scope);
            parts.add(key.neuroid.id());
            Neuroid neuroid = new Neuroid(getMostFrequentSpelling(key.neuroid.region()), String.join("/", parts));
            if (indices.put(neuroid, index) != null) {
                throw new InputException(table.getName() + " has two neuroids named '"
                        + NameStrings.abbreviate(neuroid.id()) + "'. Give each a unique neuroid_id.");
            }
        });
        return indices;
    }

    /** Neuroids and trials are sorted, so the result is independent of row order. */
    private RecordingsSource createRecordings(RecordingsRequest request) {
        Map<Neuroid, Integer> indices = nameNeuroids();
        List<Neuroid> sorted = indices.keySet().stream()
                .sorted(Comparator.comparing(Neuroid::getColumnName, NameStrings.NATURAL_ORDER))
                .toList();
        RegionSelection selection = RegionSelection.select(sorted, request.regions(), table.getName())
                .withDefaultRegion();
        int[] neuroidIndices = Arrays.stream(selection.indices())
                .map(i -> Objects.requireNonNull(indices.get(sorted.get(i))))
                .toArray();
        List<TrialKey> keys = trials.keySet().stream()
                .sorted(Comparator.comparing(TrialKey::stimulus, NameStrings.NATURAL_ORDER)
                        .thenComparingInt(TrialKey::repetition)
                        .thenComparingDouble(key -> key.timeBin.isEmpty() ? 0 : key.timeBin.get(0)))
                .toList();
        List<MetadataField> all = Stream.concat(
                        hasRepetitions ? Stream.of(MetadataField.REPETITION) : Stream.of(), fields.values().stream())
                .toList();
        String method = "Each row of " + table.getName() + " was one response, in column "
                + table.getHeader().get(responseColumn) + ", of the neuroid in column "
                + table.getHeader().get(neuroidColumn) + ".";
        return new RecordingsSource(
                all,
                selection.neuroids(),
                keys.stream().map(TrialKey::stimulus).toList(),
                method,
                (progress, action) -> {
                    Map<TrialKey, Integer> trialCounts = new HashMap<>();
                    for (TrialKey key : keys) {
                        TrialResponses trial = Objects.requireNonNull(trials.get(key));
                        int earlier =
                                trialCounts.merge(new TrialKey(key.stimulus, 0, key.timeBin), 1, Integer::sum) - 1;
                        trial.metadata.put(MetadataField.REPETITION.name(), numberedByTrial ? earlier : key.repetition);
                        double[] responses = Arrays.stream(neuroidIndices)
                                .mapToDouble(i -> trial.hasResponse(i) ? trial.values[i] : Double.NaN)
                                .toArray();
                        action.accept(new RecordingsSource.Trial(key.stimulus, trial.metadata, responses));
                    }
                });
    }
}
