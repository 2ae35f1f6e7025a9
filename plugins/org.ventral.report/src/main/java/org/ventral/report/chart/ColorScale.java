package org.ventral.report.chart;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.Range;

/**
 * Maps values to the viridis color map. Its lightness is monotonic, so it is legible in grayscale and with color vision
 * deficiency.
 */
record ColorScale(Range range) {
    /** The width of the color bar and its axis. */
    static final int WIDTH = 84;

    private static final int[] VIRIDIS = {
        0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725
    };
    private static final Color MISSING_COLOR = new Color(0xf0f0f0);
    private static final int STEP_COUNT = 256;

    Color getColor(double value) {
        if (Double.isNaN(value)) {
            return MISSING_COLOR;
        }
        double position = normalizeValue(value) * (VIRIDIS.length - 1);
        int lowerIndex = Math.min((int) position, VIRIDIS.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = VIRIDIS[lowerIndex] >> shift & 0xff;
            int to = VIRIDIS[lowerIndex + 1] >> shift & 0xff;
            rgb |= (int) Math.round(from + (position - lowerIndex) * (to - from)) << shift;
        }
        return new Color(rgb);
    }

    /** The text color that contrasts with {@link #getColor} of {@code value}. */
    Color getTextColor(double value) {
        return normalizeValue(value) < 0.5 ? Color.WHITE : Color.BLACK;
    }

    /** Renders each of {@code cells}, which has row 0 at the top, as {@code zoom} x {@code zoom} pixels. */
    BufferedImage renderBitmap(double[][] cells, int zoom) {
        BufferedImage bitmap =
                new BufferedImage(cells[0].length * zoom, cells.length * zoom, BufferedImage.TYPE_INT_RGB);
        int[] line = new int[bitmap.getWidth()];
        for (int i = 0; i < cells.length; i++) {
            for (int j = 0; j < cells[i].length; j++) {
                Arrays.fill(
                        line, j * zoom, (j + 1) * zoom, getColor(cells[i][j]).getRGB());
            }
            for (int y = i * zoom; y < (i + 1) * zoom; y++) {
                bitmap.getRaster().setDataElements(0, y, line.length, 1, line);
            }
        }
        return bitmap;
    }

    /** Draws the color bar to the right of {@code dataArea}. */
    void draw(ChartCanvas canvas, Rectangle2D dataArea, String label) {
        BufferedImage gradient = new BufferedImage(1, STEP_COUNT, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < STEP_COUNT; i++) {
            double value = range.getUpperBound() - range.getLength() * i / (STEP_COUNT - 1);
            gradient.setRGB(0, i, getColor(value).getRGB());
        }
        Rectangle2D bar = new Rectangle2D.Double(dataArea.getMaxX() + 10, dataArea.getY(), 12, dataArea.getHeight());
        canvas.drawBitmap(gradient, bar);
        ChartAxes.createNumberAxis(label, range).draw(canvas, bar.getMaxX(), bar, bar, RectangleEdge.RIGHT, null);
    }

    private double normalizeValue(double value) {
        return (range.constrain(value) - range.getLowerBound()) / range.getLength();
    }
}
