package org.ventral.report.chart;

import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;

/** Equally sized slices of a volume in a grid, with one color bar. NaN is gray. */
public final class SlicePanel extends PlotPanel {
    private static final int MAX_COLUMN_COUNT = 4;
    private static final int GAP = 6;
    private static final int LABEL_HEIGHT = 18;
    private static final double MAX_SLICE_HEIGHT = 320;

    /** The minimum width of a slice's bitmap, because some SVG viewers interpolate when they enlarge it. */
    private static final int BITMAP_WIDTH = 400;

    /** {@code values} is indexed by row from the top, then by column. */
    public record Slice(String label, double[][] values) {}

    private final String valueLabel;
    private final List<Slice> slices;
    private final double aspectRatio;
    private final int columnCount;

    /** {@code aspectRatio} is a slice's physical height over its width. */
    public SlicePanel(String valueLabel, List<Slice> slices, double aspectRatio) {
        this.valueLabel = valueLabel;
        this.slices = slices;
        this.aspectRatio = aspectRatio;
        columnCount = Math.min(MAX_COLUMN_COUNT, slices.size());
    }

    @Override
    DoubleStream getValues() {
        return slices.stream().flatMap(slice -> Arrays.stream(slice.values)).flatMapToDouble(Arrays::stream);
    }

    @Override
    double getMinWidth() {
        return ColorScale.WIDTH + 200 * columnCount;
    }

    @Override
    double getHeight(double width) {
        int rowCount = (slices.size() + columnCount - 1) / columnCount;
        return Math.max(140, rowCount * (computeSliceWidth(width) * aspectRatio + LABEL_HEIGHT + GAP));
    }

    @Override
    void draw(ChartCanvas canvas, Rectangle2D area, ChartStyle style, Range scale) {
        ColorScale colorScale = new ColorScale(scale);
        double width = computeSliceWidth(area.getWidth());
        double height = width * aspectRatio;
        for (int i = 0; i < slices.size(); i++) {
            int row = i / columnCount;
            double x = area.getX() + i % columnCount * (width + GAP);
            double y = area.getY() + row * (height + LABEL_HEIGHT + GAP);
            canvas.drawText(
                    slices.get(i).label,
                    ChartFont.SMALL,
                    ChartStyle.MUTED,
                    x + width / 2,
                    y + 2,
                    TextAnchor.TOP_CENTER);
            canvas.drawBitmap(
                    renderBitmap(slices.get(i).values, colorScale),
                    new Rectangle2D.Double(x, y + LABEL_HEIGHT, width, height));
        }
        Rectangle2D dataArea = new Rectangle2D.Double(
                area.getX(),
                area.getY() + LABEL_HEIGHT,
                columnCount * (width + GAP) - GAP,
                area.getHeight() - LABEL_HEIGHT - GAP);
        colorScale.draw(canvas, dataArea, valueLabel);
    }

    private double computeSliceWidth(double panelWidth) {
        return Math.min(MAX_SLICE_HEIGHT / aspectRatio, (panelWidth - ColorScale.WIDTH) / columnCount - GAP);
    }

    private static BufferedImage renderBitmap(double[][] values, ColorScale colorScale) {
        int zoom = Math.max(1, BITMAP_WIDTH / Math.max(values.length, values[0].length));
        return colorScale.renderBitmap(values, zoom);
    }
}
