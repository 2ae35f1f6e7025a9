package org.ventral.nodes.results;

import java.util.List;
import org.ventral.core.Progress;
import org.ventral.neuro.comparison.Estimate;
import org.ventral.neuro.comparison.ScoreReplicates;
import org.ventral.report.figure.ComparisonCharts;

/** The score of one model in one dataset. */
record ModelScore(ComparisonDataset dataset, String model, ScoreReplicates replicates) {
    static List<ModelScore> estimateAll(ComparisonDataset dataset, int resampleCount, Progress progress) {
        return dataset.predictions.resample(resampleCount, progress).entrySet().stream()
                .map(entry -> new ModelScore(dataset, entry.getKey(), entry.getValue()))
                .toList();
    }

    int getSeedCount() {
        return replicates.getSeedCount();
    }

    ComparisonCharts.ModelResult toChartResult() {
        Estimate score = replicates.estimateMean();
        return new ComparisonCharts.ModelResult(
                model,
                score.getValue(),
                score.getStandardError(),
                dataset.predictions.computeScoresByLayer(model),
                dataset.predictions.computeScoresByStep(model));
    }
}
