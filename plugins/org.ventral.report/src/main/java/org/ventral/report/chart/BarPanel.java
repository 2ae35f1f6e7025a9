package org.ventral.report.chart;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.AbstractXYItemRenderer;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.data.Range;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;

/**
 * Grouped values as bars or points, with error bars and ceilings. Groups and series are in insertion order. A series
 * that has the name of its group gets a color but no legend entry.
 */
public final class BarPanel extends PlotPanel {
    /** The fraction of a group's width that its bars fill. */
    private static final double FILL_FRACTION = 0.78;

    private static final int VALUE_AXIS_WIDTH = 80;

    private static final Color CEILING_RANGE_COLOR = new Color(0xd4d4d4);

    private record Bar(String series, double value, double low, double high) {}

    private final String xLabel;
    private final String yLabel;
    private final Map<String, List<Bar>> groups = new LinkedHashMap<>();
    private final Map<String, Double> ceilings = new LinkedHashMap<>();
    private double[] ceilingRange = {};
    private boolean drawPoints;

    public BarPanel(String xLabel, String yLabel) {
        this.xLabel = xLabel;
        this.yLabel = yLabel;
    }

    public BarPanel title(String text) {
        title = text;
        return this;
    }

    public BarPanel add(String group, String series, double value) {
        return add(group, series, value, Double.NaN, Double.NaN);
    }

    /** A non-finite {@code value} leaves a gap, and a non-finite {@code low} or {@code high} omits the error bar. */
    public BarPanel add(String group, String series, double value, double low, double high) {
        groups.computeIfAbsent(group, key -> new ArrayList<>()).add(new Bar(series, value, low, high));
        return this;
    }

    /** Draws a dashed line over {@code group} at {@code value}, the upper bound of its scores. */
    public BarPanel ceiling(String group, double value) {
        if (Double.isFinite(value)) {
            ceilings.put(group, value);
        }
        return this;
    }

    /** Shades the band between the lower and the upper bound of a noise ceiling that all groups share. */
    public BarPanel ceilingRange(double low, double high) {
        ceilingRange =
                Double.isFinite(low + high) ? new double[] {Math.min(low, high), Math.max(low, high)} : new double[0];
        return this;
    }

    public BarPanel asPoints() {
        drawPoints = true;
        return this;
    }

    @Override
    List<String> getSeriesNames() {
        return groups.values().stream()
                .flatMap(List::stream)
                .map(Bar::series)
                .distinct()
                .toList();
    }

    @Override
    List<ChartLegend.Entry> getLegendEntries(ChartStyle style) {
        List<ChartLegend.Entry> entries = new ArrayList<>();
        for (String name : getSeriesNames()) {
            if (!groups.containsKey(name)) {
                entries.add(new ChartLegend.Entry(
                        name,
                        style.getColor(name),
                        null,
                        drawPoints ? style.getMarker(name) : new Rectangle2D.Double(-8, -5, 16, 10)));
            }
        }
        if (ceilingRange.length > 0) {
            entries.add(new ChartLegend.Entry(
                    "noise ceiling", CEILING_RANGE_COLOR, null, new Rectangle2D.Double(-8, -5, 16, 10)));
        }
        if (!ceilings.isEmpty()) {
            entries.add(new ChartLegend.Entry("ceiling", ChartStyle.MUTED, ChartStyle.DASHED, null));
        }
        return entries;
    }

    @Override
    DoubleStream getValues() {
        DoubleStream bars = groups.values().stream()
                .flatMap(List::stream)
                .flatMapToDouble(bar -> DoubleStream.of(0, bar.value(), bar.low(), bar.high()));
        return DoubleStream.concat(
                DoubleStream.concat(bars, DoubleStream.of(ceilingRange)),
                ceilings.values().stream().mapToDouble(y -> y));
    }

    @Override
    double getMinWidth() {
        int requiredWidth = groups.values().stream()
                .mapToInt(bars -> Math.max(30, 11 * bars.size()))
                .sum();
        return Math.max(300, Math.min(1200, VALUE_AXIS_WIDTH + requiredWidth));
    }

    @Override
    double getHeight(double width) {
        return 280 + CategoryLabelAxis.computeRotatedHeight(getGroupNames(), width - VALUE_AXIS_WIDTH);
    }

