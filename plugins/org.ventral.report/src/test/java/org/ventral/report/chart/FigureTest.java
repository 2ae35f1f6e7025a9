package org.ventral.report.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.core.image.ImageCodec;

class FigureTest {
    private static final BufferedImage PIXEL = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    private static final String EMPTY_SVG = new SvgBuilder(1, 1).toString();

    private static byte[] packSvg(String svg) {
        return Figure.pack("scores", "Scores µ", "A caption.", svg.getBytes(UTF_8), PIXEL);
    }

    @Test
    void format1FigureIsReadable() throws IOException {
        Figure figure =
                Figure.unpack(getClass().getResourceAsStream("figure-1.png").readAllBytes());

        assertThat(List.of(figure.name(), figure.title(), figure.caption()))
                .containsExactly("scores", "Scores µ", "A caption.");
        assertThat(figure.format()).isEqualTo(Figure.Format.SVG);
    }

    @Test
    void newerFormatIsRejected() {
        byte[] png = ImageCodec.encodeFigurePng(PIXEL, Map.of("vnHD", "2\0a\0b\0c".getBytes(UTF_8)));

        assertThatThrownBy(() -> Figure.unpack(png)).hasMessageContaining("newer Ventral");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script>alert(1)</script>",
                "<path d=\"M0 0\" onload=\"alert(1)\"/>",
                "<text><a href=\"javascript:alert(1)\">x</a></text>",
                "<image xlink:href=\"other.png\"/>",
                "<path fill=\"url(other.svg#a)\"/>"
            })
    void svgOutsideAllowlistFallsBackToPng(String element) {
        byte[] png = packSvg(EMPTY_SVG.replace("</svg>", element + "\n</svg>"));

        Figure figure = Figure.unpack(png);

        assertThat(figure.format()).isEqualTo(Figure.Format.PNG);
        assertThat(figure.content()).isEqualTo(png);
    }

    @Property(seed = "1", tries = 500)
    void corruptFileYieldsFigureOrInputException(
            @ForAll @IntRange(max = 400) int index,
            @ForAll byte value,
            @ForAll @IntRange(max = 400) int truncatedLength) {
        byte[] png = packSvg(EMPTY_SVG);
        png[index % png.length] = value;

        try {
            assertThat(Figure.unpack(Arrays.copyOf(png, png.length - truncatedLength % png.length))
                            .format())
                    .isNotEqualTo(Figure.Format.GIF);
        } catch (InputException e) {
            assertThat(e).hasMessageContaining("damaged");
        }
    }

    @Test
    void animationPreservesFramesAndColors() throws IOException {
        List<RgbImage> frames =
                List.of(new RgbImage(1, 1, new byte[] {90, 60, 31}), new RgbImage(1, 1, new byte[] {7, 99, 120}));

        Figure figure = Figure.unpack(GifAnimation.encodePng("play", "Play", "", frames, 114));

        ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
        reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(figure.content())));
        assertThat(reader.getNumImages(true)).isEqualTo(2);
        assertThat(reader.read(1).getRGB(0, 0)).isEqualTo(0xff076378);
        assertThat(ImageIO.read(new ByteArrayInputStream(figure.png())).getRGB(0, 0))
                .isEqualTo(0xff5a3c1f);
    }
}
