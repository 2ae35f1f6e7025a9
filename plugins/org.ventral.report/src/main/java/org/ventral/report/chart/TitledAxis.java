package org.ventral.report.chart;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;

/**
 * An axis in Ventral's style. It rotates its title itself, because JFreeChart's text rotation initializes the JDK font
 * manager.
 */
class TitledAxis extends NumberAxis {
    private static final long serialVersionUID = 1L;

    TitledAxis(String title, Range range) {
        super(title);
        setRange(range);
        setLabelFont(ChartFont.LABEL);
        setLabelPaint(ChartStyle.FOREGROUND);
        setTickLabelFont(ChartFont.SMALL);
        setTickLabelPaint(ChartStyle.FOREGROUND);
        setTickLabelInsets(new RectangleInsets(4, 5, 2, 5));
        setAxisLinePaint(ChartStyle.MUTED);
        setAxisLineStroke(ChartStyle.THIN);
        setTickMarkPaint(ChartStyle.MUTED);
        setTickMarkStroke(ChartStyle.THIN);
        setTickMarkOutsideLength(3);
    }

    @Override
    protected AxisState drawLabel(
            String title,
            Graphics2D g,
            Rectangle2D plotArea,
            Rectangle2D dataArea,
            RectangleEdge edge,
            AxisState state) {
        if (RectangleEdge.isTopOrBottom(edge)) {
            return super.drawLabel(
                    ChartFont.LABEL.truncateToWidth(title, dataArea.getWidth()), g, plotArea, dataArea, edge, state);
        }
        double x = state.getCursor() + (edge.equals(RectangleEdge.LEFT) ? -12 : 10);
        String truncatedTitle = ChartFont.LABEL.truncateToWidth(title, dataArea.getHeight() + 30);
        ((ChartCanvas) g)
                .drawRotatedText(
                        truncatedTitle, ChartFont.LABEL, x, dataArea.getCenterY(), -Math.PI / 2, TextAnchor.CENTER);
        return state;
    }
}