    @Override
    void draw(ChartCanvas canvas, Rectangle2D area, ChartStyle style, Range scale) {
        XYPlot plot = ChartAxes.createPlot(
                new CategoryLabelAxis(xLabel, getGroupNames(), area.getWidth() - VALUE_AXIS_WIDTH),
                ChartAxes.createNumberAxis(yLabel, Range.expand(scale, scale.getLowerBound() < 0 ? 0.05 : 0, 0.05)));
        plot.setRangeZeroBaselineVisible(true);
        plot.setRangeZeroBaselinePaint(ChartStyle.MUTED);
        plot.setRangeZeroBaselineStroke(ChartStyle.THIN);
        plot.setDataset(drawPoints ? 1 : 0, createDataset(false));
        plot.setRenderer(drawPoints ? 1 : 0, createRenderer(style));
        plot.setDataset(drawPoints ? 0 : 1, createDataset(true));
        plot.setRenderer(drawPoints ? 0 : 1, createErrorRenderer());
        addCeilings(plot);
        if (ceilingRange.length > 0) {
            plot.addRangeMarker(
                    new IntervalMarker(
                            ceilingRange[0], ceilingRange[1], CEILING_RANGE_COLOR, ChartStyle.THIN, null, null, 1),
                    Layer.BACKGROUND);
        }
        addTooltips(canvas, plot, ChartAxes.drawPlot(plot, canvas, area));
    }

    private void addTooltips(ChartCanvas canvas, XYPlot plot, Rectangle2D dataArea) {
        double width = getBarWidth();
        int groupIndex = 0;
        for (Map.Entry<String, List<Bar>> group : groups.entrySet()) {
            Double ceiling = ceilings.get(group.getKey());
            double left = groupIndex++ - width * group.getValue().size() / 2;
            for (Bar bar : group.getValue()) {
                if (Double.isFinite(bar.value())) {
                    canvas.addTooltip(
                            ChartAxes.getColumnArea(plot, dataArea, left, left + width),
                            Tooltip.joinLabels(title, bar.series(), group.getKey()) + "\n" + yLabel + ": "
                                    + Tooltip.formatEstimate(bar.value(), bar.low(), bar.high())
                                    + (ceiling == null ? "" : "\nCeiling: " + Tooltip.formatNumber(ceiling)));
                }
                left += width;
            }
        }
    }

    /** In units of the x axis, on which groups are 1 apart. */
    private double getBarWidth() {
        return FILL_FRACTION
                / groups.values().stream().mapToInt(List::size).max().orElse(1);
    }

    /** Adjacent groups with equal ceilings share one line, so that the dash pattern is continuous. */
    private void addCeilings(XYPlot plot) {
        List<Double> levels = getGroupNames().stream()
                .map(group -> ceilings.getOrDefault(group, Double.NaN))
                .toList();
        int from = 0;
        for (int to = 1; to <= levels.size(); to++) {
            if (to == levels.size() || !levels.get(to).equals(levels.get(from))) {
                double y = levels.get(from);
                if (!Double.isNaN(y)) {
                    plot.addAnnotation(
                            new XYLineAnnotation(from - 0.5, y, to - 0.5, y, ChartStyle.DASHED, ChartStyle.MUTED));
                }
                from = to;
            }
        }
    }

    /** One dataset series per bar series, with each bar at its x offset within its group. */
    private XYIntervalSeriesCollection createDataset(boolean forErrorBars) {
        XYIntervalSeriesCollection dataset = new XYIntervalSeriesCollection();
        List<String> series = getSeriesNames();
        series.forEach(name -> dataset.addSeries(new XYIntervalSeries(name)));
        double width = getBarWidth();
        int group = 0;
        for (List<Bar> bars : groups.values()) {
            double left = group++ - width * bars.size() / 2;
            for (Bar bar : bars) {
                if (Double.isFinite(forErrorBars ? bar.value() + bar.low() + bar.high() : bar.value())) {
                    dataset.getSeries(series.indexOf(bar.series()))
                            .add(left + width / 2, left + width / 25, left + width, bar.value(), bar.low(), bar.high());
                }
                left += width;
            }
        }
        return dataset;
    }

    private AbstractXYItemRenderer createRenderer(ChartStyle style) {
        XYBarRenderer bars = new XYBarRenderer();
        bars.setBarPainter(new StandardXYBarPainter());
        bars.setShadowVisible(false);
        AbstractXYItemRenderer renderer = drawPoints ? new XYLineAndShapeRenderer(false, true) : bars;
        List<String> series = getSeriesNames();
        for (int i = 0; i < series.size(); i++) {
            renderer.setSeriesPaint(i, style.getColor(series.get(i)));
            renderer.setSeriesShape(i, style.getMarker(series.get(i)));
        }
        return renderer;
    }

    private static XYErrorRenderer createErrorRenderer() {
        XYErrorRenderer renderer = new XYErrorRenderer();
        renderer.setDefaultShapesVisible(false);
        renderer.setDrawXError(false);
        renderer.setErrorPaint(ChartStyle.FOREGROUND);
        renderer.setErrorStroke(ChartStyle.THIN);
        renderer.setCapLength(5);
        return renderer;
    }

    private List<String> getGroupNames() {
        return List.copyOf(groups.keySet());
    }
}
