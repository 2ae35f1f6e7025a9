package org.ventral.neuro.score;

import java.util.List;
import org.ventral.neuro.split.Split;
import org.ventral.neuro.split.SplitDesign;

/**
 * The splits, validation folds and bootstrap draws of one set of stimuli, which all its regions, time windows, layers
 * and models share.
 *
 * @param folds of each split; empty if no layer is chosen
 */
public record EvaluationPlan(SplitDesign design, List<List<Split>> folds, BootstrapSamples resamples) {
    /** Enough for a standard error to within 5%. */
    public static final int BOOTSTRAP_DRAW_COUNT = 200;

    public static EvaluationPlan of(SplitDesign design, boolean choosesLayer) {
        return new EvaluationPlan(
                design,
                design.splits().stream()
                        .map(split -> choosesLayer ? design.createFolds(split) : List.<Split>of())
                        .toList(),
                new BootstrapSamples(design.groups(), BOOTSTRAP_DRAW_COUNT, design.seed()));
    }

    /** Whether every split has folds on which to compare layers. */
    public boolean canChooseLayer() {
        return folds.stream().noneMatch(List::isEmpty);
    }
}
