package org.ventral.report.chart;

import java.awt.geom.Rectangle2D;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.Range;

/** Creates JFreeChart axes and plots in Ventral's style, independent of the locale and of JFreeChart's global theme. */
final class ChartAxes {
    private static final int MAX_TICK_COUNT = 7;

    private ChartAxes() {}

    /** The range of the finite {@code values}, widened if its length would be zero. */
    static Range computeRange(DoubleStream values) {
        DoubleSummaryStatistics statistics = values.filter(Double::isFinite).summaryStatistics();
        if (statistics.getCount() == 0) {
            return new Range(0, 1);
        }
        double magnitude = Math.max(Math.abs(statistics.getMin()), Math.abs(statistics.getMax()));
        if (statistics.getMax() - statistics.getMin() > 1e-9 * magnitude) {
            return new Range(statistics.getMin(), statistics.getMax());
        }
        double margin = magnitude == 0 ? 1 : magnitude / 10;
        return new Range(statistics.getMin() - margin, statistics.getMax() + margin);
    }

    /** Creates an axis whose tick unit is 1, 2 or 5 times a power of ten. */
    static NumberAxis createNumberAxis(String label, Range range) {
        double minStep = range.getLength() / MAX_TICK_COUNT;
        double power = Math.pow(10, Math.floor(Math.log10(minStep)));
        double step = power * (minStep > 5 * power ? 10 : minStep > 2 * power ? 5 : 2);
        int decimals = (int) Math.max(0, Math.ceil(-Math.log10(step) - 1e-9));
        String fixedPointPattern = decimals == 0 ? "#,##0" : "0." + "0".repeat(decimals);
        DecimalFormat format = new DecimalFormat(
                decimals > 5 || step > 1e7 ? "0.0##E0" : fixedPointPattern,
                DecimalFormatSymbols.getInstance(Locale.ROOT));
        NumberAxis axis = new TitledAxis(label, range);
        axis.setTickUnit(new NumberTickUnit(step, format));
        return axis;
    }

    static XYPlot createPlot(NumberAxis x, NumberAxis y) {
        XYPlot plot = new XYPlot(null, x, y, null);
        plot.setBackgroundPaint(null);
        plot.setOutlineVisible(false);
        plot.setInsets(new RectangleInsets(6, 6, 2, 16));
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinePaint(ChartStyle.GRID);
        plot.setRangeGridlineStroke(ChartStyle.THIN);
        plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
        plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        return plot;
    }

    /** The part of {@code dataArea} from {@code fromX} to {@code toX} on the x axis of {@code plot}, at full height. */
    static Rectangle2D getColumnArea(XYPlot plot, Rectangle2D dataArea, double fromX, double toX) {
        double left = plot.getDomainAxis().valueToJava2D(fromX, dataArea, plot.getDomainAxisEdge());
        double right = plot.getDomainAxis().valueToJava2D(toX, dataArea, plot.getDomainAxisEdge());
        return new Rectangle2D.Double(left, dataArea.getY(), right - left, dataArea.getHeight());
    }

    /** Draws {@code plot} into {@code area}, and returns its data area. */
    static Rectangle2D drawPlot(XYPlot plot, ChartCanvas canvas, Rectangle2D area) {
        PlotRenderingInfo renderingInfo = new ChartRenderingInfo(null).getPlotInfo();
        plot.draw(canvas, (Rectangle2D) area.clone(), null, null, renderingInfo);
        return renderingInfo.getDataArea();
    }
}
