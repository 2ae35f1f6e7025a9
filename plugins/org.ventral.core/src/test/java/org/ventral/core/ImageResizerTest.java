package org.ventral.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageResizerTest {
    @ParameterizedTest
    @ValueSource(ints = {8, 32})
    void bilinearFilterEqualsPillow(int size) throws IOException {
        RgbImage resized = readGreyImage("resize_input_24x18.csv").resize(size, size);

        assertThat(resized.rgb())
                .isEqualTo(readGreyImage("resize_bilinear_" + size + "x" + size + ".csv")
                        .rgb());
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 32})
    void bicubicFilterEqualsPillow(int size) throws IOException {
        RgbImage source = readGreyImage("resize_input_24x18.csv");
        RgbImage resized = RgbImage.createBlack(size, size);

        new ImageResizer(source.width(), source.height(), size, size, ImageResizer.Filter.BICUBIC)
                .resize(source, resized);

        assertThat(resized.rgb())
                .isEqualTo(readGreyImage("resize_bicubic_" + size + "x" + size + ".csv")
                        .rgb());
    }

    private static RgbImage readGreyImage(String name) throws IOException {
        List<String> rows = Files.readAllLines(Path.of("src/test/resources", name));
        String[] levels = String.join(",", rows).split(",");
        RgbImage image = RgbImage.createBlack(levels.length / rows.size(), rows.size());
        for (int i = 0; i < image.rgb().length; i++) {
            image.rgb()[i] = (byte) Integer.parseInt(levels[i / 3]);
        }
        return image;
    }
}
