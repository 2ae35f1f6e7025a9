package org.ventral.formats.recordings;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.columns.CandidateColumn;
import org.ventral.core.columns.ColumnClassifier;
import org.ventral.formats.NameStrings;
import org.ventral.formats.table.CsvTable;
import org.ventral.formats.table.MetadataField;

/** The roles that a recordings table's header gives its columns, and whether the table is long or wide. */
final class TableLayout {
    static final String NEUROID_COLUMNS_SETTING = "neuroid_columns";

    /** Names of a column that identifies the neuroid, from the most specific to the least. */
    static final List<String> NEUROID_NAMES = Stream.of(
                    "neuroid", "neuron", "unit", "voxel", "site", "channel", "cell", "electrode")
            .flatMap(name -> Stream.of(name + "_id", name))
            .toList();

    static final List<String> REPETITION_NAMES = List.of("repetition", "repetition_id", "repetitions", "repeat", "rep");
    static final List<String> REGION_NAMES = List.of("region", "area", "roi");

    private static final List<String> RESPONSE_NAMES =
            List.of("response", "value", "rate", "firing_rate", "spike_count", "spikes", "count", "beta", "activity");
    private static final Pattern TIME_BIN = Pattern.compile("(time_?)?bin(_.*)?|time_?point(_.*)?");

    private final CsvTable table;
    private final RecordingsRequest request;
    private final Set<Integer> metadataColumns = new HashSet<>();
    private final Map<Integer, MetadataField> timeFields = new LinkedHashMap<>();
    private final ColumnClassifier classifier;

    TableLayout(CsvTable table, RecordingsRequest request) {
        this.table = table;
        this.request = request;
        for (String name : request.metadata()) {
            metadataColumns.add(table.findColumn(List.of(NameStrings.toKey(name)))
                    .orElseThrow(() -> new InputException(
                            table.getName() + " has no column '" + name + "'. Remove it from metadata.")));
        }
        findTimeFields();
        metadataColumns.addAll(timeFields.keySet());
        Set<Integer> excludedColumns = new HashSet<>(metadataColumns);
        table.findColumn(REPETITION_NAMES).ifPresent(excludedColumns::add);
        classifier = ColumnClassifier.forNeuroids(table.getCandidateColumns(excludedColumns), request.regions());
    }

    /** A table's rows are time bins only on request, because {@code time_start} may also be a trial's clock time. */
    private void findTimeFields() {
        for (MetadataField field : request.binning().getFields()) {
            timeFields.put(
                    table.findColumn(List.of(field.name()))
                            .orElseThrow(
                                    () -> new InputException(
                                            table.getName() + " has no column " + field.name()
                                                    + ". Give each time bin a row with time_start and time_end, or set time_bins to average.")),
                    field);
        }
        if (timeFields.isEmpty()) {
            request.requireNoTimeSettings(table.getName());
        } else if (request.binning().width().isPresent()
                || !request.window().equals(RecordingsRequest.TimeWindow.UNBOUNDED)) {
            throw new InputException("The time bins of " + table.getName()
                    + " are kept as they are. Leave bin_width, window_start and window_end empty.");
        }
    }

    /** The columns of a time bin's edges, if time bins are kept. */
    Map<Integer, MetadataField> getTimeFields() {
        return timeFields;
    }

    ColumnClassifier getClassifier() {
        return classifier;
    }

    /** Returns the columns that have one of {@code keys} and are not in the setting {@code metadata}, in key order. */
    List<Integer> findColumns(List<String> keys) {
        return keys.stream()
                .flatMap(key -> table.findColumn(List.of(key)).stream().boxed())
                .filter(column -> !metadataColumns.contains(column))
                .toList();
    }

    /** Returns the columns whose key matches {@code pattern} and that are not in the setting {@code metadata}. */
    List<Integer> findColumns(Pattern pattern) {
        return Arrays.stream(table.getDataColumns())
                .filter(column ->
                        pattern.matcher(table.getColumnKey(column)).matches() && !metadataColumns.contains(column))
                .boxed()
                .toList();
    }

    List<Integer> findTimeBinColumns() {
        return timeFields.isEmpty() ? findColumns(TIME_BIN) : List.of();
    }

    /** A column of text, such as a subject's key press, does not compete with a column of numbers. */
    List<Integer> findResponseColumns() {
        List<Integer> columns = findColumns(RESPONSE_NAMES);
        List<Integer> numericColumns = columns.stream()
                .filter(column -> table.inferContent(column) != CandidateColumn.Content.TEXT)
                .toList();
        return numericColumns.isEmpty() ? columns : numericColumns;
    }

    /** A column such as {@code site} makes a table long only if no other columns are named like a series of neuroids. */
    boolean isLong() {
        List<Integer> neuroidColumns = findColumns(NEUROID_NAMES);
        if (neuroidColumns.isEmpty() || !request.neuroidColumns().isEmpty()) {
            return false;
        }
        boolean hasResponse = !findResponseColumns().isEmpty();
        if (hasResponse && table.getColumnKey(neuroidColumns.get(0)).equals(NEUROID_NAMES.get(0))) {
            return true;
        } else if (classifier.hasNeuroidNames()) {
            return false;
        }
        List<String> familyNames = classifier.getFamilyNames();
        if (hasResponse && !familyNames.isEmpty()) {
            String neuroidName = NameStrings.abbreviate(table.getHeader().get(neuroidColumns.get(0)));
            throw new InputException(
                    table.getName() + " may be a long table with the neuroids in column '" + neuroidName
                            + "', or a wide table with the neuroids " + NameStrings.formatList(familyNames)
                            + ". If it is long, rename '"
                            + neuroidName + "' to neuroid_id; if it is wide, set " + NEUROID_COLUMNS_SETTING + ".");
        }
        return familyNames.isEmpty();
    }
}
