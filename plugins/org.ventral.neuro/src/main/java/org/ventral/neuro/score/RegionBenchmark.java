package org.ventral.neuro.score;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.ParallelExecutor;
import org.ventral.neuro.linear.FeatureSource;
import org.ventral.neuro.linear.StoredRows;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.neuro.regression.Regression.Fit;
import org.ventral.neuro.regression.Regression.Task;

/** One region with its evaluation plan and shuffled control, which all layers of all models share. */
public final class RegionBenchmark {
    /** The shuffled control of a region with more than twice as many neuroids fits this many, evenly spaced. */
    public static final int CONTROL_NEUROID_COUNT = 256;

    /**
     * One layer's score and predictions.
     *
     * @param predicted for each split, its test stimuli by neuroids
     */
    public record Result(PredictivityScore score, List<FeatureSource> predicted) {}

    private final RegionResponses region;
    private final EvaluationPlan plan;
    private final long targetCount;
    private final VectorStore store;
    private final FeatureSource shuffled;

    /** The fits of one layer. */
    final class Evaluation {
        private final List<HeldOutCorrelations> controls = plan.design().splits().stream()
                .map(split -> new HeldOutCorrelations(shuffled, split))
                .toList();
        private final List<ScoredSplit> splits = plan.design().splits().stream()
                .map(split -> new ScoredSplit(region.means(), split, plan.resamples(), store))
                .toList();
        private final List<List<HeldOutCorrelations>> folds = plan.folds().stream()
                .map(splitFolds -> splitFolds.stream()
                        .map(fold -> new HeldOutCorrelations(region.means(), fold))
                        .toList())
                .toList();

        /** The splits, then their folds, then their shuffled controls. */
        List<Task> createTasks() {
            return Stream.of(splits.stream(), folds.stream().flatMap(List::stream), controls.stream())
                    .flatMap(sinks -> sinks)
                    .map(sink -> new Task(
                            sink.responses,
                            sink.split,
                            plan.design().copies(),
                            targetCount,
                            !(sink instanceof ScoredSplit),
                            sink))
                    .toList();
        }

        /** @param fits of {@link #createTasks} */
        Result createResult(List<Fit> fits) {
            List<SplitScore> scores = IntStream.range(0, splits.size())
                    .mapToObj(i -> new SplitScore(
                            splits.get(i).r,
                            splits.get(i).getResampled(),
                            controls.get(i).computeMedian(),
                            Correlations.computeMean(folds.get(i).stream()
                                    .mapToDouble(HeldOutCorrelations::computeMedian)
                                    .toArray()),
                            fits.get(i)))
                    .toList();
            return new Result(
                    new PredictivityScore(scores, region.ceiling().getValue()),
                    splits.stream().map(ScoredSplit::getPredictions).toList());
        }
    }

    /**
     * @param windowCount the number of time windows in which this region is scored
     * @param store receives the predictions of every layer
     */
    public RegionBenchmark(RegionResponses region, EvaluationPlan plan, int windowCount, VectorStore store) {
        this.region = region;
        this.plan = plan;
        this.store = store;
        int neuroidCount = region.means().getFeatureCount();
        targetCount = (long) neuroidCount * windowCount;
        int controlCount = isControlSampled() ? CONTROL_NEUROID_COUNT : neuroidCount;
        FeatureSource control = region.means()
                .select(
                        plan.design().createControlPermutation(),
                        IntStream.range(0, controlCount)
                                .map(j -> (int) ((long) j * neuroidCount / controlCount))
                                .toArray());
        // Reading a sample of a row takes as long as reading all of it, so the sample is stored.
        shuffled = isControlSampled()
                ? new StoredRows(
                        ParallelExecutor.map(
                                control.getStimulusCount(), i -> store.add(control.readRange(i, 0, controlCount))),
                        controlCount)
                : control;
    }

    public RegionResponses getRegion() {
        return region;
    }

    public EvaluationPlan getPlan() {
        return plan;
    }

    public boolean isControlSampled() {
        return region.means().getFeatureCount() > 2 * CONTROL_NEUROID_COUNT;
    }

    Evaluation startEvaluation() {
        return new Evaluation();
    }
}
