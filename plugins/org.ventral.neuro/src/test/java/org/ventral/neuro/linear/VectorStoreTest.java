package org.ventral.neuro.linear;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VectorStoreTest {
    @Test
    void vectorsBeyondTheHeapLimitRoundTripThroughDisk(@TempDir Path directory) throws IOException {
        try (VectorStore store = new VectorStore(directory, 12)) {
            for (int round = 0; round < 2; round++) {
                VectorStore.VectorHandle onHeap = store.add(new float[] {1, 2, 3});
                store.add(new float[] {4, 5, 6});
                VectorStore.VectorHandle onDisk = store.add(new float[] {7, 8, round});
                float[] part = new float[2];

                onHeap.read(1, part);
                assertThat(part).containsExactly(2, 3);
                onDisk.read(1, part);
                assertThat(part).containsExactly(8, round);
                assertThat(Files.size(directory.resolve("vectors"))).isEqualTo(round == 0 ? 24 : 40);
                double[] doubles = new double[1];
                store.add(new double[] {0.1, 0.2}).read(1, doubles);
                assertThat(doubles).containsExactly(0.2);
                store.clear();
            }
        }
    }
}
