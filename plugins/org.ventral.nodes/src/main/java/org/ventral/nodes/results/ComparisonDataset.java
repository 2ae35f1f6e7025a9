package org.ventral.nodes.results;

import static org.ventral.core.table.BrainSchemas.PREDICTIONS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.neuro.comparison.HeldOutPredictions;
import org.ventral.neuro.comparison.NetworkId;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.neuro.recordings.TimeSpan;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.report.result.CsvCells;

/** The predictions of all models for one region and one regression method. Models are compared within one dataset. */
final class ComparisonDataset {
    private static final String TABLE_NAME = PREDICTIONS.getName();

    final String region;
    final String method;
    final HeldOutPredictions predictions;
    double ceiling = Double.NaN;
    boolean simulated;

    /** Whether the splits held out groups of stimuli, which the bootstrap then resamples whole. */
    boolean grouped;

    private final Set<String> stimulusIds = new LinkedHashSet<>();

    /** The stimulus ids of the preceding tables. A later table may spell them differently. */
    private List<String> previousIds = List.of();

    private IdMatcher matcher = new IdMatcher(previousIds);

    private ComparisonDataset(String region, String method) {
        this.region = region;
        this.method = method;
        predictions = new HeldOutPredictions(region);
    }

    /** The column indices of a predictions table. {@link #of} validates the columns. */
    record ColumnIndices(
            int model,
            int layer,
            int region,
            int method,
            int split,
            int stimulus,
            int chosen,
            int predicted,
            int measured,
            OptionalInt seed,
            OptionalInt step,
            OptionalInt modelHash,
            OptionalInt ceiling,
            OptionalInt group,
            OptionalInt simulated,
            OptionalInt subject,
            OptionalInt timeStart,
            OptionalInt timeEnd) {
        static ColumnIndices of(TableSpec spec) {
            if (spec.findColumn(PREDICTIONS.predicted.name()).isEmpty()) {
                throw new InputException("An input has no column 'predicted'. Connect the output 'Predictions' of"
                        + " Neural Predictivity, rather than its scores.");
            }
            return new ColumnIndices(
                    spec.requireColumn(PREDICTIONS.model, TABLE_NAME),
                    spec.requireColumn(PREDICTIONS.layer, TABLE_NAME),
                    spec.requireColumn(PREDICTIONS.region, TABLE_NAME),
                    spec.requireColumn(PREDICTIONS.method, TABLE_NAME),
                    spec.requireColumn(PREDICTIONS.split, TABLE_NAME),
                    spec.requireColumn(PREDICTIONS.stimulusId, TABLE_NAME),
                    spec.requireColumn(Column.ofText(PREDICTIONS.chosen.name()), TABLE_NAME),
                    findVectorColumn(spec, PREDICTIONS.predicted.name()),
                    findVectorColumn(spec, PREDICTIONS.measured.name()),
                    spec.findColumn(PREDICTIONS.seed.name()),
                    spec.findColumn(PREDICTIONS.step.name()),
                    spec.findColumn(PREDICTIONS.modelHash.name()),
                    spec.findColumn(PREDICTIONS.ceiling.name()),
                    spec.findColumn(PREDICTIONS.group.name()),
                    spec.findColumn(PREDICTIONS.simulated.name()),
                    spec.findColumn(Columns.SUBJECT.name()),
                    spec.findColumn(Columns.TIME_START.name()),
                    spec.findColumn(Columns.TIME_END.name()));
        }

        /** The region, with its subject and time window: each has its own neuroids and responses. */
        String readRegionLabel(Row row) {
            TimeSpan time = timeStart.isPresent() && timeEnd.isPresent()
                    ? new TimeSpan(row.getDouble(timeStart.getAsInt()), row.getDouble(timeEnd.getAsInt()))
                    : null;
            return new RegionKey(
                            row.getText(region),
                            subject.isPresent() ? Objects.toString(row.get(subject.getAsInt()), "") : "",
                            time != null && Double.isFinite(time.getCenter()) ? time : null)
                    .formatLabel();
        }

        /** Accepts a text column too, because KNIME's CSV Reader reads a saved vector column as text. */
        private static int findVectorColumn(TableSpec spec, String name) {
            OptionalInt index = spec.findColumn(name);
            boolean text =
                    index.isPresent() && spec.columns().get(index.getAsInt()).type() == Column.Type.TEXT;
            return spec.requireColumn(new Column(name, text ? Column.Type.TEXT : Column.Type.VECTOR), TABLE_NAME);
        }
    }

    static List<ComparisonDataset> read(List<Table> tables, Progress progress) {
        Map<List<String>, ComparisonDataset> datasets = new LinkedHashMap<>();
        double rowCount = tables.stream().mapToLong(Table::size).sum();
        long[] rowsRead = {0};
        ModelSources sources = new ModelSources();
        for (int i = 0; i < tables.size(); i++) {
            int tableIndex = i;
            Table table = tables.get(i);
            ColumnIndices indices = ColumnIndices.of(table.spec());
            table.forEach(row -> {
                progress.report(rowsRead[0]++ / rowCount, "reading predictions");
                NetworkId network = new NetworkId(
                        row.getText(indices.model()), row.findInt(indices.seed()), row.findInt(indices.step()));
                Object hash = indices.modelHash().isPresent()
                        ? row.get(indices.modelHash().getAsInt())
                        : null;
                sources.addSource(network, hash != null ? hash : tableIndex);
                datasets.computeIfAbsent(
                                List.of(indices.readRegionLabel(row), row.getText(indices.method())),
                                key -> new ComparisonDataset(key.get(0), key.get(1)))
                        .addRow(network, row, indices);
            });
            datasets.values().forEach(ComparisonDataset::finishTable);
        }
        sources.checkSources();
        return new ArrayList<>(datasets.values());
    }

    private void finishTable() {
        previousIds = List.copyOf(stimulusIds);
        matcher = new IdMatcher(previousIds);
    }

    private String resolveId(String id) {
        OptionalInt index = previousIds.isEmpty() ? OptionalInt.empty() : matcher.findIndex(id);
        String resolvedId = index.isPresent() ? previousIds.get(index.getAsInt()) : id;
        stimulusIds.add(resolvedId);
        return resolvedId;
    }

    private void addRow(NetworkId network, Row row, ColumnIndices indices) {
        String id = resolveId(row.getText(indices.stimulus()));
        predictions.add(
                network,
                row.getText(indices.layer()),
                (int) row.getDouble(indices.split()),
                row.getBoolean(indices.chosen()),
                id,
                readVector(row, indices.predicted()),
                readVector(row, indices.measured()));
        if (indices.group().isPresent() && row.get(indices.group().getAsInt()) != null) {
            grouped = true;
            predictions.setGroup(id, row.getText(indices.group().getAsInt()));
        }
        indices.ceiling().ifPresent(column -> ceiling = row.getDouble(column));
        simulated |= row.getBoolean(indices.simulated());
    }

    private static float[] readVector(Row row, int column) {
        try {
            return row.get(column) instanceof String text ? CsvCells.parseVector(text) : row.getVector(column);
        } catch (NumberFormatException e) {
            throw new InputException(
                    "Column '" + row.spec().columns().get(column).name()
                            + "' contains text that is not a vector such as [0.5 -1.2]. Use the predictions as Ventral wrote them.",
                    e);
        }
    }
}
