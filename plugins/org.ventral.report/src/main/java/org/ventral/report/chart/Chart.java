package org.ventral.report.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;
import org.ventral.core.Preloader;

/** A figure that consists of a title, a grid of panels and one legend. */
public final class Chart {
    private static final int MIN_WIDTH = 560;
    private static final int MAX_WIDTH = 960;
    private static final int MARGIN = 12;
    private static final int TITLE_HEIGHT = 36;
    private static final int PANEL_TITLE_HEIGHT = 28;
    private static final String SIMULATED_LABEL = "Simulated data";
    private static final Color WARNING_COLOR = new Color(0xa34400);

    private final String name;
    private final String title;
    private final List<PlotPanel> panels = new ArrayList<>();
    private String caption = "";
    private boolean simulated;
    private boolean sharedScale;

    /** @param name the base name of the figure's files, without an extension */
    public Chart(String name, String title) {
        this.name = name;
        this.title = title;
    }

    /** Loads the font and the chart library in the background, so that a short-running node does not wait for them. */
    public static void preload() {
        Preloader.startTask(
                "charts",
                () -> new Chart("", "0")
                        .add(new BarPanel("", "0").add("", "", 1, 0, 1))
                        .toPng());
    }

    /** Sets the caption that the report shows below the figure. */
    public Chart caption(String text) {
        caption = text;
        return this;
    }

    /** Sets whether the figure is labelled as simulated data. */
    public Chart simulated(boolean isSimulated) {
        simulated = isSimulated;
        return this;
    }

    /** Gives all panels the same value axis range or color scale. */
    public Chart sharedScale() {
        sharedScale = true;
        return this;
    }

    public Chart add(PlotPanel panel) {
        panels.add(panel);
        return this;
    }

    public boolean isEmpty() {
        return panels.isEmpty();
    }

    /** Renders the chart as a PNG with embedded metadata and SVG, which {@link Figure#unpack} reads. */
    public byte[] toPng() {
        ChartStyle style = new ChartStyle(panels.stream()
                .flatMap(panel -> panel.getSeriesNames().stream())
                .distinct()
                .toList());
        double minPanelWidth =
                panels.stream().mapToDouble(PlotPanel::getMinWidth).max().orElse(MIN_WIDTH);
        int rowCount = (int) Math.ceil(Math.max(1, panels.size()) / Math.max(1, Math.floor(MAX_WIDTH / minPanelWidth)));
        int columnCount = Math.max(1, (panels.size() + rowCount - 1) / rowCount);
        double width = Math.max(MIN_WIDTH, columnCount * minPanelWidth);
        double cellWidth = width / columnCount;
        int panelTitleHeight = panels.stream().allMatch(panel -> panel.title.isEmpty()) ? 0 : PANEL_TITLE_HEIGHT;
        double cellHeight = panelTitleHeight
                + panels.stream().mapToDouble(p -> p.getHeight(cellWidth)).max().orElse(0);
        ChartLegend legend = new ChartLegend(collectLegendEntries(style), width);
        double legendTop = TITLE_HEIGHT + rowCount * cellHeight + 4;

        ChartCanvas canvas = new ChartCanvas((int) width + 2 * MARGIN, (int) legendTop + legend.getHeight() + MARGIN);
        drawTitle(canvas, width);
        Range sharedRange = ChartAxes.computeRange(panels.stream().flatMapToDouble(PlotPanel::getValues));
        for (int i = 0; i < panels.size(); i++) {
            PlotPanel panel = panels.get(i);
            int row = i / columnCount;
            double x = MARGIN + i % columnCount * cellWidth;
            double y = TITLE_HEIGHT + row * cellHeight;
            String panelTitle = ChartFont.LABEL.truncateToWidth(panel.title, cellWidth - MARGIN);
            canvas.drawText(
                    panelTitle,
                    ChartFont.LABEL,
                    ChartStyle.FOREGROUND,
                    x + cellWidth / 2,
                    y + 12,
                    TextAnchor.TOP_CENTER);
            Rectangle2D area =
                    new Rectangle2D.Double(x, y + panelTitleHeight, cellWidth, cellHeight - panelTitleHeight);
            panel.draw(canvas, area, style, sharedScale ? sharedRange : ChartAxes.computeRange(panel.getValues()));
        }
        legend.draw(canvas, MARGIN, legendTop);
        canvas.dispose();
        return Figure.pack(
                name, title, caption, canvas.getSvg().getBytes(UTF_8), canvas.getImage(), canvas.getTooltips());
    }

    private List<ChartLegend.Entry> collectLegendEntries(ChartStyle style) {
        Map<String, ChartLegend.Entry> byLabel = new LinkedHashMap<>();
        panels.forEach(
                panel -> panel.getLegendEntries(style).forEach(entry -> byLabel.putIfAbsent(entry.label(), entry)));
        byLabel.remove("");
        return List.copyOf(byLabel.values());
    }

    private void drawTitle(ChartCanvas canvas, double width) {
        double availableWidth = width - (simulated ? ChartFont.LABEL.measureWidth(SIMULATED_LABEL) + MARGIN : 0);
        ChartFont font = ChartFont.TITLE.measureWidth(title) <= availableWidth ? ChartFont.TITLE : ChartFont.LABEL;
        canvas.drawText(
                font.truncateToWidth(title, availableWidth),
                font,
                ChartStyle.FOREGROUND,
                MARGIN,
                24,
                TextAnchor.BASELINE_LEFT);
        if (simulated) {
            canvas.drawText(
                    SIMULATED_LABEL, ChartFont.LABEL, WARNING_COLOR, MARGIN + width, 24, TextAnchor.BASELINE_RIGHT);
        }
    }
}
