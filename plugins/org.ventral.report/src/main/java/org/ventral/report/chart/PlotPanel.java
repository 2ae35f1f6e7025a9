package org.ventral.report.chart;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jfree.data.Range;

/** One plot of a {@link Chart}. */
public abstract sealed class PlotPanel permits LinePanel, BarPanel, HeatMapPanel, RegionGraphPanel, SlicePanel {
    String title = "";

    PlotPanel() {}

    /** The names of the series that need a colour. */
    List<String> getSeriesNames() {
        return List.of();
    }

    /** The panel's entries in the chart legend. */
    List<ChartLegend.Entry> getLegendEntries(ChartStyle style) {
        return List.of();
    }

    /** The values that the value axis or color scale must cover. */
    abstract DoubleStream getValues();

    /** The minimum width at which the panel is legible. */
    abstract double getMinWidth();

    abstract double getHeight(double width);

    abstract void draw(ChartCanvas canvas, Rectangle2D area, ChartStyle style, Range scale);
}
