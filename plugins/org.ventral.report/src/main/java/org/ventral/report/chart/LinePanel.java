package org.ventral.report.chart;

import java.awt.BasicStroke;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.data.Range;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** A line plot, such as a learning curve. Non-finite points are omitted. */
public final class LinePanel extends PlotPanel {
    private static final int BUCKET_COUNT = 500;
    private static final int MAX_MARKER_COUNT = 15;
    private static final int MAX_TOOLTIP_COUNT = 100;
    private static final List<BasicStroke> REFERENCE_STROKES = List.of(
            ChartStyle.DASHED,
            ChartStyle.createDashedStroke(1.3f, 1.5f, 2.5f),
            ChartStyle.createDashedStroke(1.3f, 11, 4));

    private record Point(double x, double y, double low, double high) {}

    private final String xLabel;
    private final String yLabel;
    private final Map<String, List<Point>> lines = new LinkedHashMap<>();
    private final Map<String, Double> highlights = new LinkedHashMap<>();
    private final Map<String, Double> references = new LinkedHashMap<>();

    public LinePanel(String xLabel, String yLabel) {
        this.xLabel = xLabel;
        this.yLabel = yLabel;
    }

    public LinePanel title(String text) {
        title = text;
        return this;
    }

    /** Adds a line. An empty {@code name} omits it from the legend. */
    public LinePanel line(String name, double[] x, double[] y) {
        return band(name, x, y, y, y);
    }

    /** Adds a line with a shaded band from {@code low} to {@code high}. */
    public LinePanel band(String name, double[] x, double[] y, double[] low, double[] high) {
        List<Point> points = IntStream.range(0, x.length)
                .filter(i -> Double.isFinite(x[i]) && Double.isFinite(y[i]))
                .mapToObj(i -> Double.isFinite(high[i] - low[i])
                        ? new Point(x[i], y[i], low[i], high[i])
                        : new Point(x[i], y[i], y[i], y[i]))
                .sorted(Comparator.comparingDouble(Point::x))
                .toList();
        lines.put(name, decimatePoints(points));
        return this;
    }

    /** Adds a line through the mean of {@code samples[i]} at {@code x[i]}, with their range as a shaded band. */
    public LinePanel meanWithRange(String name, double[] x, double[][] samples) {
        List<DoubleSummaryStatistics> statistics = Arrays.stream(samples)
                .map(sample -> Arrays.stream(sample).summaryStatistics())
                .toList();
        return band(
                name,
                x,
                statistics.stream()
                        .mapToDouble(DoubleSummaryStatistics::getAverage)
                        .toArray(),
                statistics.stream().mapToDouble(DoubleSummaryStatistics::getMin).toArray(),
                statistics.stream().mapToDouble(DoubleSummaryStatistics::getMax).toArray());
    }

    /** Draws a marker on the point of the line {@code name} at {@code x}, and on no other point of it. */
    public LinePanel highlight(String name, double x) {
        highlights.put(name, x);
        return this;
    }

    /** Adds a horizontal reference line at {@code y}, such as the return of a random policy. */
    public LinePanel reference(String label, double y) {
        if (Double.isFinite(y)) {
            references.put(label, y);
        }
        return this;
    }

    /** Min-max decimation: keeps both end points and the extrema of each bucket, which preserves spikes. */
    private static List<Point> decimatePoints(List<Point> points) {
        if (points.size() <= 2 * BUCKET_COUNT) {
            return points;
        }
        List<Point> kept = new ArrayList<>(List.of(points.get(0), points.get(points.size() - 1)));
        int bucketSize = points.size() / BUCKET_COUNT + 1;
        for (int from = 0; from < points.size(); from += bucketSize) {
            List<Point> bucket = points.subList(from, Math.min(points.size(), from + bucketSize));
            bucket.stream().min(Comparator.comparingDouble(Point::y)).ifPresent(kept::add);
            bucket.stream().max(Comparator.comparingDouble(Point::y)).ifPresent(kept::add);
        }
        kept.sort(Comparator.comparingDouble(Point::x));
        return kept;
    }

    @Override
    List<String> getSeriesNames() {
        return List.copyOf(lines.keySet());
    }

    @Override
    List<ChartLegend.Entry> getLegendEntries(ChartStyle style) {
        List<ChartLegend.Entry> entries = new ArrayList<>();
        lines.forEach((name, points) -> entries.add(new ChartLegend.Entry(
                name,
                style.getColor(name),
                style.getStroke(name),
                hasMarkers(points) || highlights.containsKey(name) ? style.getMarker(name) : null)));
        references
                .keySet()
                .forEach(label ->
                        entries.add(new ChartLegend.Entry(label, ChartStyle.MUTED, getReferenceStroke(label), null)));
        return entries;
    }

