package org.ventral.nodes.brain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.neuro.linear.VectorStore;
import org.ventral.node.api.Table;
import org.ventral.node.api.TestHost;
import org.ventral.nodes.read.FeatureReader;
import org.ventral.nodes.read.NeuralDataReader;

/** Runs both readers, and joins their tables. */
class StimulusJoinTest {
    @TempDir
    Path directory;

    private TestHost host;

    @BeforeEach
    void createHost() {
        host = new TestHost(directory);
    }

    private String writeArray(String name, int rowCount) throws IOException {
        byte[] header = ("{'descr': '<f8', 'fortran_order': False, 'shape': (" + rowCount + ",), }\n")
                .getBytes(StandardCharsets.US_ASCII);
        ByteBuffer content = ByteBuffer.allocate(10 + header.length + Double.BYTES * rowCount)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1))
                .putShort((short) header.length)
                .put(header);
        Files.write(directory.resolve(name), content.array());
        return name;
    }

    private String writeTable(String name, int rowCount, IntFunction<Object> id) throws IOException {
        List<String> lines = new ArrayList<>(List.of("stimulus_id,n1"));
        IntStream.range(0, rowCount).forEach(row -> lines.add(id.apply(row) + ",0.5"));
        Files.write(directory.resolve(name), lines);
        return name;
    }

    private Table readFeatures(String name) {
        return host.createCall(new FeatureReader(), Map.of("features", name, "axes", "stimulus"))
                .run()
                .get(FeatureReader.ACTIVATIONS);
    }

    private Table readRecordings(String name, String indexBase) {
        Map<String, String> settings = new HashMap<>(Map.of("recordings", name, "index_base", indexBase));
        if (name.endsWith(".npy")) {
            settings.put("axes", "stimulus");
        }
        return host.createCall(new NeuralDataReader(), settings).run().get(NeuralDataReader.RECORDINGS);
    }

    /** For each row of {@code activations}, the index of its recorded stimulus, or null. */
    private List<Integer> joinRows(Table activations, Table recordings) throws IOException {
        LayerId layer = new LayerId(new LayerId.ModelId("model", null, null, null), "layer");
        int idColumn = activations.spec().findColumn("stimulus_id").orElseThrow();
        LoadedRecordings loaded;
        try (VectorStore store = new VectorStore(Files.createTempDirectory(directory, "store"))) {
            NeuroidColumns neuroids = NeuroidColumns.of(recordings.spec(), List.of(), List.of(), List.of(), Set.of());
            loaded = new LoadedRecordings(recordings, neuroids, List.of(), "", store, Progress.NONE);
        }
        StimulusJoin join =
                new StimulusJoin(activations, row -> layer, idColumn, loaded.getStimulusIds(), loaded.getProvenance());
        List<Integer> indices = new ArrayList<>();
        activations.forEach(row -> indices.add(join.findIndex(layer, row.getText(idColumn))));
        return indices;
    }

    @Test
    void idsMatchAcrossSpellingsAndAnExactMatchWins() throws IOException {
        Table activations = readFeatures(writeTable("f.csv", 4, List.of("A", "c.png", "a", "dir/B")::get));
        Table recordings = readRecordings(writeTable("r.csv", 3, List.of("a", "b", "c")::get), "");

        assertThat(joinRows(activations, recordings)).containsExactly(null, 2, 0, 1);
        assertThat(host.printedResults).noneMatch(line -> line.contains("position"));
    }

    @Test
    void twoArraysWithoutIdsPairByPositionAndReportIt() throws IOException {
        Table activations = readFeatures(writeArray("f.npy", 3));
        Table recordings = readRecordings(writeArray("r.npy", 3), "");

        assertThat(joinRows(activations, recordings)).containsExactly(0, 1, 2);
        assertThat(host.warnings).isEmpty();
        assertThat(host.printedResults).hasSize(2).allMatch(line -> line.contains("numbered by position"));
        Provenance.Step step = recordings.provenance().steps().get(0);
        assertThat(step.method()).contains(host.printedResults.get(1));
        assertThat(step.facts()).containsEntry("pairing", host.printedResults.get(1));
    }

    @Test
    void twoArraysWithoutIdsMustHaveOneLength() throws IOException {
        Table activations = readFeatures(writeArray("f.npy", 4));
        Table recordings = readRecordings(writeArray("r.npy", 3), "");

        assertThatThrownBy(() -> joinRows(activations, recordings))
                .hasMessageContaining("activations have 4 stimuli and the recordings 3");
    }

    /** With 1,200 rows in descending order, the first ids equal generated ones. */
    @ParameterizedTest
    @CsvSource({"5,0", "5,1", "1200,0", "1200,1"})
    void theIndexBaseOfATableIsInferredOnEitherSide(int count, int base) throws IOException {
        String table = writeTable("t.csv", count, row -> count - 1 - row + base);
        String array = writeArray("a.npy", count);

        assertThat(joinRows(readFeatures(table), readRecordings(array, "")))
                .isEqualTo(IntStream.range(0, count)
                        .mapToObj(row -> count - 1 - row)
                        .toList());
        assertThat(joinRows(readFeatures(array), readRecordings(table, "")))
                .isEqualTo(IntStream.range(0, count).boxed().toList());
    }

    @Test
    void anAmbiguousIndexBaseIsRejectedUnlessItIsSet() throws IOException {
        Table activations = readFeatures(writeTable("f.csv", 2, row -> row + 1));
        String array = writeArray("r.npy", 3);

        assertThatThrownBy(() -> joinRows(activations, readRecordings(array, "")))
                .hasMessageContainingAll("from 0 or from 1", "index_base");
        assertThat(joinRows(activations, readRecordings(array, "0"))).containsExactly(1, 2);
        assertThat(joinRows(activations, readRecordings(array, "1"))).containsExactly(0, 1);
    }
}
