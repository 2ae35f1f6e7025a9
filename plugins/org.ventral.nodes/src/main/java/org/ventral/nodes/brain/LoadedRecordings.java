package org.ventral.nodes.brain;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ventral.core.HeapLimit;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.neuro.recordings.Recordings;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.neuro.recordings.RegionTrials;
import org.ventral.neuro.recordings.TimeSpan;
import org.ventral.neuro.split.LabelOrder;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/**
 * A recordings table, with its responses in a {@link VectorStore}, so that they need not fit in the heap. Nothing in it
 * depends on the order of the table's rows.
 */
public final class LoadedRecordings {
    /** The column that gives the stimuli an order other than that of their ids. */
    static final String ORDER_COLUMN = "stimulus_order";

    /** The column by which a data set's own benchmark stratifies. */
    static final String STRATUM_COLUMN = "stratum";

    private final TableSpec spec;
    private final NeuroidColumns neuroids;
    private final List<String> metadata;
    private final int[] metadataColumns;
    private final int idColumn;
    private final OptionalInt simulatedColumn;
    private final VectorStore store;
    private final RecordingRows rows;

    /** The values of the metadata columns. */
    private final Map<String, List<String>> labelsById = new HashMap<>();

    private final List<String> stimulusIds;
    private final List<TimeSpan> bins;
    private boolean simulated;

    /**
     * @param subjectColumn the column that names each row's subject; empty for none
     */
    LoadedRecordings(
            Table table,
            NeuroidColumns neuroids,
            List<String> metadataNames,
            String subjectColumn,
            VectorStore store,
            Progress progress) {
        this.store = store;
        spec = table.spec();
        this.neuroids = neuroids;
        metadata = Stream.concat(
                        metadataNames.stream(),
                        Stream.of(ORDER_COLUMN)
                                .filter(name -> spec.findColumn(name).isPresent()))
                .toList();
        metadataColumns = metadata.stream()
                .mapToInt(name -> spec.findColumn(name).orElseThrow())
                .toArray();
        idColumn = spec.requireColumn(Columns.STIMULUS_ID, "recordings");
        simulatedColumn = spec.findColumn(Columns.SIMULATED.name());
        rows = new RecordingRows(
                spec,
                neuroids.regions(),
                subjectColumn.isEmpty() ? OptionalInt.empty() : spec.findColumn(subjectColumn),
                store);
        table.forEach(row -> {
            progress.report(0, "reading the recordings");
            addRow(row);
        });
        if (labelsById.isEmpty()) {
            throw new InputException("The recordings table is empty. Check the upstream nodes.");
        }
        stimulusIds = labelsById.keySet().stream().sorted(createComparator()).toList();
        bins = rows.listBins();
    }

    /** Makes the checks of {@link #read} that need only the columns. */
    public static void checkSpec(TableSpec spec, List<String> regions, List<String> neuroids, List<String> metadata) {
        if (RdmTable.isRdmSpec(spec)) {
            throw new InputException("The recordings table holds RDMs, and this node needs responses. Connect the RDMs"
                    + " to an RDM Comparison node, as the example compare-rdms does.");
        }
        spec.requireColumn(Columns.STIMULUS_ID, "recordings");
        metadata.forEach(name -> spec.requireColumn(Column.ofText(name), "recordings"));
        Stream.of(Columns.REPETITION.name(), ORDER_COLUMN)
                .filter(name -> spec.findColumn(name).isPresent())
                .forEach(name -> spec.requireColumn(Column.ofDouble(name), "recordings"));
        NeuroidColumns.checkSpec(spec, regions, neuroids, metadata);
    }

    /**
     * Reads a table that has passed {@link #checkSpec}. {@link org.ventral.core.columns.ColumnClassifier} selects the
     * neuroids.
     *
     * @param regions those to read, or the name of the one region; empty for all
     * @param neuroids the columns to read; empty for all
     * @param metadata the columns to read for {@link #getLabels} instead of as neuroids
     */
    public static LoadedRecordings read(
            Table table, List<String> regions, List<String> neuroids, List<String> metadata, Execution execution)
            throws IOException {
        return read(table, regions, neuroids, metadata, "", execution);
    }

