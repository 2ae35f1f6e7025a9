package org.ventral.core.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.awt.image.RenderedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.Fuzzing;
import org.ventral.core.RgbImage;
import org.ventral.core.TestData;

class ImageCodecTest {
    private static byte[] encodeWithJdk(RenderedImage image, String format, boolean interlaced) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        ImageWriteParam parameters = writer.getDefaultWriteParam();
        if (interlaced) {
            parameters.setProgressiveMode(ImageWriteParam.MODE_DEFAULT);
        }
        try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), parameters);
        }
        return bytes.toByteArray();
    }

    private static BufferedImage createUniformImage(int type, int... samples) {
        BufferedImage image = new BufferedImage(8, 8, type);
        IntStream.range(0, 64).forEach(pixel -> image.getRaster().setPixel(pixel % 8, pixel / 8, samples));
        return image;
    }

    private static RgbImage createNoiseImage(int width, int height, long seed) {
        RgbImage image = RgbImage.createBlack(width, height);
        new Random(seed).nextBytes(image.rgb());
        return image;
    }

    @ParameterizedTest
    @CsvSource({"png,false", "png,true", "jpeg,false", "tiff,false", "bmp,false"})
    void preservesGreyLevel(String format, boolean interlaced) throws IOException {
        byte[] file = encodeWithJdk(createUniformImage(BufferedImage.TYPE_BYTE_GRAY, 128), format, interlaced);

        assertThat(ImageCodec.decode(file).rgb()).containsOnly(128);
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "tiff"})
    void sixteenBitsAreScaledAndAlphaIsComposited(String format) throws IOException {
        byte[] highDepthFile =
                encodeWithJdk(createUniformImage(BufferedImage.TYPE_USHORT_GRAY, 257 * 200), format, false);
        byte[] transparentFile =
                encodeWithJdk(createUniformImage(BufferedImage.TYPE_4BYTE_ABGR, 10, 20, 30, 0), format, false);

        assertThat(ImageCodec.decode(highDepthFile).rgb()).containsOnly(200);
        assertThat(ImageCodec.decode(transparentFile).rgb()).containsOnly(128);
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "gif", "bmp"})
    void appliesPalette(String format) throws IOException {
        IndexColorModel palette = new IndexColorModel(1, 2, new byte[] {1, 4}, new byte[] {2, 5}, new byte[] {3, 6});
        BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_BYTE_BINARY, palette);
        image.getRaster().setSample(0, 0, 0, 1);

        assertThat(ImageCodec.decode(encodeWithJdk(image, format, false)).rgb()).containsExactly(4, 5, 6, 1, 2, 3);
    }

    @Test
    void cmykAndYcckEqualPillow() throws IOException {
        assertThat(ImageCodec.decode(TestData.readResource("cmyk.jpg")).rgb()).startsWith(198, 46, 114);
        assertThat(ImageCodec.decode(TestData.readResource("ycck.jpg")).rgb()).startsWith(8, 0, 126);
    }

    @Test
    void rejectsTruncatedFile() throws IOException {
        byte[] png = ImageCodec.encodePng(createNoiseImage(64, 64, 1));
        byte[] jpeg = encodeWithJdk(ImageIO.read(new ByteArrayInputStream(png)), "jpeg", false);

        for (byte[] file : List.of(png, jpeg)) {
            assertThatThrownBy(() -> ImageCodec.checkDecodable(Arrays.copyOf(file, file.length * 3 / 4)))
                    .hasMessageContaining("truncated");
        }
    }

    @Test
    void rejectsOversizedImageFromHeader() throws IOException {
        byte[] bmp = encodeWithJdk(createUniformImage(BufferedImage.TYPE_BYTE_GRAY, 0), "bmp", false);
        ByteBuffer.wrap(bmp).order(ByteOrder.LITTLE_ENDIAN).putInt(18, 30_000).putInt(22, 30_000);

        assertThatThrownBy(() -> ImageCodec.decode(bmp)).hasMessageContaining("30000 x 30000");
    }

    @Property(seed = "1", tries = 50)
    void encodedPngRoundTrips(
            @ForAll @IntRange(min = 1, max = 20) int width,
            @ForAll @IntRange(min = 1, max = 20) int height,
            @ForAll long seed)
            throws IOException {
        RgbImage image = createNoiseImage(width, height, seed);

        byte[] png = ImageCodec.encodePng(image);

        assertThat(DecodedRaster.of(ImageIO.read(new ByteArrayInputStream(png)))
                        .toImage()
                        .rgb())
                .isEqualTo(image.rgb());
        assertThat(ImageCodec.decode(png).rgb()).isEqualTo(image.rgb());
    }

    /** Arbitrary bytes are valid pixel data under each of the five filters. */
    @Property(seed = "2", tries = 100)
    void everyFilterDecodesAsInTheJdk(@ForAll @IntRange(max = 3) int colorTypeIndex, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        int stride = 1 + 5 * (colorTypeIndex + 1);
        byte[] rows = new byte[stride * 6];
        random.nextBytes(rows);
        IntStream.range(0, 6).forEach(y -> rows[y * stride] = (byte) random.nextInt(5));
        byte[] png = new PngEncoder(5, 6, new byte[] {0, 4, 2, 6}[colorTypeIndex])
                .addRows(rows, 1)
                .finish();

        assertThat(ImageCodec.decode(png).rgb())
                .isEqualTo(DecodedRaster.of(ImageIO.read(new ByteArrayInputStream(png)))
                        .toImage()
                        .rgb());
    }

    @Property(seed = "3", tries = 200)
    void corruptFileIsDecodedOrRejected(@ForAll boolean jpeg, @ForAll long seed) throws IOException {
        byte[] file = Fuzzing.corruptBytes(
                jpeg ? TestData.readResource("cmyk.jpg") : ImageCodec.encodePng(createNoiseImage(2, 2, 7)), seed);

        Fuzzing.assertReadOrRejected(() -> ImageCodec.decode(file));
    }
}
