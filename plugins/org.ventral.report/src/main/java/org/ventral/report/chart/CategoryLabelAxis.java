package org.ventral.report.chart;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;

/**
 * An axis with label {@code i} at coordinate {@code i}. Overlapping labels are rotated, and skipped at a stride if they
 * still overlap.
 */
final class CategoryLabelAxis extends TitledAxis {
    private static final long serialVersionUID = 1L;
    private static final double MAX_LABEL_WIDTH = 150;
    private static final double FALLBACK_FONT_SCALE = 1.08;
    private static final double LABEL_ANGLE = Math.PI / 3;

    private final List<String> labels;
    private final double rotatedHeight;

    /** @param length the length of a horizontal axis; infinity for a vertical one */
    CategoryLabelAxis(String title, List<String> labels, double length) {
        super(title, new Range(-0.5, Math.max(1, labels.size()) - 0.5));
        this.labels = LabelAbbreviator.abbreviateLabels(labels, MAX_LABEL_WIDTH);
        rotatedHeight = computeRotatedHeight(labels, length);
    }

    static double getMaxLabelWidth(List<String> labels) {
        return Math.min(
                MAX_LABEL_WIDTH,
                labels.stream().mapToDouble(ChartFont.SMALL::measureWidth).max().orElse(0));
    }

    /** The additional height of rotated {@code labels}, or zero if they fit unrotated into {@code length}. */
    static double computeRotatedHeight(List<String> labels, double length) {
        double maxLabelWidth = getMaxLabelWidth(labels);
        return (maxLabelWidth + 6) * labels.size() > length ? maxLabelWidth * Math.sin(LABEL_ANGLE) : 0;
    }

    @Override
    public List<NumberTick> refreshTicks(Graphics2D g, AxisState state, Rectangle2D area, RectangleEdge edge) {
        boolean isHorizontal = RectangleEdge.isTopOrBottom(edge);
        double axisLength = Math.max(1, isHorizontal ? area.getWidth() : area.getHeight());
        int stride = isHorizontal && rotatedHeight == 0
                ? 1
                : (int) Math.ceil(labels.size() * (isHorizontal ? 14 : 11) / axisLength);
        TextAnchor anchor = isHorizontal ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT;
        List<NumberTick> ticks = new ArrayList<>();
        for (int i = 0; i < labels.size(); i += stride) {
            ticks.add(new NumberTick(i, rotatedHeight > 0 ? "" : labels.get(i), anchor, anchor, 0));
        }
        return ticks;
    }

    @Override
    @SuppressWarnings("rawtypes")
    protected double findMaximumTickLabelHeight(List ticks, Graphics2D g, Rectangle2D area, boolean vertical) {
        return super.findMaximumTickLabelHeight(ticks, g, area, vertical) + rotatedHeight;
    }

    /** Leaves room for the wider font that a browser without Liberation Sans and Arial substitutes. */
    @Override
    @SuppressWarnings("rawtypes")
    protected double findMaximumTickLabelWidth(List ticks, Graphics2D g, Rectangle2D area, boolean vertical) {
        return FALLBACK_FONT_SCALE * super.findMaximumTickLabelWidth(ticks, g, area, vertical);
    }

    @Override
    protected AxisState drawTickMarksAndLabels(
            Graphics2D g, double cursor, Rectangle2D plotArea, Rectangle2D dataArea, RectangleEdge edge) {
        ((ChartCanvas) g).setTextRightAligned(rotatedHeight > 0 || !RectangleEdge.isTopOrBottom(edge));
        AxisState state = super.drawTickMarksAndLabels(g, cursor, plotArea, dataArea, edge);
        if (rotatedHeight > 0) {
            for (NumberTick tick : refreshTicks(g, state, dataArea, edge)) {
                String label = labels.get((int) tick.getValue());
                double x = valueToJava2D(tick.getValue(), dataArea, edge);
                ((ChartCanvas) g)
                        .drawRotatedText(label, ChartFont.SMALL, x, cursor + 7, -LABEL_ANGLE, TextAnchor.CENTER_RIGHT);
            }
        }
        ((ChartCanvas) g).setTextRightAligned(false);
        return state;
    }
}
