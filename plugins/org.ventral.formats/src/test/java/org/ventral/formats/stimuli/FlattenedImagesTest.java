package org.ventral.formats.stimuli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;

class FlattenedImagesTest {
    @TempDir
    Path directory;

    /** The array holds 0, 1, 2 and so on, modulo 251. */
    private List<RgbImage> readImages(int rowCount, int columnCount, String shape, ImageLayout.PixelOrder order)
            throws IOException {
        double[] values = IntStream.range(0, rowCount * columnCount)
                .mapToDouble(index -> index % 251)
                .toArray();
        Path file = Files.write(
                directory.resolve("images.npy"), SampleFiles.createNpy(new int[] {rowCount, columnCount}, values));
        try (OpenFiles openFiles = new OpenFiles()) {
            return StimulusSet.open(file, "", new ImageLayout(shape, order), openFiles).stimuli().stream()
                    .map(Stimulus::readImage)
                    .toList();
        }
    }

    /** The last column is the flat index of the green sample at row 1 and column 2 of image 1, as NumPy's reshape gives it. */
    @ParameterizedTest
    @CsvSource({
        "100,784,'',AUTO,100,28,814",
        "784,100,'',AUTO,100,28,3001",
        "100,784,'',COLUMN_MAJOR,100,28,841",
        "100,784,10x10,AUTO,784,10,9409",
        "5,48,6x8,AUTO,5,8,58",
        "5,144,6x8x3,ROW_MAJOR,5,8,175",
        "5,144,6x8x3,COLUMN_MAJOR,5,8,205",
        "5,144,3x6x8,ROW_MAJOR,5,8,202"
    })
    void foldsRowsOrColumns(
            int rowCount,
            int columnCount,
            String shape,
            ImageLayout.PixelOrder order,
            int expectedCount,
            int expectedWidth,
            int flatIndex)
            throws IOException {
        List<RgbImage> images = readImages(rowCount, columnCount, shape, order);

        assertThat(images).hasSize(expectedCount).allMatch(image -> image.width() == expectedWidth);
        assertThat(Byte.toUnsignedInt(images.get(1).rgb()[3 * (expectedWidth + 2) + 1]))
                .isEqualTo(flatIndex % 251);
    }

    @ParameterizedTest
    @CsvSource({
        "400,784,'',in its rows or in its columns",
        "100,3072,'',no axis has the length of a square image",
        "100,784,32x32,has no axis with the length of a 32x32 image",
        "100,784,28 by 28,Set it to height and width"
    })
    void rejectsAmbiguousOrWrongShape(int rowCount, int columnCount, String shape, String message) {
        assertThatThrownBy(() -> readImages(rowCount, columnCount, shape, ImageLayout.PixelOrder.AUTO))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
