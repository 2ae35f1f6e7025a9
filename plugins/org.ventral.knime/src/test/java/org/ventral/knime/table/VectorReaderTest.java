package org.ventral.knime.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VectorReaderTest {
    private record Cell(File file, long offset, float[] values) {}

    @Test
    void readsVectorsOfAnyLengthInAnyOrder(@TempDir File directory) throws IOException {
        Random random = new Random(1);
        List<Cell> cells = new ArrayList<>();
        for (String name : List.of("a", "b")) {
            File file = new File(directory, name);
            try (var output = new DataOutputStream(new FileOutputStream(file))) {
                for (int i = 0; i < 100; i++) {
                    float[] values = new float[i % 40 == 20 ? 20_000 : i * 7];
                    for (int j = 0; j < values.length; j++) {
                        values[j] = random.nextFloat();
                    }
                    cells.add(new Cell(file, output.size(), values));
                    StoredVector.write(values, output);
                }
            }
        }
        List<Cell> shuffled = new ArrayList<>(cells);
        Collections.shuffle(shuffled, random);
        cells.addAll(shuffled);
        VectorReader reader = new VectorReader();

        for (Cell cell : cells) {
            assertThat(reader.readVector(cell.file, cell::file, cell.offset, cell.values.length))
                    .isEqualTo(cell.values);
        }
    }
}
