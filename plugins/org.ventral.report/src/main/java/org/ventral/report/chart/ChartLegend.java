package org.ventral.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.ui.TextAnchor;
import org.jspecify.annotations.Nullable;

/**
 * The legend below a chart's panels. It is laid out before the canvas is created, because it determines the canvas
 * height.
 */
final class ChartLegend {
    private static final int ROW_HEIGHT = 18;
    private static final int SYMBOL_WIDTH = 22;
    private static final int ENTRY_GAP = 18;

    /** A label with its line, its marker or both. */
    record Entry(
            String label,
            Color color,
            @Nullable BasicStroke line,
            @Nullable Shape marker) {}

    private final List<Entry> entries;
    private final List<Point2D> positions = new ArrayList<>();
    private final double maxLabelWidth;
    private int height;

    ChartLegend(List<Entry> entries, double width) {
        this.entries = entries;
        maxLabelWidth = width - SYMBOL_WIDTH - ENTRY_GAP;
        double x = width;
        for (Entry entry : entries) {
            double entryWidth =
                    SYMBOL_WIDTH + ENTRY_GAP + Math.min(maxLabelWidth, ChartFont.SMALL.measureWidth(entry.label()));
            if (x + entryWidth > width) {
                x = 0;
                height += ROW_HEIGHT;
            }
            positions.add(new Point2D.Double(x, height - ROW_HEIGHT / 2.0));
            x += entryWidth;
        }
    }

    int getHeight() {
        return height;
    }

    void draw(ChartCanvas canvas, double left, double top) {
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            double x = left + positions.get(i).getX();
            double y = top + positions.get(i).getY();
            if (entry.line() != null) {
                canvas.draw(new Line2D.Double(x, y, x + SYMBOL_WIDTH, y), entry.color(), entry.line());
            }
            if (entry.marker() != null) {
                AffineTransform translation = AffineTransform.getTranslateInstance(x + SYMBOL_WIDTH / 2.0, y);
                canvas.fill(translation.createTransformedShape(entry.marker()), entry.color());
            }
            String label = ChartFont.SMALL.truncateToWidth(entry.label(), maxLabelWidth);
            canvas.drawText(
                    label, ChartFont.SMALL, ChartStyle.FOREGROUND, x + SYMBOL_WIDTH + 4, y, TextAnchor.CENTER_LEFT);
        }
    }
}
