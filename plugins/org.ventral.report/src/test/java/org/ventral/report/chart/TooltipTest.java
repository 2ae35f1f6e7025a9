package org.ventral.report.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class TooltipTest {
    private static Figure renderPanel(PlotPanel panel) {
        return Figure.unpack(new Chart("name", "Title").add(panel).toPng());
    }

    @Test
    void barTooltipsHaveValuesAndCoverTheirBars() throws IOException {
        Figure figure = renderPanel(new BarPanel("Layer", "r")
                .title("V4")
                .add("conv1", "a", 0.41234, 0.39, 0.45)
                .add("conv1", "b", 0.4)
                .add("fc", "a", Double.NaN)
                .ceiling("conv1", 0.8));

        List<Tooltip> tooltips = figure.readTooltips();

        assertThat(tooltips)
                .map(Tooltip::text)
                .containsExactly(
                        "V4, a, conv1\nr: 0.412 [0.39, 0.45]\nCeiling: 0.8", "V4, b, conv1\nr: 0.4\nCeiling: 0.8");
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(figure.png()));
        ChartStyle style = new ChartStyle(List.of("a", "b"));
        assertThat(tooltips)
                .map(tooltip -> image.getRGB((int) ((tooltip.x() + tooltip.width() / 2) * image.getWidth()), (int)
                        ((tooltip.y() + tooltip.height() * 0.9) * image.getHeight())))
                .containsExactly(
                        style.getColor("a").getRGB(), style.getColor("b").getRGB());
    }

    @Test
    void longLineHasBoundedTooltipCountWithBothEnds() {
        double[] steps = IntStream.rangeClosed(1, 900).mapToDouble(i -> 10 * i).toArray();
        double[] returns =
                IntStream.rangeClosed(1, 900).mapToDouble(i -> i / 100.0).toArray();

        Figure figure = renderPanel(new LinePanel("Step", "Return").line("", steps, returns));

        assertThat(figure.readTooltips())
                .map(Tooltip::text)
                .hasSize(100)
                .startsWith("Step: 10\nReturn: 0.01")
                .endsWith("Step: 9000\nReturn: 9");
    }

    @Test
    void heatMapTooltipsNameRowAndColumn() {
        Figure figure = renderPanel(HeatMapPanel.ofLabelledMatrix(
                "r", List.of("conv1"), List.of("V1", "IT"), new double[][] {{Double.NaN, 0.25}}));

        assertThat(figure.readTooltips()).map(Tooltip::text).containsExactly("conv1, IT\nr: 0.25");
    }

    @Test
    void graphTooltipsListEdges() {
        Figure figure = renderPanel(new RegionGraphPanel(List.of("V1", "V2")).edge(0, 1, 0.3, false));

        assertThat(figure.readTooltips())
                .map(Tooltip::text)
                .containsExactly("V1\nEdge to V2: 0.3 (not selected)", "V2\nEdge to V1: 0.3 (not selected)");
    }
}
