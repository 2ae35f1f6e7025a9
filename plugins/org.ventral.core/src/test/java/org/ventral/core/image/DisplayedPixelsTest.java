package org.ventral.core.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.Fuzzing;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.core.TestData;

/** The files and their expected pixels come from Pillow and tifffile, through {@code images/generate.py}. */
class DisplayedPixelsTest {
    private static RgbImage decodeAsSingletonSet(byte[] file) {
        return new SharedScale(List.of(() -> file)).decodeIfHighDepth(file).orElseGet(() -> {
            ImageCodec.checkDecodable(file);
            return ImageCodec.decode(file);
        });
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/images/expected.csv", numLinesToSkip = 1)
    void decodesAsPillowDisplays(String name, int width, String rgb) throws IOException {
        RgbImage image = decodeAsSingletonSet(TestData.readResource("images/" + name));

        assertThat(image.width()).isEqualTo(width);
        assertThat(HexFormat.of().formatHex(image.rgb())).isEqualTo(rgb);
    }

    @ParameterizedTest
    @CsvSource({
        "two_frames.tif,2 pages or frames",
        "two_frames.gif,2 pages or frames",
        "two_frames.png,2 pages or frames",
        "big.tif,unsupported TIFF feature: BigTIFF",
        "lzma.tif,compression 34925 (LZMA)",
        "float16.tif,16-bit floating-point samples",
        "int8.tif,signed 8-bit samples",
        "lab.tif,photometric interpretation 8 (CIELAB)",
        "channels.tif,3 channels that are not RGB",
        "float_predictor.tif,predictor 3 (floating point)",
        "nan.tif,missing or infinite"
    })
    void errorNamesUnsupportedFeature(String name, String message) {
        assertThatThrownBy(() -> decodeAsSingletonSet(TestData.readResource("images/" + name)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("damaged");
    }

    @ParameterizedTest
    @CsvSource({"1,0xC9,arithmetic coding", "1,0xC3,lossless coding", "4,12,12-bit samples"})
    void errorNamesUnsupportedJpegFeature(int frameHeaderIndex, int value, String feature) throws IOException {
        byte[] file = TestData.readResource("images/orientation1.jpg");
        file[new String(file, StandardCharsets.ISO_8859_1).indexOf("\u00FF\u00C0") + frameHeaderIndex] = (byte) value;

        assertThatThrownBy(() -> ImageCodec.decode(file)).hasMessageContaining("unsupported JPEG feature: " + feature);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void strippingJpegMetadataKeepsTheOrientation(int orientation) throws IOException {
        byte[] file = TestData.readResource("images/orientation" + orientation + ".jpg");

        assertThat(ImageCodec.decode(ImageCodec.stripJpegMetadata(file).orElseThrow()))
                .usingRecursiveComparison()
                .isEqualTo(ImageCodec.decode(file));
    }

    @Test
    void ignoresMalformedExif() throws IOException {
        byte[] file = TestData.readResource("images/orientation1.jpg");
        byte[] truncatedExif = HexFormat.of().parseHex("ffe1000c4578696600004d4d002a");

        assertThat(ImageCodec.decode(ArrayUtils.insert(2, file, truncatedExif)).rgb())
                .isEqualTo(ImageCodec.decode(file).rgb());
    }

    @Test
    void decodesFirstFrameOfAnimatedPng() throws IOException {
        assertThat(ImageCodec.decode(TestData.readResource("images/two_frames.png"))
                        .rgb())
                .isEqualTo(ImageCodec.decode(TestData.readResource("images/thumbnail.tif"))
                        .rgb());
    }

    @Property(seed = "4", tries = 200)
    void corruptTiffOrGifIsDecodedOrRejected(@ForAll boolean isTiff, @ForAll long seed) throws IOException {
        byte[] file = Fuzzing.corruptBytes(
                TestData.readResource(isTiff ? "images/thumbnail.tif" : "images/offset_frame.gif"), seed);

        Fuzzing.assertReadOrRejected(() -> decodeAsSingletonSet(file));
    }
}