    /** @param subjectColumn the column that names each row's subject; empty for none */
    static LoadedRecordings read(
            Table table,
            List<String> regions,
            List<String> neuroids,
            List<String> metadata,
            String subjectColumn,
            Execution execution)
            throws IOException {
        List<String> otherColumns =
                Stream.concat(metadata.stream(), Stream.of(subjectColumn)).toList();
        return new LoadedRecordings(
                table,
                NeuroidColumns.of(table.spec(), regions, neuroids, otherColumns, TextColumns.findNumericColumns(table)),
                metadata,
                subjectColumn,
                execution.closeOnExit(new VectorStore(execution.createTemporaryDirectory())),
                execution.getProgress());
    }

    /** In the order over which splits are drawn. */
    public List<String> getStimulusIds() {
        return stimulusIds;
    }

    /** Copies all trials into memory, with any time bins averaged, and a region for each subject. */
    public Recordings getRecordings() {
        List<RegionTrials> regions = getRegionKeys().stream()
                .map(key -> groupTrials(key, stimulusIds))
                .toList();
        checkMemoryLimit(regions);
        return Recordings.merge(regions);
    }

    /** The value of a metadata column for each of the recordings' stimuli; empty text where it is missing. */
    public List<String> getLabels(String column) {
        int index = metadata.indexOf(column);
        return stimulusIds.stream().map(id -> getLabel(id, index)).toList();
    }

    /** Each region, once for each of its subjects. */
    List<RegionKey> getRegionKeys() {
        return rows.listKeys();
    }

    /** The time bins in order; none if the rows are whole trials. */
    List<TimeSpan> getBins() {
        return bins;
    }

    /** The trials of {@code ids}, averaged over the time window of {@code key}, or if it has none over all bins. */
    RegionTrials groupTrials(RegionKey key, List<String> ids) {
        return rows.groupTrials(
                key,
                key.time() != null
                        ? key.time()
                        : bins.stream().reduce(TimeSpan::union).orElse(null),
                ids);
    }

    VectorStore getStore() {
        return store;
    }

    static void checkMemoryLimit(List<RegionTrials> regions) {
        double trialCount = regions.stream()
                .mapToInt(
                        region -> region.trials().stream().mapToInt(List::size).sum())
                .max()
                .orElse(0);
        int neuroidCount =
                regions.stream().mapToInt(region -> region.neuroids().size()).sum();
        HeapLimit.checkAllocation(
                "The single trials of " + neuroidCount + " neuroids need",
                Double.BYTES * trialCount * neuroidCount,
                0.8,
                "select fewer regions");
    }

    /** Reports which columns were selected as neuroids, unless the Neural Data Reader has done so. */
    public void reportNeuroidColumns(Execution execution) {
        neuroids.reportSummary(execution);
    }

    public boolean isSimulated() {
        return simulated;
    }

    Provenance getProvenance() {
        return spec.getProvenance();
    }

    /** A cell as text, such that a number reads the same whatever the type of its column. */
    static String formatCell(@Nullable Object cell) {
        if (cell instanceof Double number && Double.isFinite(number)) {
            return LabelOrder.normalizeNumber(BigDecimal.valueOf(number).toPlainString());
        }
        return Objects.toString(cell, "").strip();
    }

    private void addRow(Row row) {
        String id = formatCell(row.get(idColumn));
        if (id.isEmpty()) {
            throw new InputException("A row of the recordings has no stimulus_id. Fill it in, or remove that row.");
        }
        List<String> labels = new ArrayList<>();
        for (int column : metadataColumns) {
            labels.add(formatCell(row.get(column)));
        }
        List<String> knownLabels = labelsById.computeIfAbsent(id, key -> labels);
        for (int i = 0; i < labels.size(); i++) {
            if (!labels.get(i).equals(knownLabels.get(i))) {
                throw new InputException("Stimulus '" + id + "' has two values of '" + metadata.get(i) + "': '"
                        + knownLabels.get(i) + "' and '" + labels.get(i)
                        + "'. All its trials must have the same value.");
            }
        }
        rows.addRow(row, id);
        simulated |= row.getBoolean(simulatedColumn);
    }

    private String getLabel(String id, int index) {
        return Objects.requireNonNull(labelsById.get(id)).get(index);
    }

    private Comparator<String> createComparator() {
        Comparator<String> byName = LabelOrder.createComparator(labelsById.keySet());
        int index = metadata.indexOf(ORDER_COLUMN);
        return index < 0
                ? byName
                : Comparator.<String>comparingDouble(id -> parseOrder(getLabel(id, index)))
                        .thenComparing(byName);
    }

    private static double parseOrder(String order) {
        return order.isEmpty() ? Double.POSITIVE_INFINITY : Double.parseDouble(order);
    }
}
