package org.ventral.neuro.score;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ventral.core.Progress;
import org.ventral.neuro.regression.LinearKernel;
import org.ventral.neuro.regression.Regression;

/** Scores layers against several regions. All regions and time windows with the same stimuli are fitted in one batch. */
public record Predictivity(List<RegionBenchmark> benchmarks, Regression regression) {
    /** One result for each benchmark. The kernel's stimuli are those that the regions' indices refer to. */
    public List<RegionBenchmark.Result> scoreLayer(LinearKernel layer, Progress progress) {
        Map<IntBuffer, List<RegionBenchmark>> batches = new LinkedHashMap<>();
        for (RegionBenchmark benchmark : benchmarks) {
            batches.computeIfAbsent(IntBuffer.wrap(benchmark.getRegion().stimuli()), key -> new ArrayList<>())
                    .add(benchmark);
        }
        Map<RegionBenchmark, RegionBenchmark.Result> results = new HashMap<>();
        for (List<RegionBenchmark> batch : batches.values()) {
            int[] stimuli = batch.get(0).getRegion().stimuli();
            Progress batchProgress = progress.createSubrange(
                    (double) results.size() / benchmarks.size(),
                    (double) (results.size() + batch.size()) / benchmarks.size());
            if (Arrays.equals(
                    stimuli, IntStream.range(0, layer.getStimulusCount()).toArray())) {
                results.putAll(scoreBatch(layer, batch, batchProgress));
            } else {
                try (LinearKernel selection = layer.select(stimuli)) {
                    results.putAll(scoreBatch(selection, batch, batchProgress));
                }
            }
        }
        return benchmarks.stream().map(results::get).toList();
    }

    private Map<RegionBenchmark, RegionBenchmark.Result> scoreBatch(
            LinearKernel kernel, List<RegionBenchmark> batch, Progress progress) {
        List<RegionBenchmark.Evaluation> evaluations =
                batch.stream().map(RegionBenchmark::startEvaluation).toList();
        List<List<Regression.Task>> tasks = evaluations.stream()
                .map(RegionBenchmark.Evaluation::createTasks)
                .toList();
        List<Regression.Fit> fits =
                regression.fit(kernel, tasks.stream().flatMap(List::stream).toList(), progress);
        Map<RegionBenchmark, RegionBenchmark.Result> results = new HashMap<>();
        for (int i = 0, from = 0; i < batch.size(); i++) {
            int to = from + tasks.get(i).size();
            results.put(batch.get(i), evaluations.get(i).createResult(fits.subList(from, to)));
            from = to;
        }
        return results;
    }
}
