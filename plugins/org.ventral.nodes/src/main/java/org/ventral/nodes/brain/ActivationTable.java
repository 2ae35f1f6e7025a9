package org.ventral.nodes.brain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.core.table.Columns;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.linear.StoredRows;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.neuro.split.CopyGroups;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

/**
 * Reads an activations table once, in any row order, and emits one layer at a time with its rows matched to the
 * recorded stimuli. A layer is emitted as soon as it is complete, so a table in the extractor's order buffers only one.
 */
final class ActivationTable {
    /**
     * One layer's activations, valid only while its consumer runs.
     *
     * @param stimuli for each row of {@code features}, its index among the recorded stimuli; the same for every layer
     * @param isOnlyLayer whether the table is too short to hold a second layer
     */
    record LayerActivations(
            LayerId layer,
            int[] stimuli,
            FeatureSource features,
            boolean simulated,
            boolean isOnlyLayer,
            Progress progress) {}

    private static final String TABLE_NAME = "activations";

    private final Table table;
    private final Execution execution;
    private final List<String> recordedIds;
    private final StimulusJoin join;
    private final int modelColumn;
    private final int layerColumn;
    private final int idColumn;
    private final int activationColumn;
    private final OptionalInt seedColumn;
    private final OptionalInt stepColumn;
    private final OptionalInt modelHashColumn;
    private final OptionalInt simulated;
    private final Map<LayerId, PendingLayer> pendingLayers = new LinkedHashMap<>();

    /** The hash of each model, by its name and seed. */
    private final Map<LayerId.ModelId, String> modelHashes = new HashMap<>();

    private final Set<LayerId> completedLayers = new HashSet<>();
    private final Set<String> unrecordedIds = new TreeSet<>();
    private int[] matched = new int[0];

    /** The rows of one layer that have been read, by stimulus index. */
    private static final class PendingLayer {
        final SortedMap<Integer, VectorStore.VectorHandle> rows = new TreeMap<>();
        int featureCount;
        boolean simulated;
    }

    ActivationTable(Table table, LoadedRecordings recordings, Execution execution) {
        this(table, recordings.getStimulusIds(), recordings.getProvenance(), execution);
    }

    /** @param provenance that of the table which has {@code recordedIds} */
    ActivationTable(Table table, List<String> recordedIds, Provenance provenance, Execution execution) {
        TableSpec spec = table.spec();
        this.table = table;
        this.execution = execution;
        modelColumn = spec.requireColumn(Columns.MODEL, TABLE_NAME);
        layerColumn = spec.requireColumn(Columns.LAYER, TABLE_NAME);
        idColumn = spec.requireColumn(Columns.STIMULUS_ID, TABLE_NAME);
        activationColumn = spec.requireColumn(Columns.ACTIVATION, TABLE_NAME);
        seedColumn = spec.findColumn(Columns.SEED.name());
        stepColumn = spec.findColumn(Columns.STEP.name());
        modelHashColumn = spec.findColumn(Columns.MODEL_HASH.name());
        simulated = spec.findColumn(Columns.SIMULATED.name());
        this.recordedIds = recordedIds;
        join = new StimulusJoin(table, this::readLayerId, idColumn, recordedIds, provenance);
    }

    static void checkSpec(TableSpec spec) {
        if (spec.findColumn(Columns.ACTIVATION.name()).isEmpty()) {
            throw new InputException("The activations table has no column 'activation'."
                    + " Connect an Activation Extractor, or a Feature Reader for features in a file.");
        }
        List.of(Columns.MODEL, Columns.LAYER, Columns.STIMULUS_ID, Columns.ACTIVATION)
                .forEach(column -> spec.requireColumn(column, TABLE_NAME));
    }

    /**
     * Passes every layer to one consumer, and then warns of the stimuli that only one table has.
     *
     * @param createConsumer called with the first layer, since only then are the shared stimuli known
     */
    <C extends Consumer<LayerActivations>> C consumeLayers(Function<LayerActivations, C> createConsumer)
            throws IOException {
        List<C> consumers = new ArrayList<>();
        forEachLayer(activations -> {
            if (consumers.isEmpty()) {
                consumers.add(createConsumer.apply(activations));
            }
            consumers.get(0).accept(activations);
        });
        return consumers.get(0);
    }

    /** The copies among the recorded stimuli at the ascending indices {@code stimuli}. */
    CopyGroups findCopies(int[] stimuli) {
        return CopyScan.findCopies(
                table,
                stimuli.length,
                row -> {
                    Integer index = join.findIndex(readLayerId(row), LoadedRecordings.formatCell(row.get(idColumn)));
                    return index == null ? -1 : Arrays.binarySearch(stimuli, index);
                },
                this::readLayerId,
                execution.getProgress());
    }

    private void forEachLayer(Consumer<LayerActivations> consumer) throws IOException {
        if (table.size() == 0) {
            throw new InputException("The activations table is empty. Check the upstream nodes.");
        }
        try (VectorStore store = new VectorStore(execution.createTemporaryDirectory())) {
            table.forEach(row -> {
                LayerId layer = readLayerId(row);
                if (addRow(layer, row, store)) {
                    emitLayer(layer, consumer);
                    if (pendingLayers.isEmpty()) {
                        store.clear();
                    }
                }
            });
            List.copyOf(pendingLayers.keySet()).forEach(layer -> emitLayer(layer, consumer));
        }
        ExclusionWarnings.warnExcluded(execution, "stimuli that have activations but no recordings", unrecordedIds);
        ExclusionWarnings.warnExcluded(
                execution, "stimuli that have recordings but no activations", getIdsExcluding(matched));
    }