    @Override
    DoubleStream getValues() {
        return DoubleStream.concat(
                streamPoints().flatMapToDouble(point -> DoubleStream.of(point.y(), point.low(), point.high())),
                references.values().stream().mapToDouble(y -> y));
    }

    @Override
    double getMinWidth() {
        return 380;
    }

    @Override
    double getHeight(double width) {
        return 0.3 * width + 140;
    }

    @Override
    void draw(ChartCanvas canvas, Rectangle2D area, ChartStyle style, Range scale) {
        XYPlot plot = ChartAxes.createPlot(
                ChartAxes.createNumberAxis(
                        xLabel,
                        Range.expand(ChartAxes.computeRange(streamPoints().mapToDouble(Point::x)), 0.02, 0.02)),
                ChartAxes.createNumberAxis(yLabel, Range.expand(scale, 0.05, 0.05)));
        YIntervalSeriesCollection dataset = new YIntervalSeriesCollection();
        DeviationRenderer renderer = new DeviationRenderer(true, true) {
            @Override
            public boolean getItemShapeVisible(int series, int item) {
                Double highlightedX = highlights.get((String) dataset.getSeriesKey(series));
                return highlightedX == null
                        ? super.getItemShapeVisible(series, item)
                        : Math.abs(dataset.getXValue(series, item) - highlightedX) <= 1e-9 * Math.abs(highlightedX);
            }
        };
        renderer.setAlpha(1);
        renderer.setDrawOutlines(false);
        lines.forEach((name, points) -> {
            int index = dataset.getSeriesCount();
            YIntervalSeries series = new YIntervalSeries(name, false, true);
            points.forEach(point -> series.add(point.x(), point.y(), point.low(), point.high()));
            dataset.addSeries(series);
            renderer.setSeriesPaint(index, style.getColor(name));
            renderer.setSeriesFillPaint(index, style.getBandColor(name));
            renderer.setSeriesStroke(index, style.getStroke(name));
            renderer.setSeriesShape(index, style.getMarker(name));
            renderer.setSeriesShapesVisible(index, hasMarkers(points));
        });
        plot.setDataset(dataset);
        plot.setRenderer(renderer);
        references.forEach(
                (label, y) -> plot.addRangeMarker(new ValueMarker(y, ChartStyle.MUTED, getReferenceStroke(label))));
        addTooltips(canvas, plot, ChartAxes.drawPlot(plot, canvas, area));
    }

    /** One tooltip for each of some evenly spaced x values, with the value of every line that has a point there. */
    private void addTooltips(ChartCanvas canvas, XYPlot plot, Rectangle2D dataArea) {
        NavigableMap<Double, String> textByX = new TreeMap<>();
        lines.forEach((name, points) -> points.forEach(point -> textByX.merge(
                point.x(),
                "\n" + Tooltip.joinLabels(name, yLabel) + ": "
                        + Tooltip.formatEstimate(point.y(), point.low(), point.high()),
                String::concat)));
        List<Double> positions = List.copyOf(textByX.keySet());
        int count = Math.min(MAX_TOOLTIP_COUNT, positions.size());
        double[] selected = IntStream.range(0, count)
                .mapToDouble(i -> positions.get((int) ((long) i * (positions.size() - 1) / Math.max(1, count - 1))))
                .toArray();
        double left = plot.getDomainAxis().getLowerBound();
        for (int i = 0; i < count; i++) {
            double right = i + 1 < count
                    ? (selected[i] + selected[i + 1]) / 2
                    : plot.getDomainAxis().getUpperBound();
            canvas.addTooltip(
                    ChartAxes.getColumnArea(plot, dataArea, left, right),
                    xLabel + ": " + Tooltip.formatNumber(selected[i]) + textByX.get(selected[i]));
            left = right;
        }
    }

    private Stream<Point> streamPoints() {
        return lines.values().stream().flatMap(List::stream);
    }

    private BasicStroke getReferenceStroke(String reference) {
        return REFERENCE_STROKES.get(List.copyOf(references.keySet()).indexOf(reference) % REFERENCE_STROKES.size());
    }

    private static boolean hasMarkers(List<Point> points) {
        return points.size() <= MAX_MARKER_COUNT;
    }
}
