package org.ventral.report.figure;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.LinePanel;

/** Plots predictivity against time, with a line for each layer and a panel for each model and region. */
public final class TimeCourseChart {
    public static final String FIGURE_NAME = "time_course";

    private static final int MAX_PANEL_COUNT = 24;

    /**
     * One layer's score in one time window, with the interval from {@code low} to {@code high}.
     *
     * @param time the window's centre
     * @param peakLatency the same for all windows of the layer
     */
    public record Point(
            String model,
            String layer,
            String region,
            double time,
            double raw,
            double low,
            double high,
            double peakLatency) {}

    private TimeCourseChart() {}

    public static Chart of(List<Point> points, boolean simulated) {
        List<String> models = points.stream().map(Point::model).distinct().toList();
        Map<String, Map<String, List<Point>>> panels = new LinkedHashMap<>();
        for (Point point : points) {
            panels.computeIfAbsent(
                            models.size() == 1 ? point.region : point.region + ", " + point.model,
                            title -> new LinkedHashMap<>())
                    .computeIfAbsent(point.layer, layer -> new ArrayList<>())
                    .add(point);
        }
        Chart chart = new Chart(
                        FIGURE_NAME,
                        "Neural predictivity" + (models.size() == 1 ? " of " + models.get(0) : "") + " over time")
                .caption("The median correlation between predicted and recorded responses to held-out stimuli, at the"
                        + " centre of each time window. Bands are pointwise 95% intervals over stimuli, or over"
                        + " subjects if there are several. A marker shows each layer's peak."
                        + (panels.size() > MAX_PANEL_COUNT
                                ? " Only the first " + MAX_PANEL_COUNT + " of " + panels.size() + " panels are shown."
                                : ""))
                .simulated(simulated)
                .sharedScale();
        panels.entrySet().stream()
                .limit(MAX_PANEL_COUNT)
                .forEach(panel -> chart.add(createPanel(panel.getValue()).title(panel.getKey())));
        return chart;
    }

    private static LinePanel createPanel(Map<String, List<Point>> layers) {
        LinePanel panel = new LinePanel("Time", "Predictivity (r)");
        layers.forEach((layer, points) -> panel.band(
                        layer,
                        points.stream().mapToDouble(Point::time).toArray(),
                        points.stream().mapToDouble(Point::raw).toArray(),
                        points.stream().mapToDouble(Point::low).toArray(),
                        points.stream().mapToDouble(Point::high).toArray())
                .highlight(layer, points.get(0).peakLatency));
        return panel;
    }
}
