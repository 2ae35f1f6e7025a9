package org.ventral.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;

/** A graph of regions in a circular layout, clockwise from the top. An edge's width encodes its weight. */
public final class RegionGraphPanel extends PlotPanel {
    private static final Color SELECTED_COLOR = new Color(0x0072b2);
    private static final Color UNSELECTED_COLOR = new Color(0xaaaaaa);
    private static final Color DEFAULT_NODE_COLOR = new Color(0xf2f2f2);

    /** Unselected edges with a lower weight are not drawn. */
    private static final double MIN_EDGE_WEIGHT = 0.05;

    private static final int MAX_LABELLED_EDGE_COUNT = 14;
    private static final int MAX_LABEL_WIDTH = 90;

    private record Edge(int from, int to, double weight, boolean selected) {}

    private final List<String> regions;
    private final List<Edge> edges = new ArrayList<>();
    private String valueLabel = "";
    private double[] values = {};

    public RegionGraphPanel(List<String> regions) {
        this.regions = regions;
    }

    public RegionGraphPanel title(String text) {
        title = text;
        return this;
    }

    /** An undirected edge between two regions, by index, with a weight from 0 to 1. */
    public RegionGraphPanel edge(int from, int to, double weight, boolean selected) {
        if (selected || weight >= MIN_EDGE_WEIGHT) {
            edges.add(new Edge(from, to, weight, selected));
        }
        return this;
    }

    /** Colors each region by a value, such as its response to one image. */
    public RegionGraphPanel values(String label, double[] perRegion) {
        valueLabel = label;
        values = perRegion;
        return this;
    }

    @Override
    DoubleStream getValues() {
        return Arrays.stream(values);
    }

    @Override
    List<ChartLegend.Entry> getLegendEntries(ChartStyle style) {
        return edges.stream()
                .map(edge -> edge.selected()
                        ? new ChartLegend.Entry("selected edge", SELECTED_COLOR, ChartStyle.createSolidStroke(3), null)
                        : new ChartLegend.Entry(
                                "edge not selected", UNSELECTED_COLOR, ChartStyle.createDashedStroke(2, 5, 3), null))
                .toList();
    }

    @Override
    double getMinWidth() {
        return Math.max(380, 22 * regions.size()) + (values.length > 0 ? ColorScale.WIDTH : 0);
    }

    @Override
    double getHeight(double width) {
        return Math.max(350, 20 * regions.size());
    }

    @Override
    void draw(ChartCanvas canvas, Rectangle2D area, ChartStyle style, Range scale) {
        Rectangle2D dataArea = new Rectangle2D.Double(
                area.getX(),
                area.getY() + 10,
                area.getWidth() - (values.length > 0 ? ColorScale.WIDTH : 0),
                area.getHeight() - 20);
        edges.sort(Comparator.comparing(Edge::selected));
        for (Edge edge : edges) {
            float width = (float) (0.6 + 4 * edge.weight());
            BasicStroke stroke =
                    edge.selected() ? ChartStyle.createSolidStroke(width) : ChartStyle.createDashedStroke(width, 5, 3);
            Shape line =
                    new Line2D.Double(getNodePosition(edge.from(), dataArea), getNodePosition(edge.to(), dataArea));
            canvas.draw(line, edge.selected() ? SELECTED_COLOR : UNSELECTED_COLOR, stroke);
        }
        List<Edge> selected = edges.stream().filter(Edge::selected).toList();
        if (selected.size() <= MAX_LABELLED_EDGE_COUNT) {
            selected.forEach(edge -> drawWeight(canvas, edge, dataArea));
        }
        ColorScale colorScale = new ColorScale(scale);
        for (int i = 0; i < regions.size(); i++) {
            Point2D position = getNodePosition(i, dataArea);
            String name = ChartFont.LABEL.truncateToWidth(regions.get(i), MAX_LABEL_WIDTH);
            Shape node = createRoundedRectangle(position, Math.max(40, ChartFont.LABEL.measureWidth(name) + 16), 40);
            canvas.fill(node, values.length > 0 ? colorScale.getColor(values[i]) : DEFAULT_NODE_COLOR);
            canvas.draw(node, ChartStyle.FOREGROUND, ChartStyle.THIN);
            canvas.addTooltip(node.getBounds2D(), describeRegion(i));
            Color textColor = values.length > 0 ? colorScale.getTextColor(values[i]) : ChartStyle.FOREGROUND;
            canvas.drawText(name, ChartFont.LABEL, textColor, position.getX(), position.getY(), TextAnchor.CENTER);
        }
        if (values.length > 0) {
            colorScale.draw(canvas, dataArea, valueLabel);
        }
    }

    /** The region's name and value, and the weights of its drawn edges. */
    private String describeRegion(int region) {
        StringBuilder text = new StringBuilder(regions.get(region));
        if (values.length > 0 && Double.isFinite(values[region])) {
            text.append('\n').append(valueLabel).append(": ").append(Tooltip.formatNumber(values[region]));
        }
        for (Edge edge : edges) {
            if (edge.from() == region || edge.to() == region) {
                text.append("\nEdge to ")
                        .append(regions.get(edge.from() + edge.to() - region))
                        .append(": ")
                        .append(Tooltip.formatNumber(edge.weight()))
                        .append(edge.selected() ? "" : " (not selected)");
            }
        }
        return text.toString();
    }

    private void drawWeight(ChartCanvas canvas, Edge edge, Rectangle2D dataArea) {
        // Offset from the midpoint, where all diameters intersect.
        Point2D from = getNodePosition(edge.from(), dataArea);
        Point2D to = getNodePosition(edge.to(), dataArea);
        Point2D position =
                new Point2D.Double(0.57 * from.getX() + 0.43 * to.getX(), 0.57 * from.getY() + 0.43 * to.getY());
        canvas.fill(createRoundedRectangle(position, 30, 15), Color.WHITE);
        String weight = String.format(Locale.ROOT, "%.2f", edge.weight());
        canvas.drawText(
                weight, ChartFont.SMALL, ChartStyle.FOREGROUND, position.getX(), position.getY(), TextAnchor.CENTER);
    }

    private Point2D getNodePosition(int region, Rectangle2D dataArea) {
        double radius = Math.min(dataArea.getWidth() - MAX_LABEL_WIDTH, dataArea.getHeight() - 44) / 2;
        double angle = 2 * Math.PI * region / regions.size();
        return new Point2D.Double(
                dataArea.getCenterX() + radius * Math.sin(angle), dataArea.getCenterY() - radius * Math.cos(angle));
    }

    private static Shape createRoundedRectangle(Point2D center, double width, double height) {
        return new RoundRectangle2D.Double(
                center.getX() - width / 2, center.getY() - height / 2, width, height, height, height);
    }
}
