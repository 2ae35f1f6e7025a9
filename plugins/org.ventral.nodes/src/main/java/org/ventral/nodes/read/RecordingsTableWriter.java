package org.ventral.nodes.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.core.table.ResponseLayout;
import org.ventral.formats.recordings.Experiment;
import org.ventral.formats.recordings.Neuroid;
import org.ventral.formats.table.MetadataField;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;

/** Writes one or several experiments as one table. An experiment's rows have missing cells for the others' neuroids. */
final class RecordingsTableWriter {
    private final List<Experiment> experiments;
    private final List<MetadataField> fields;
    private final List<ResponseLayout> layouts = new ArrayList<>();
    private final TableSpec spec;

    /** A region that two experiments share gets each one's name, as in {@code V4 (majajhong2015)}. */
    RecordingsTableWriter(Map<String, Experiment> byName, NeuralDataReader.ResponseCells responseCells) {
        experiments = List.copyOf(byName.values());
        fields =
                MetadataField.union(experiments.stream().flatMap(experiment -> experiment.getTrialFields().stream()))
                        .stream()
                        .sorted(Comparator.comparing(field -> !field.equals(MetadataField.REPETITION)))
                        .toList();
        Map<String, Long> regionCounts = experiments.stream()
                .flatMap(e -> e.getRecordings().neuroids().stream()
                        .map(Neuroid::region)
                        .distinct())
                .collect(Collectors.groupingBy(region -> region, Collectors.counting()));
        List<List<ResponseLayout.NeuroidKey>> keys = new ArrayList<>();
        byName.forEach((name, experiment) -> keys.add(experiment.getRecordings().neuroids().stream()
                .map(neuroid -> new ResponseLayout.NeuroidKey(
                        neuroid.subject(),
                        neuroid.region()
                                + (regionCounts.getOrDefault(neuroid.region(), 0L) > 1 ? " (" + name + ")" : ""),
                        neuroid.id()))
                .toList()));
        boolean useVectors = usesVectors(keys.stream().flatMap(List::stream).toList(), responseCells);
        List<Column> columns = new ArrayList<>(List.of(Columns.STIMULUS_ID));
        fields.forEach(field -> columns.add(ReaderMetadata.toColumn(field)));
        keys.forEach(neuroids -> layouts.add(new ResponseLayout(neuroids, useVectors)));
        layouts.forEach(layout -> columns.addAll(layout.getColumns()));
        spec = new TableSpec(columns);
    }

    TableSpec getSpec() {
        return spec;
    }

    void write(TableWriter rows, Progress progress) throws IOException {
        int nextColumn = 1 + fields.size();
        for (int i = 0; i < experiments.size(); i++) {
            int firstColumn = nextColumn;
            ResponseLayout layout = layouts.get(i);
            Progress experimentProgress =
                    progress.createSubrange((double) i / experiments.size(), (i + 1.0) / experiments.size());
            experiments.get(i).readTrials(experimentProgress, trial -> {
                @Nullable Object[] cells = new Object[spec.columns().size()];
                cells[0] = trial.stimulus();
                ReaderMetadata.fillCells(cells, 1, fields, trial.metadata());
                layout.fillCells(cells, firstColumn, trial.responses());
                rows.addRow(cells);
            });
            nextColumn += layout.getColumns().size();
        }
    }

    private static boolean usesVectors(
            List<ResponseLayout.NeuroidKey> neuroids, NeuralDataReader.ResponseCells responseCells) {
        if (responseCells == NeuralDataReader.ResponseCells.NUMBERS
                && neuroids.stream().anyMatch(neuroid -> !neuroid.subject().isEmpty())) {
            throw new InputException(
                    "Number columns cannot represent subjects. Set response_cells to auto, or leave subject_variable empty.");
        }
        return responseCells == NeuralDataReader.ResponseCells.AUTO
                ? ResponseLayout.needsVectors(neuroids)
                : responseCells == NeuralDataReader.ResponseCells.VECTORS;
    }
}
