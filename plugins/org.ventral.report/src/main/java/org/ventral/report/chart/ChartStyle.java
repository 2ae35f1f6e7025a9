package org.ventral.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.jfree.chart.util.ShapeUtils;

/**
 * The color, marker and stroke of each series, shared by all panels of a chart. The palettes are designed for color
 * vision deficiency.
 *
 * @param series the series names, in legend order
 */
record ChartStyle(List<String> series) {
    static final Color FOREGROUND = new Color(0x222222);
    static final Color MUTED = new Color(0x666666);
    static final Color GRID = new Color(0xe6e6e6);
    static final BasicStroke THIN = createSolidStroke(1);
    static final BasicStroke DASHED = createDashedStroke(1.3f, 5, 3);

    /** The Okabe-Ito palette without black, and without yellow, which has low contrast on white. */
    private static final int[] SMALL_PALETTE = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00};

    /** Paul Tol's muted palette, and a grey. */
    private static final int[] LARGE_PALETTE = {
        0x332288, 0x88ccee, 0x44aa99, 0x117733, 0x999933, 0xddcc77, 0xcc6677, 0x882255, 0xaa4499, 0x999999
    };

    private static final List<Shape> MARKERS = List.of(
            new Ellipse2D.Double(-3.5, -3.5, 7, 7),
            new Rectangle2D.Double(-3.2, -3.2, 6.4, 6.4),
            ShapeUtils.createUpTriangle(4),
            ShapeUtils.createDiamond(4.4f),
            ShapeUtils.createDownTriangle(4),
            ShapeUtils.createRegularCross(4, 1.2f),
            ShapeUtils.createDiagonalCross(3, 0.9f));
    private static final List<BasicStroke> LINE_STROKES =
            List.of(createSolidStroke(1.7f), createDashedStroke(1.7f, 6, 2), createDashedStroke(1.7f, 2, 2));

    static BasicStroke createSolidStroke(float width) {
        return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND);
    }

    static BasicStroke createDashedStroke(float width, float dashLength, float gapLength) {
        return new BasicStroke(
                width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {dashLength, gapLength}, 0);
    }

    Color getColor(String name) {
        int[] palette = series.size() <= SMALL_PALETTE.length ? SMALL_PALETTE : LARGE_PALETTE;
        return new Color(palette[series.indexOf(name) % palette.length]);
    }

    /** The series color at 20% opacity. */
    Color getBandColor(String name) {
        return new Color(getColor(name).getRGB() & 0x33ffffff, true);
    }

    Shape getMarker(String name) {
        return MARKERS.get(series.indexOf(name) % MARKERS.size());
    }

    /** The first three series are solid, because their colors suffice to distinguish them. */
    BasicStroke getStroke(String name) {
        return LINE_STROKES.get(series.indexOf(name) / 3 % LINE_STROKES.size());
    }
}
