package org.ventral.neuro.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ventral.neuro.recordings.Recordings;
import org.ventral.neuro.recordings.Trial;

/**
 * Recordings in which no two regions have the same neuroid. A voxel in two overlapping regions would predict itself,
 * and so create an edge.
 *
 * @param recordings without the removed neuroids, and without regions that had no others
 * @param removed the names of the removed neuroids
 */
public record SharedNeuroids(Recordings recordings, List<String> removed) {
    /** A neuroid with the same varying responses in several regions is kept in the smallest of them. */
    public static SharedNeuroids removeFrom(Recordings recordings) {
        List<Trial> trials = recordings.trials().stream().flatMap(List::stream).toList();
        Map<NeuroidResponses, String> owners = new HashMap<>();
        Map<String, int[]> regions = new LinkedHashMap<>(recordings.regions());
        List<String> removed = new ArrayList<>();
        List<Map.Entry<String, int[]>> bySize = recordings.regions().entrySet().stream()
                .sorted(Comparator.comparingInt(region -> region.getValue().length))
                .toList();
        for (Map.Entry<String, int[]> region : bySize) {
            IntStream.Builder kept = IntStream.builder();
            for (int neuroid : region.getValue()) {
                NeuroidResponses column = new NeuroidResponses(trials, neuroid);
                if (column.isConstant()
                        || owners.computeIfAbsent(column, key -> region.getKey())
                                .equals(region.getKey())) {
                    kept.add(neuroid);
                } else {
                    removed.add(recordings.neuroids().get(neuroid));
                }
            }
            regions.put(region.getKey(), kept.build().toArray());
        }
        regions.values().removeIf(neuroids -> neuroids.length == 0);
        return new SharedNeuroids(
                new Recordings(recordings.stimuli(), recordings.neuroids(), regions, recordings.trials()), removed);
    }

    /** One neuroid's responses, compared by value without keeping a copy of them. */
    private record NeuroidResponses(List<Trial> trials, int neuroid) {
        boolean isConstant() {
            return trials.stream()
                            .map(trial -> trial.responses()[neuroid])
                            .filter(response -> !response.isNaN())
                            .distinct()
                            .limit(2)
                            .count()
                    < 2;
        }

        private double[] getResponses() {
            double[] responses = new double[trials.size()];
            Arrays.setAll(responses, i -> trials.get(i).responses()[neuroid]);
            return responses;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof NeuroidResponses column && Arrays.equals(getResponses(), column.getResponses());
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(getResponses());
        }
    }
}
