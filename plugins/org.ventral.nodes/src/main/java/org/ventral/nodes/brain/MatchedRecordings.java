package org.ventral.nodes.brain;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.ventral.core.ParallelExecutor;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.neuro.recordings.RegionTrials;
import org.ventral.neuro.recordings.StoredTrial;
import org.ventral.neuro.recordings.TimeSpan;
import org.ventral.neuro.recordings.Trial;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.neuro.score.RegionResponses.ExclusionReason;
import org.ventral.neuro.score.ResponseSelector;
import org.ventral.node.api.Execution;

/** The recordings of the stimuli that also have activations, as regions that can be scored. */
final class MatchedRecordings {
    private final LoadedRecordings table;
    private final int[] matched;
    private final List<String> ids;
    private final List<RegionResponses> regions = new ArrayList<>();

    /** With a region for each subject, and any time bins averaged. */
    MatchedRecordings(
            LoadedRecordings table,
            int[] matched,
            OptionalDouble threshold,
            IntPredicate isScored,
            Execution execution) {
        this(table, matched, threshold, isScored, List.of(), execution);
    }

    /**
     * Warns of excluded stimuli and neuroids, and records a checksum of the rest.
     *
     * @param windows the time windows to score separately; {@code threshold} applies to the mean over all of them
     */
    MatchedRecordings(
            LoadedRecordings table,
            int[] matched,
            OptionalDouble threshold,
            IntPredicate isScored,
            List<TimeSpan> windows,
            Execution execution) {
        this.table = table;
        this.matched = matched;
        ids = IntStream.of(matched).mapToObj(table.getStimulusIds()::get).toList();
        Function<RegionKey, ResponseSelector> createSelector = key -> {
            execution.getProgress().checkCancelled();
            return new ResponseSelector(table.groupTrials(key, ids), i -> isScored.test(matched[i]), table.getStore());
        };
        for (RegionKey key : table.getRegionKeys()) {
            List<RegionResponses> selections = new ArrayList<>();
            Map<ExclusionReason, Set<String>> exclusions = new EnumMap<>(ExclusionReason.class);
            RegionKey spanningKey =
                    key.withTime(windows.stream().reduce(TimeSpan::union).orElse(null));
            if (windows.size() <= 1) {
                selections.add(createSelector.apply(spanningKey).select(threshold));
            } else {
                if (threshold.isPresent()) {
                    addExclusions(createSelector.apply(spanningKey).select(threshold), exclusions);
                }
                Set<String> skipped =
                        new HashSet<>(exclusions.getOrDefault(ExclusionReason.UNRELIABLE_NEUROIDS, Set.of()));
                skipped.addAll(exclusions.getOrDefault(ExclusionReason.CONSTANT_NEUROIDS, Set.of()));
                selections.addAll(ParallelExecutor.map(
                        windows.size(),
                        i -> createSelector.apply(key.withTime(windows.get(i))).selectWindow(skipped)));
            }
            selections.forEach(selection -> addExclusions(selection, exclusions));
            exclusions.forEach((reason, names) -> ExclusionWarnings.warnExcluded(
                    execution, key.formatLabel() + " " + reason.getDescription(), names));
            execution.recordFact(key.formatLabel() + " responses crc32c", computeChecksum(selections));
            regions.addAll(selections);
        }
    }

    /** One for each region, subject and time window. */
    List<RegionResponses> getRegions() {
        return regions;
    }

    /** The id of each of a region's stimuli. */
    List<String> getIds(RegionResponses region) {
        return IntStream.of(region.stimuli()).mapToObj(ids::get).toList();
    }

    /** The value of a metadata column for each of a region's stimuli. */
    List<String> getLabels(RegionResponses region, String column) {
        List<String> allLabels = table.getLabels(column);
        return IntStream.of(region.stimuli())
                .mapToObj(i -> allLabels.get(matched[i]))
                .toList();
    }

    /** The single trials of each of a region's stimuli, in memory, with the responses of the region's neuroids. */
    List<List<Trial>> readTrials(RegionResponses region) {
        RegionTrials trials = table.groupTrials(region.key(), getIds(region));
        Set<String> kept = Set.copyOf(region.neuroids());
        LoadedRecordings.checkMemoryLimit(List.of(trials));
        return StoredTrial.readAll(
                trials.trials(),
                IntStream.range(0, trials.neuroids().size())
                        .filter(j -> kept.contains(trials.neuroids().get(j)))
                        .toArray());
    }

    private static void addExclusions(RegionResponses region, Map<ExclusionReason, Set<String>> exclusions) {
        region.exclusions()
                .forEach((reason, names) -> exclusions
                        .computeIfAbsent(reason, key -> new LinkedHashSet<>())
                        .addAll(names));
    }

    /** Covers the scored values instead of a file, since other nodes may have changed the table after it was read. */
    private String computeChecksum(List<RegionResponses> windows) {
        CRC32C checksum = new CRC32C();
        for (RegionResponses region : windows) {
            checksum.update(String.join("\n", getIds(region)).getBytes(StandardCharsets.UTF_8));
            int neuroidCount = region.neuroids().size();
            ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * neuroidCount);
            for (int i = 0; i < region.stimuli().length; i++) {
                bytes.asDoubleBuffer().put(region.means().readRange(i, 0, neuroidCount));
                checksum.update(bytes.array());
            }
        }
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
