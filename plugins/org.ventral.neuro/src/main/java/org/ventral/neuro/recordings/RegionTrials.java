package org.ventral.neuro.recordings;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Every trial of one region, subject and time window.
 *
 * @param stimuli their ids, in the order over which splits are drawn
 * @param neuroids their names
 * @param trials for each stimulus; empty where it has none
 */
public record RegionTrials(RegionKey key, List<String> stimuli, List<String> neuroids, List<List<StoredTrial>> trials) {
    /** The trials of the stimuli at {@code indices}. */
    public RegionTrials select(int[] indices) {
        return new RegionTrials(
                key,
                IntStream.of(indices).mapToObj(stimuli::get).toList(),
                neuroids,
                IntStream.of(indices).mapToObj(trials::get).toList());
    }
}
