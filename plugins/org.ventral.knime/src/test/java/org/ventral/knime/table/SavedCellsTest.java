package org.ventral.knime.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.Test;
import org.ventral.core.RgbImage;
import org.ventral.node.api.Picture;

/** Deserialises the cells in the file stores of the workflow that the first release saved. */
class SavedCellsTest {
    private static final Path SAMPLES = Path.of(System.getProperty("ventral.root"), "saved-samples/format-1");

    @Test
    void readsActivationCells() throws IOException {
        List<List<Float>> expected = Files.readAllLines(SAMPLES.resolve("activations.csv")).stream()
                .skip(1)
                .map(line -> Arrays.stream(line.split(",")[3].split(" "))
                        .map(Float::valueOf)
                        .toList())
                .toList();

        List<float[]> vectors = readCells("Activation Extractor (#9)", StoredVector::read);

        // The row order is in KNIME's table file, not in the file store.
        assertThat(vectors)
                .hasSize(160)
                .map(vector -> IntStream.range(0, vector.length)
                        .mapToObj(index -> vector[index])
                        .toList())
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void readsImageCells() throws IOException {
        List<Picture> pictures = readCells("Neural Data Reader (#1)", StoredPicture::read);

        assertThat(pictures).hasSize(40);
        for (int index = 0; index < pictures.size(); index++) {
            RgbImage image = pictures.get(index).toImage();
            byte grey = (byte) (6 * index);
            assertThat(image.width()).isEqualTo(16);
            assertThat(image.rgb()).hasSize(16 * 16 * 3).endsWith(grey, grey, grey);
        }
    }

    private static <T> List<T> readCells(String nodeDirectory, IOFunction<DataInput, T> reader) throws IOException {
        List<T> cells = new ArrayList<>();
        try (FileSystem archive = FileSystems.newFileSystem(SAMPLES.resolve("all-nodes.knwf"));
                Stream<Path> files = Files.walk(archive.getPath("all-nodes", nodeDirectory, "filestore"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                var input = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)));
                while (input.available() > 0) {
                    cells.add(reader.apply(input));
                }
            }
        }
        return cells;
    }
}
