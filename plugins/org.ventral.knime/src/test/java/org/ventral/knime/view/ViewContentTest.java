package org.ventral.knime.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.Provenance;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Picture;
import org.ventral.report.chart.BarPanel;
import org.ventral.report.chart.Chart;

class ViewContentTest {
    private static final String MARKUP = "\"><script>alert(1)</script>";
    private static final String ESCAPED_MARKUP = "&quot;&gt;&lt;script&gt;alert(1)&lt;/script&gt;";
    private static final String POLICY = "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\"";

    @TempDir
    Path directory;

    private static Picture createChart(String title, String layer) {
        return Picture.ofEncoded(new Chart("scores", title)
                .caption(title)
                .add(new BarPanel("Layer", "r").add(layer, "", 0.25))
                .toPng());
    }

    private static List<String> decodeSvgImages(String html) {
        return Pattern.compile("data:image/svg\\+xml;base64,([^\"]*)")
                .matcher(html)
                .results()
                .map(match -> new String(Base64.getDecoder().decode(match.group(1)), UTF_8))
                .toList();
    }

    @Test
    void showsFiguresInOrderWithTooltipsAfterSavingAndLoading() throws IOException {
        Picture first = createChart("First", "conv1");
        ViewContent content = new ViewContent();
        content.addFigure(createChart("Second", "fc"));
        content.setLeadingFigure(() -> first);

        content.save(directory);
        String html = ViewContent.load(directory).renderHtml();

        assertThat(html).isEqualTo(content.renderHtml()).contains(POLICY, ">conv1\nr: 0.25<", ">fc\nr: 0.25<");
        assertThat(decodeSvgImages(html))
                .satisfiesExactly(
                        svg -> assertThat(svg).contains(">First<"),
                        svg -> assertThat(svg).contains(">Second<"));
    }

    @Test
    void figureTextIsEscaped() {
        assertThat(ViewPages.renderFigures(List.of(createChart(MARKUP, MARKUP))))
                .contains("alt=\"" + ESCAPED_MARKUP, "<figcaption>" + ESCAPED_MARKUP, ESCAPED_MARKUP + "\nr: 0.25")
                .doesNotContain("<script");
    }

    @Test
    void savedPageIsSandboxed() throws IOException {
        Files.writeString(directory.resolve("view.html"), MARKUP);

        assertThat(ViewContent.load(directory).renderHtml())
                .contains(POLICY, " sandbox srcdoc=\"", ESCAPED_MARKUP)
                .doesNotContain("<script");
    }

    @Test
    void nodeWithoutSavedViewSaysHowToCreateOne() throws IOException {
        assertThat(ViewContent.load(directory).renderHtml()).contains("Reset and execute");
    }

    @Test
    void portPageShowsFactsLayersPreviewAndProvenanceAsText() {
        Picture preview = createChart("Preview", "");
        var step = new Provenance.Step(MARKUP, "0.1.0", Map.of("seed", MARKUP), Map.of(), MARKUP, List.of());
        var artifact = new Artifact(
                new ArtifactSpec(Map.of("dense_units", MARKUP), List.of("conv1", MARKUP)),
                null,
                preview,
                new Provenance(List.of(step)));

        assertThat(ViewPages.renderArtifact(artifact, "Filters"))
                .contains(
                        POLICY,
                        "<th>dense units</th><td>" + ESCAPED_MARKUP,
                        "<li>conv1</li>\n<li>" + ESCAPED_MARKUP,
                        Base64.getEncoder().encodeToString(preview.toPng()),
                        "<b>" + ESCAPED_MARKUP + "</b> (Ventral 0.1.0) " + ESCAPED_MARKUP,
                        "<th>seed</th><td>" + ESCAPED_MARKUP)
                .doesNotContain("<script");
    }
}
