package org.ventral.report.findings;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.statistics.distribution.TDistribution;

/** Reports the mean of a quantity over the seeds of a model, with its interval from Student's t. */
final class SeedIntervals {
    private static final double TAIL_PROBABILITY = 0.025;

    private SeedIntervals() {}

    /**
     * Adds a finding for each model and condition that has several seeds.
     *
     * @param quantity names the value, such as {@code return}
     * @param measure computes the value from the rows of one run; NaN omits the run
     */
    static void addFindings(
            ReportTable table,
            String quantity,
            ToDoubleFunction<List<ReportTable.Row>> measure,
            ReportContent content) {
        ReportTable.groupBy(RunRows.groupByRun(table), RunRows::getLabelWithoutSeed)
                .forEach((label, runs) -> {
                    double[] values = runs.stream()
                            .mapToDouble(run -> measure.applyAsDouble(run.rows()))
                            .filter(Double::isFinite)
                            .toArray();
                    if (values.length > 1) {
                        double mean = Arrays.stream(values).sum() / values.length;
                        double variance = Arrays.stream(values)
                                        .map(x -> (x - mean) * (x - mean))
                                        .sum()
                                / (values.length - 1);
                        double margin = Math.sqrt(variance / values.length)
                                * TDistribution.of(values.length - 1).inverseSurvivalProbability(TAIL_PROBABILITY);
                        String text = ProseFormat.format(
                                "over %d seeds, the mean %s was %.2f (95%% interval %.2f to %.2f).",
                                values.length, quantity, mean, mean - margin, mean + margin);
                        content.addFinding(new Finding(
                                new RunRows(label, "", List.of()).prefixLabel(text),
                                table.getName(),
                                table.isSimulated()));
                    }
                });
    }
}
