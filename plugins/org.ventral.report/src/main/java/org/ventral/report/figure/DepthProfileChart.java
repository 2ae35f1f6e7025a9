package org.ventral.report.figure;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.LinePanel;

/** Plots predictivity against relative depth, which puts models with different layers on one axis. */
public final class DepthProfileChart {
    public static final String FIGURE_NAME = "depth";

    /** A figure with more bars in a region is illegible. */
    public static final int MAX_LAYER_BAR_COUNT = 36;

    /**
     * One score. Those with the same series, region and layer, such as a model's seeds, are averaged.
     *
     * @param reliability the region's value in the column {@code ceiling}
     */
    public record Point(String series, String region, String layer, double score, double reliability) {}

    private DepthProfileChart() {}

    /** {@code points} has each model's layers in order, from the input on. */
    public static Chart of(List<Point> points, boolean simulated) {
        Chart chart = new Chart(FIGURE_NAME, "Neural predictivity against depth")
                .caption("Each model's score at the layers that were read, evenly spaced from the first (0) to the last"
                        + " (1). A model with one layer is a point at 0. Seeds are averaged, with their range shaded."
                        + CorrelationCeiling.CAPTION)
                .simulated(simulated)
                .sharedScale();
        groupBy(points, Point::region).forEach((region, regionPoints) -> {
            LinePanel panel = new LinePanel("Relative depth", "Predictivity (r)").title(region);
            groupBy(regionPoints, Point::series)
                    .forEach((series, seriesPoints) -> addLine(panel, series, seriesPoints));
            if (groupBy(regionPoints, Point::reliability).size() == 1) {
                panel.reference(
                        CorrelationCeiling.LABEL,
                        CorrelationCeiling.fromReliability(regionPoints.get(0).reliability()));
            }
            chart.add(panel);
        });
        return chart;
    }

    private static void addLine(LinePanel panel, String series, List<Point> points) {
        double[][] scores = groupBy(points, Point::layer).values().stream()
                .map(layerPoints ->
                        layerPoints.stream().mapToDouble(Point::score).toArray())
                .toArray(double[][]::new);
        double[] depths = new double[scores.length];
        Arrays.setAll(depths, i -> i / Math.max(1.0, scores.length - 1));
        panel.meanWithRange(series, depths, scores);
    }

    private static <K> Map<K, List<Point>> groupBy(List<Point> points, Function<Point, K> key) {
        return points.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