    private LayerId readLayerId(Row row) {
        String name = row.getText(modelColumn);
        String hash =
                modelHashColumn.isPresent() && row.get(modelHashColumn.getAsInt()) instanceof String text ? text : null;
        if (hash != null
                && !modelHashes
                        .computeIfAbsent(new LayerId.ModelId(name, row.findInt(seedColumn), null, null), key -> hash)
                        .equals(hash)) {
            throw new InputException("Two different models in the activations table have the name '" + name
                    + "' and the same seed. Give each model its own name.");
        }
        return new LayerId(
                new LayerId.ModelId(name, row.findInt(seedColumn), row.findInt(stepColumn), hash),
                row.getText(layerColumn));
    }

    /** Returns whether the layer now has every recorded stimulus. */
    private boolean addRow(LayerId layer, Row row, VectorStore store) {
        execution.getProgress().report(getProgressFraction(completedLayers.size()), "reading " + layer);
        String stimulus = LoadedRecordings.formatCell(row.get(idColumn));
        Integer stimulusIndex = join.findIndex(layer, stimulus);
        if (stimulusIndex == null) {
            unrecordedIds.add(stimulus);
            if (!completedLayers.contains(layer)) {
                pendingLayers.computeIfAbsent(layer, key -> new PendingLayer());
            }
            return false;
        }
        PendingLayer pending = pendingLayers.computeIfAbsent(layer, key -> new PendingLayer());
        if (completedLayers.contains(layer) || pending.rows.containsKey(stimulusIndex)) {
            throw new InputException("Stimulus '" + stimulus + "' occurs twice in " + layer
                    + ". Remove the duplicate rows, or give each model its own name.");
        }
        float[] vector = row.getVector(activationColumn);
        if (vector.length == 0 || (!pending.rows.isEmpty() && vector.length != pending.featureCount)) {
            throw new InputException("Stimulus '" + stimulus + "' has " + vector.length + " features in " + layer
                    + ". All stimuli need the same number, and at least one.");
        }
        if (!isFinite(vector)) {
            throw new InputException("Stimulus '" + stimulus + "' has a missing or infinite value in " + layer
                    + ". Check the model, or remove that layer or stimulus.");
        }
        pending.featureCount = vector.length;
        pending.simulated |= row.getBoolean(simulated);
        pending.rows.put(stimulusIndex, store.add(vector));
        return pending.rows.size() == recordedIds.size();
    }

    private void emitLayer(LayerId layer, Consumer<LayerActivations> consumer) {
        PendingLayer pending = Objects.requireNonNull(pendingLayers.remove(layer));
        int[] stimuli = pending.rows.keySet().stream().mapToInt(i -> i).toArray();
        if (stimuli.length == 0) {
            throw new InputException("No stimulus of " + layer + " was recorded: its ids are like '"
                    + unrecordedIds.iterator().next() + "', and the recordings' like '" + recordedIds.get(0)
                    + "'. Give both tables the same stimulus_id. For an array without ids, set stimuli to its images or"
                    + " save a vector stimulus_id beside it.");
        }
        if (!completedLayers.isEmpty() && !Arrays.equals(stimuli, matched)) {
            Set<String> missingIds = getIdsExcluding(stimuli);
            Set<String> previouslyMissingIds = getIdsExcluding(matched);
            List<String> differing = recordedIds.stream()
                    .filter(stimulus -> missingIds.contains(stimulus) != previouslyMissingIds.contains(stimulus))
                    .toList();
            throw new InputException("The stimuli of " + layer + " differ from those of the other layers in "
                    + ExclusionWarnings.formatNames(differing)
                    + ". Scores are comparable only on the same stimuli, so apply the same filter to every layer.");
        }
        matched = stimuli;
        FeatureSource features = new StoredRows(List.copyOf(pending.rows.values()), pending.featureCount);
        consumer.accept(new LayerActivations(
                layer,
                stimuli,
                features,
                pending.simulated,
                table.size() < 2L * stimuli.length,
                execution
                        .getProgress()
                        .withSubject(layer.toString())
                        .createSubrange(
                                getProgressFraction(completedLayers.size()),
                                getProgressFraction(completedLayers.size() + 1))));
        completedLayers.add(layer);
    }

    private double getProgressFraction(int layerCount) {
        return Math.min(1, (double) layerCount * (matched.length + unrecordedIds.size()) / table.size());
    }

    private Set<String> getIdsExcluding(int[] stimuli) {
        Set<String> ids = new TreeSet<>(recordedIds);
        IntStream.of(stimuli).mapToObj(recordedIds::get).forEach(ids::remove);
        return ids;
    }

    private static boolean isFinite(float[] vector) {
        for (float value : vector) {
            if (!Float.isFinite(value)) {
                return false;
            }
        }
        return true;
    }
}
