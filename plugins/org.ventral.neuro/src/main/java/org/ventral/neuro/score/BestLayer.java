package org.ventral.neuro.score;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A model's score in one region when each split uses the layer with the best validation score inside its training set.
 * The maximum test score over layers would have a selection bias.
 *
 * @param layers the layer that each split selected
 */
public record BestLayer(List<String> layers, PredictivityScore score) {
    /** Ties are broken by name, so the result does not depend on the order of {@code scores}. */
    public static BestLayer select(Map<String, PredictivityScore> scores) {
        List<Map.Entry<String, PredictivityScore>> byName =
                scores.entrySet().stream().sorted(Map.Entry.comparingByKey()).toList();
        PredictivityScore firstScore = byName.get(0).getValue();
        List<String> layers = IntStream.range(0, firstScore.splits().size())
                .mapToObj(split -> Collections.max(
                                byName,
                                Comparator.comparingDouble(layer -> getValidationScore(
                                        layer.getValue().splits().get(split))))
                        .getKey())
                .toList();
        List<SplitScore> splits = IntStream.range(0, layers.size())
                .mapToObj(split -> Objects.requireNonNull(scores.get(layers.get(split)))
                        .splits()
                        .get(split))
                .toList();
        return new BestLayer(layers, new PredictivityScore(splits, firstScore.ceiling()));
    }

    private static double getValidationScore(SplitScore split) {
        return Double.isNaN(split.validation()) ? Double.NEGATIVE_INFINITY : split.validation();
    }
}
