package org.ventral.report.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartTest {
    private static final String SPECIAL_CHARACTERS = "a <b> & \"c\" \u0000 \ud800 猫 " + "long".repeat(60);

    private static Chart createChartWithAllPanelTypes(double value) {
        List<String> names = List.of("V1", SPECIAL_CHARACTERS);
        double[] values = {0.25, value};
        double[][] matrix = {values, values};
        return new Chart("all", SPECIAL_CHARACTERS)
                .add(new LinePanel("x", "y")
                        .band(SPECIAL_CHARACTERS, values, values, values, values)
                        .reference("r", value))
                .add(new BarPanel("x", SPECIAL_CHARACTERS)
                        .add(SPECIAL_CHARACTERS, "s", value, 0, value)
                        .add("V1", "s", 0.3)
                        .ceiling("V1", value))
                .add(new BarPanel("", "").asPoints().add("V1", "s", value))
                .add(HeatMapPanel.ofLabelledMatrix("r", names, names, matrix))
                .add(HeatMapPanel.ofSquareMatrix("r", "stimulus", matrix))
                .add(new RegionGraphPanel(names).edge(0, 1, 0.5, true).values("response", values));
    }

    private static String renderSvg(Chart chart) {
        return new String(Figure.unpack(chart.toPng()).content(), UTF_8);
    }

    /** Run by {@link #renderingDoesNotInitializeFontManager}. */
    public static void main(String[] arguments) {
        System.out.println("drew " + createChartWithAllPanelTypes(0.5).toPng().length);
    }

    @Test
    void renderingDoesNotInitializeFontManager() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder processBuilder = new ProcessBuilder(
                java,
                "-verbose:class",
                "-XX:TieredStopAtLevel=1",
                "-Djava.awt.headless=true",
                ChartTest.class.getName());
        processBuilder.environment().put("CLASSPATH", System.getProperty("java.class.path"));

        String log = new String(
                processBuilder
                        .redirectErrorStream(true)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);

        assertThat(log.lines().filter(line -> line.contains("sun.font.SunFontManager") || line.contains("drew ")))
                .singleElement()
                .asString()
                .contains("drew ");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.25, -3e12, Double.NaN, Double.POSITIVE_INFINITY})
    void svgIsWellFormedForExtremeValuesAndText(double value) throws Exception {
        Figure figure = Figure.unpack(createChartWithAllPanelTypes(value).toPng());

        assertThat(figure.format()).isEqualTo(Figure.Format.SVG);
        assertThat(DocumentBuilderFactory.newDefaultInstance()
                        .newDocumentBuilder()
                        .parse(new ByteArrayInputStream(figure.content()))
                        .getDocumentElement()
                        .getTextContent())
                .contains("a <b> &");
    }

    @Test
    void barHeightIsProportionalToValue() throws IOException {
        byte[] png = new Chart("bars", "Bars")
                .add(new BarPanel("", "").add("a", "a", 0.2).add("b", "b", 0.6))
                .toPng();

        BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));

        int[] pixels = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        ChartStyle style = new ChartStyle(List.of("a", "b"));
        double low = Arrays.stream(pixels)
                .filter(rgb -> rgb == style.getColor("a").getRGB())
                .count();
        double high = Arrays.stream(pixels)
                .filter(rgb -> rgb == style.getColor("b").getRGB())
                .count();
        assertThat(high / low).isBetween(2.9, 3.1);
    }

    @Test
    void decimationPreservesSpike() {
        double[] x = IntStream.range(0, 50_000).asDoubleStream().toArray();
        double[] y = new double[x.length];
        y[12_345] = 7;

        LinePanel lines = new LinePanel("x", "y").line("", x, y);

        assertThat(lines.getValues().max()).hasValue(7);
        assertThat(renderSvg(new Chart("line", "Line").add(lines))).hasSizeLessThan(80_000);
    }

    @Test
    void outputIsLocaleIndependent() {
        Chart chart = new Chart("line", "Line")
                .simulated(true)
                .add(new LinePanel("x", "y").line("", new double[] {0, 9000}, new double[] {0, 1}));
        Locale originalLocale = Locale.getDefault();
        try {
            Locale.setDefault(Locale.GERMANY);
            assertThat(renderSvg(chart)).contains(">0.4<", ">4,000<", ">Simulated data<");
        } finally {
            Locale.setDefault(originalLocale);
        }
    }

    @Test
    void rowLabelsAreAnchoredAtTheirEnd() {
        Chart chart = new Chart("name", "Title")
                .add(HeatMapPanel.ofLabelledMatrix("r", List.of("layer3.1"), List.of("V4"), new double[][] {{1}}));

        assertThat(new String(Figure.unpack(chart.toPng()).content(), UTF_8).lines())
                .filteredOn(line -> line.contains("text-anchor=\"end\""))
                .singleElement()
                .asString()
                .endsWith(">layer3.1</text>");
    }
}
