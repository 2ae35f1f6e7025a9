package org.ventral.nodes.results;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ventral.neuro.comparison.Estimate;

/** The paired difference between the scores of two models in one dataset. */
record ModelDifference(ModelScore model, ModelScore baseline, Estimate estimate) {
    /**
     * Compares each model with {@code baseline}, and with {@code allPairs} also with each other model that precedes it.
     *
     * @param scores those of one dataset
     */
    static List<ModelDifference> estimateAll(List<ModelScore> scores, String baseline, boolean allPairs) {
        List<ModelScore> baselineFirst = scores.stream()
                .sorted(Comparator.comparing(score -> !score.model().equals(baseline)))
                .toList();
        List<ModelDifference> differences = new ArrayList<>();
        for (int i = 0; i < baselineFirst.size(); i++) {
            ModelScore reference = baselineFirst.get(i);
            if (allPairs || reference.model().equals(baseline)) {
                for (ModelScore score : baselineFirst.subList(i + 1, baselineFirst.size())) {
                    differences.add(new ModelDifference(
                            score, reference, score.replicates().estimateDifference(reference.replicates())));
                }
            }
        }
        return differences;
    }
}
