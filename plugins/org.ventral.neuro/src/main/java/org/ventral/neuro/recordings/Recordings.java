package org.ventral.neuro.recordings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ventral.core.ParallelExecutor;

/**
 * Every trial of a recordings table, in memory.
 *
 * @param stimuli their ids, in the order over which splits are drawn
 * @param regions the indices of each region's neuroids, in the table's order
 * @param trials for each stimulus
 */
public record Recordings(
        List<String> stimuli, List<String> neuroids, Map<String, int[]> regions, List<List<Trial>> trials) {

    /** Joins regions with the same stimuli. The n-th trials with one repetition number become one trial. */
    public static Recordings merge(List<RegionTrials> parts) {
        List<String> neuroids = new ArrayList<>();
        Map<String, int[]> regions = new LinkedHashMap<>();
        for (RegionTrials part : parts) {
            int offset = neuroids.size();
            neuroids.addAll(part.neuroids());
            regions.put(
                    part.key().formatLabel(),
                    IntStream.range(offset, neuroids.size()).toArray());
        }
        List<String> stimuli = parts.get(0).stimuli();
        return new Recordings(
                stimuli,
                neuroids,
                regions,
                ParallelExecutor.map(stimuli.size(), i -> mergeTrials(parts, i, neuroids.size())));
    }

    private static List<Trial> mergeTrials(List<RegionTrials> parts, int stimulus, int neuroidCount) {
        Map<Integer, List<Trial>> byRepetition = new TreeMap<>();
        int offset = 0;
        for (RegionTrials part : parts) {
            int width = part.neuroids().size();
            Map<Integer, Integer> occurrenceCounts = new HashMap<>();
            for (StoredTrial stored : part.trials().get(stimulus)) {
                List<Trial> trials = byRepetition.computeIfAbsent(stored.repetition(), key -> new ArrayList<>());
                int index = occurrenceCounts.merge(stored.repetition(), 1, Integer::sum) - 1;
                if (index == trials.size()) {
                    trials.add(new Trial(stored.repetition(), new double[neuroidCount]));
                    Arrays.fill(trials.get(index).responses(), Double.NaN);
                }
                System.arraycopy(
                        stored.readRange(0, width), 0, trials.get(index).responses(), offset, width);
            }
            offset += width;
        }
        return byRepetition.values().stream().flatMap(List::stream).toList();
    }

    /** The recordings of the stimuli at {@code indices}. */
    public Recordings select(int[] indices) {
        return new Recordings(
                IntStream.of(indices).mapToObj(stimuli::get).toList(),
                neuroids,
                regions,
                IntStream.of(indices).mapToObj(trials::get).toList());
    }
}
