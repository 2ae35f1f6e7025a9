package org.ventral.report.figure;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ventral.report.chart.BarPanel;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.LinePanel;

/** Plots the training history of a learned graph, and its test scores beside those of the baseline methods. */
public final class GraphTrainingChart {
    /** The metrics of one training episode. */
    public record HistoryPoint(double reward, double loss, double kl) {}

    /** @param mseGap the paired difference of {@code testMse} from that of the learned graph */
    public record MethodResult(String method, double testMse, double mseGap, double mseGapError, double accuracy) {}

    private GraphTrainingChart() {}

    /**
     * @param restarts the episodes of each restart; all have the same length
     * @param rawAccuracy the decoding accuracy of the measured responses; NaN omits the accuracy panel
     */
    public static Chart of(
            List<List<HistoryPoint>> restarts,
            List<MethodResult> results,
            double rawAccuracy,
            double majorityAccuracy,
            boolean simulated) {
        BarPanel errors = new BarPanel("Method", "Mean squared error").title("Error on the test stimuli");
        BarPanel gaps = new BarPanel("Method", "Difference in MSE")
                .title("Method minus learned graph")
                .asPoints();
        BarPanel accuracies = new BarPanel("Responses", "Accuracy").title("Classifying the test stimuli");
        for (MethodResult result : results) {
            String label = result.method().replace('_', ' ');
            double margin = 2 * result.mseGapError();
            errors.add(label, "", result.testMse());
            gaps.add(label, "", result.mseGap(), result.mseGap() - margin, result.mseGap() + margin);
            accuracies.add(label, "", result.accuracy());
        }
        Chart chart = new Chart("graph_training", "Graph training and comparison with baseline methods")
                .caption(
                        "Lines are means over restarts, with their range shaded. Every method's graph was refitted in the"
                                + " same way. A negative difference favours the baseline method; its error bar is two standard"
                                + " errors of the paired difference.")
                .simulated(simulated)
                .add(createHistoryPanel(restarts, "Reward per region", HistoryPoint::reward)
                        .title("Reward"))
                .add(createHistoryPanel(restarts, "Mean squared error", HistoryPoint::loss)
                        .title("Reward network's loss"))
                .add(createHistoryPanel(restarts, "Nats", HistoryPoint::kl).title("KL between the two policies"))
                .add(errors)
                .add(gaps);
        return Double.isNaN(rawAccuracy)
                ? chart
                : chart.add(accuracies.add("measured", "", rawAccuracy).add("majority class", "", majorityAccuracy));
    }

    private static LinePanel createHistoryPanel(
            List<List<HistoryPoint>> restarts, String yLabel, ToDoubleFunction<HistoryPoint> metric) {
        int episodeCount = restarts.get(0).size();
        double[][] samples = IntStream.range(0, episodeCount)
                .mapToObj(episode -> restarts.stream()
                        .map(restart -> restart.get(episode))
                        .mapToDouble(metric)
                        .toArray())
                .toArray(double[][]::new);
        return new LinePanel("Episode", yLabel)
                .meanWithRange(
                        "",
                        IntStream.rangeClosed(1, episodeCount).asDoubleStream().toArray(),
                        samples);
    }
}
