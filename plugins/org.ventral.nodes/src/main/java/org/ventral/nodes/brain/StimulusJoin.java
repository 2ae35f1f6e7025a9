package org.ventral.nodes.brain;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;
import org.ventral.formats.NameStrings;
import org.ventral.formats.stimuli.StimulusIndices;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.nodes.read.PairingFacts;

/**
 * Finds the recorded stimulus of each row of an activations table. Whether an inexact id matches depends on the other
 * ids of its layer, so the first such id costs one extra pass over the table.
 */
final class StimulusJoin {
    private final Table activations;
    private final Function<Row, LayerId> layerReader;
    private final int idColumn;
    private final List<String> recordedIds;
    private final Map<String, Integer> exactIndices = new HashMap<>();

    /** The lengths of the arrays whose stimuli a reader numbered by position, upstream of each table. */
    private final SortedSet<Integer> activationCounts;

    private final SortedSet<Integer> recordingCounts;
    private @Nullable Map<LayerId, Map<String, Integer>> matchesByLayer;

    StimulusJoin(
            Table activations,
            Function<Row, LayerId> layerReader,
            int idColumn,
            List<String> recordedIds,
            Provenance provenance) {
        this.activations = activations;
        this.layerReader = layerReader;
        this.idColumn = idColumn;
        this.recordedIds = recordedIds;
        recordedIds.forEach(id -> exactIndices.put(id, exactIndices.size()));
        activationCounts = getNumberedCounts(activations.provenance());
        recordingCounts = getNumberedCounts(provenance);
    }

    /** The index of {@code id} among the recorded stimuli; null if it was not recorded. */
    @Nullable
    Integer findIndex(LayerId layer, String id) {
        if (matchesByLayer == null) {
            // From 1000 on, a generated id equals an index, which may count from 0.
            boolean sameNumbering = activationCounts.equals(recordingCounts);
            if (sameNumbering && exactIndices.containsKey(id)) {
                return exactIndices.get(id);
            }
            matchesByLayer = matchLayers();
        }
        return Objects.requireNonNull(matchesByLayer.get(layer)).get(id);
    }

    private Map<LayerId, Map<String, Integer>> matchLayers() {
        Map<LayerId, Set<String>> idsByLayer = new LinkedHashMap<>();
        activations.forEach(row -> idsByLayer
                .computeIfAbsent(layerReader.apply(row), layer -> new LinkedHashSet<>())
                .add(LoadedRecordings.formatCell(row.get(idColumn))));
        Map<Set<String>, Map<String, Integer>> cache = new HashMap<>();
        Map<LayerId, Map<String, Integer>> matches = new HashMap<>();
        idsByLayer.forEach((layer, ids) ->
                matches.put(layer, cache.computeIfAbsent(ids, key -> matchIds(List.copyOf(key)))));
        return matches;
    }

    private Map<String, Integer> matchIds(List<String> ids) {
        OptionalInt activationCount = findNumberedCount(ids, activationCounts);
        OptionalInt recordingCount = findNumberedCount(recordedIds, recordingCounts);
        if (activationCount.isPresent()
                && recordingCount.isPresent()
                && Collections.disjoint(activationCounts, recordingCounts)) {
            throw new InputException("The activations have " + activationCount.getAsInt() + " stimuli and the"
                    + " recordings " + recordingCount.getAsInt() + ", and neither array has stimulus ids, so they"
                    + " cannot be paired by position. Check the axes, or save a vector stimulus_id beside each array.");
        }
        List<String> rebasedIds = rebase(ids, activationCount, recordedIds, "features or images");
        Map<String, Integer> rebasedMatches =
                new IdMatcher(rebase(recordedIds, recordingCount, ids, "recordings")).matchAll(rebasedIds);
        Map<String, Integer> matches = new HashMap<>();
        for (int row = 0; row < ids.size(); row++) {
            Integer index = rebasedMatches.get(rebasedIds.get(row));
            if (index != null) {
                matches.put(ids.get(row), index);
            }
        }
        return matches;
    }

    /** If {@code ids} are generated, respells them in the index base that {@code otherIds} use. */
    private static List<String> rebase(List<String> ids, OptionalInt count, List<String> otherIds, String contents) {
        OptionalInt base = count.isEmpty()
                ? OptionalInt.empty()
                : StimulusIndices.requireBase(otherIds, count.getAsInt(), "stimuli of the array of " + contents);
        return base.isEmpty()
                ? ids
                : ids.stream()
                        .map(id -> Integer.toString(Integer.parseInt(id) - 1 + base.getAsInt()))
                        .toList();
    }

    /** The length of the array that {@code ids} were generated for. A model's training images also leave a count. */
    private static OptionalInt findNumberedCount(List<String> ids, SortedSet<Integer> counts) {
        return counts.stream()
                .mapToInt(Integer::intValue)
                .filter(count ->
                        Set.copyOf(NameStrings.createNumberedNames("", count)).containsAll(ids))
                .findFirst();
    }

    private static SortedSet<Integer> getNumberedCounts(Provenance provenance) {
        SortedSet<Integer> counts = new TreeSet<>();
        provenance.steps().stream()
                .map(step -> step.facts().get(PairingFacts.NUMBERED_STIMULUS_COUNT))
                .filter(Objects::nonNull)
                .forEach(count -> counts.add(Integer.valueOf(count)));
        return counts;
    }
}
