package org.ventral.report.chart;

import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;

/** A matrix as colored cells, with row 0 at the top. NaN is gray. */
public final class HeatMapPanel extends PlotPanel {
    /** A matrix with more cells is drawn as a bitmap, without cell values. */
    private static final int MAX_SHAPE_COUNT = 1000;

    /** A larger matrix is downsampled by averaging to this many cells per side. */
    private static final int MAX_SIDE_LENGTH = 500;

    private final String valueLabel;
    private final String axisLabel;
    private final List<String> rowLabels;
    private final List<String> columnLabels;
    private final int rowCount;
    private final int columnCount;
    private final double[][] cells;
    private double[] bounds = {};

    private HeatMapPanel(
            String valueLabel, String axisLabel, List<String> rowLabels, List<String> columnLabels, double[][] values) {
        this.valueLabel = valueLabel;
        this.axisLabel = axisLabel;
        this.rowLabels = rowLabels;
        this.columnLabels = columnLabels;
        rowCount = values.length;
        columnCount = rowCount == 0 ? 0 : values[0].length;
        cells = downsampleMatrix(values, columnCount);
    }

    /** A matrix with labelled rows and columns. Cells show their values if the text fits. */
    public static HeatMapPanel ofLabelledMatrix(
            String valueLabel, List<String> rowLabels, List<String> columnLabels, double[][] values) {
        return new HeatMapPanel(valueLabel, "", rowLabels, columnLabels, values);
    }

    /** A square matrix with numbered rows and columns, such as the dissimilarities between stimuli. */
    public static HeatMapPanel ofSquareMatrix(String valueLabel, String axisLabel, double[][] values) {
        return new HeatMapPanel(valueLabel, axisLabel, List.of(), List.of(), values);
    }

    public HeatMapPanel title(String text) {
        title = text;
        return this;
    }

    /** Sets the range of the color scale. The default is the range of the values. */
    public HeatMapPanel range(double low, double high) {
        bounds = new double[] {low, high};
        return this;
    }

    private static double[][] downsampleMatrix(double[][] values, int width) {
        double[][] means = new double[Math.min(values.length, MAX_SIDE_LENGTH)][Math.min(width, MAX_SIDE_LENGTH)];
        int[][] counts = new int[means.length][Math.min(width, MAX_SIDE_LENGTH)];
        for (int i = 0; i < values.length; i++) {
            int row = i * means.length / values.length;
            for (int j = 0; j < width; j++) {
                if (!Double.isNaN(values[i][j])) {
                    int column = j * means[row].length / width;
                    means[row][column] += values[i][j];
                    counts[row][column]++;
                }
            }
        }
        for (int i = 0; i < means.length; i++) {
            for (int j = 0; j < means[i].length; j++) {
                means[i][j] /= counts[i][j];
            }
        }
        return means;
    }

    @Override
    DoubleStream getValues() {
        return bounds.length > 0 ? Arrays.stream(bounds) : Arrays.stream(cells).flatMapToDouble(Arrays::stream);
    }

    @Override
    double getMinWidth() {
        return rowLabels.isEmpty() ? 320 : getMarginWidth() + Math.max(90, Math.min(640, 38 * columnCount));
    }

    @Override
    double getHeight(double width) {
        if (rowLabels.isEmpty()) {
            return width - getMarginWidth() + 52;
        }
        return Math.max(130, Math.min(640, 28 * rowCount))
                + 36
                + CategoryLabelAxis.computeRotatedHeight(columnLabels, width - getMarginWidth());
    }

    @Override
    void draw(ChartCanvas canvas, Rectangle2D area, ChartStyle style, Range scale) {
        NumberAxis y = rowLabels.isEmpty()
                ? createIndexAxis(rowCount)
                : new CategoryLabelAxis("", rowLabels, Double.POSITIVE_INFINITY);
        y.setInverted(true);
        XYPlot plot = ChartAxes.createPlot(
                rowLabels.isEmpty()
                        ? createIndexAxis(columnCount)
                        : new CategoryLabelAxis("", columnLabels, area.getWidth() - getMarginWidth()),
                y);
        plot.setRangeGridlinesVisible(false);
        plot.setInsets(new RectangleInsets(6, 2, 2, ColorScale.WIDTH));
        Rectangle2D dataArea = ChartAxes.drawPlot(plot, canvas, area);
        ColorScale colorScale = new ColorScale(scale);
        if (rowLabels.isEmpty() ? rowCount > 0 : rowCount * columnCount > MAX_SHAPE_COUNT) {
            canvas.drawBitmap(renderBitmap(colorScale), dataArea);
        } else {
            drawCells(canvas, dataArea, colorScale);
        }
        colorScale.draw(canvas, dataArea, valueLabel);
    }

    private BufferedImage renderBitmap(ColorScale colorScale) {
        // Upscales the bitmap, because some SVG viewers interpolate when they enlarge it.
        int zoom = Math.max(1, MAX_SIDE_LENGTH / Math.max(cells.length, cells[0].length));
        return colorScale.renderBitmap(cells, zoom);
    }

    private void drawCells(ChartCanvas canvas, Rectangle2D dataArea, ColorScale colorScale) {
        boolean allIntegers =
                Arrays.stream(cells).flatMapToDouble(Arrays::stream).noneMatch(value -> Math.abs(value % 1) > 0);
        double height = dataArea.getHeight() / cells.length;
        for (int i = 0; i < cells.length; i++) {
            double width = dataArea.getWidth() / cells[i].length;
            for (int j = 0; j < cells[i].length; j++) {
                double value = cells[i][j];
                Rectangle2D cell = new Rectangle2D.Double(
                        dataArea.getX() + j * width + 1, dataArea.getY() + i * height, width - 1, height - 1);
                canvas.fill(cell, colorScale.getColor(value));
                if (Double.isFinite(value)
                        && cells.length == rowLabels.size()
                        && cells[i].length == columnLabels.size()) {
                    canvas.addTooltip(
                            cell,
                            Tooltip.joinLabels(title, rowLabels.get(i), columnLabels.get(j)) + "\n" + valueLabel + ": "
                                    + Tooltip.formatNumber(value));
                }
                String text = String.format(Locale.ROOT, allIntegers ? "%.0f" : "%.2f", value);
                if (Double.isFinite(value) && height > 13 && width > ChartFont.SMALL.measureWidth(text) + 4) {
                    canvas.drawText(
                            text,
                            ChartFont.SMALL,
                            colorScale.getTextColor(value),
                            cell.getCenterX(),
                            cell.getCenterY(),
                            TextAnchor.CENTER);
                }
            }
        }
    }

    private NumberAxis createIndexAxis(int count) {
        return ChartAxes.createNumberAxis(axisLabel, new Range(0.5, Math.max(1, count) + 0.5));
    }

    private double getMarginWidth() {
        return ColorScale.WIDTH + (rowLabels.isEmpty() ? 54 : CategoryLabelAxis.getMaxLabelWidth(rowLabels) + 16);
    }
}
