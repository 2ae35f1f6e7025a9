package org.ventral.nodes.brain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.ventral.neuro.recordings.RegionKey;
import org.ventral.neuro.recordings.TimeSpan;
import org.ventral.neuro.score.Correlations;
import org.ventral.neuro.score.PeakLatency;
import org.ventral.neuro.score.PredictivityScore;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.neuro.score.ScoreSummary;

/**
 * A row of the scores table, or of the table of best layers.
 *
 * @param layers the layer of each split, and for a group of each subject and split
 * @param subjectCount 0 if the recordings name no subjects
 * @param componentCount 0 for ridge
 * @param alpha NaN for PLS
 */
record ScoreRow(
        LayerId.ModelId model,
        List<String> layers,
        RegionKey key,
        ScoreSummary score,
        int stimulusCount,
        int neuroidCount,
        int subjectCount,
        int featureCount,
        int componentCount,
        double alpha,
        boolean simulated) {

    /** Identifies the rows that are summarised together. */
    private record SeriesKey(LayerId.ModelId model, String layer, RegionKey key) {}

    /** One of a table's rows with the peak of its time course. */
    record WithPeak(ScoreRow row, PeakLatency peak) {}

    static ScoreRow of(PredictivityScorer.Entry entry, List<String> layers, PredictivityScore score) {
        RegionResponses region = entry.getRegion();
        return new ScoreRow(
                entry.layer().model(),
                layers,
                region.key(),
                ScoreSummary.of(score),
                region.stimuli().length,
                region.neuroids().size(),
                region.key().subject().isEmpty() ? 0 : 1,
                entry.featureCount(),
                score.getMinComponentCount(),
                score.getAlpha(),
                entry.simulated());
    }

    /**
     * Puts a row for each group before those of its subjects, and finds the peak of each time course.
     *
     * @param isPerLayer whether each layer has its own rows, as in {@code scores}
     */
    static List<WithPeak> summarize(List<ScoreRow> rows, boolean isPerLayer, int seed) {
        BiFunction<ScoreRow, RegionKey, SeriesKey> createKey =
                (row, key) -> new SeriesKey(row.model, isPerLayer ? row.getModalLayer() : "", key);
        List<ScoreRow> allRows = new ArrayList<>();
        rows.stream()
                .collect(Collectors.groupingBy(
                        row -> createKey.apply(row, row.key.withoutSubject()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(subjects -> {
                    if (subjects.get(0).subjectCount > 0) {
                        allRows.add(averageSubjects(subjects, seed));
                    }
                    allRows.addAll(subjects);
                });
        Map<SeriesKey, Map<TimeSpan, ScoreSummary>> courses = new HashMap<>();
        for (ScoreRow row : allRows) {
            TimeSpan time = row.key.time();
            if (time != null) {
                courses.computeIfAbsent(createKey.apply(row, row.key.withTime(null)), key -> new HashMap<>())
                        .put(time, row.score);
            }
        }
        Map<SeriesKey, PeakLatency> peaks = new HashMap<>();
        courses.forEach((key, scores) -> peaks.put(key, PeakLatency.of(scores)));
        return allRows.stream()
                .map(row -> new WithPeak(
                        row, peaks.getOrDefault(createKey.apply(row, row.key.withTime(null)), PeakLatency.NONE)))
                .toList();
    }

    /** The layer that most splits chose. */
    String getModalLayer() {
        return Collections.max(layers, Comparator.comparingInt(layer -> Collections.frequency(layers, layer)));
    }

    int getSelectionCount() {
        return Collections.frequency(layers, getModalLayer());
    }

    private static ScoreRow averageSubjects(List<ScoreRow> subjects, int seed) {
        ScoreRow first = subjects.get(0);
        return new ScoreRow(
                first.model,
                subjects.stream().flatMap(row -> row.layers.stream()).toList(),
                first.key.withoutSubject(),
                ScoreSummary.ofGroup(subjects.stream().map(ScoreRow::score).toList(), seed),
                subjects.stream().mapToInt(ScoreRow::stimulusCount).min().orElseThrow(),
                subjects.stream().mapToInt(ScoreRow::neuroidCount).sum(),
                subjects.size(),
                first.featureCount,
                subjects.stream().mapToInt(ScoreRow::componentCount).min().orElseThrow(),
                Correlations.computeMedian(
                        subjects.stream().mapToDouble(ScoreRow::alpha).toArray()),
                first.simulated);
    }
}
