package org.ventral.nodes.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.SavedSamples;
import org.ventral.core.table.Column;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;

class SavedResultsTest {
    @TempDir
    Path directory;

    private Path writeResults(String out, List<Table> tables) {
        TestHost.Call call = new TestHost(directory).createCall(new ResultWriter(), Map.of("out", out));
        tables.forEach(table -> call.with(ResultWriter.TABLES, table));
        call.run();
        return directory.resolve(out);
    }

    @Test
    void allColumnTypesRoundTrip() throws IOException {
        TableSpec spec = TableSpec.of(
                Column.ofText("=text"),
                Column.ofInt("int"),
                new Column("long", Column.Type.LONG),
                Column.ofDouble("double"),
                Column.ofBoolean("flag"),
                new Column("vector", Column.Type.VECTOR));
        List<Object[]> rows = List.of(
                new Object[] {"'007", -1, Long.MAX_VALUE, 0.1 + 0.2, true, new float[] {-1e-30f, Float.NaN, 0.1f}},
                new Object[] {"", 0, 0L, Double.NEGATIVE_INFINITY, false, new float[0]},
                new Object[6]);

        Table read = SavedResults.read(writeResults("run", List.of(TestHost.createTable(spec, rows))), Map.of())
                .get(0);

        assertThat(read.size()).isEqualTo(3);
        for (int i = 0; i < spec.columns().size(); i++) {
            int column = i;
            assertThat(read.spec().columns().get(i).type())
                    .isEqualTo(spec.columns().get(i).type());
            assertThat(TestHost.readColumn(read, spec.columns().get(i).name()))
                    .containsExactly(rows.stream().map(row -> row[column]).toArray());
        }
    }

    @Test
    void rowWithSingleMissingCellRoundTrips() throws IOException {
        Table table = TestHost.createTable(TableSpec.of(Column.ofDouble("x")), List.of(new Object[1], new Object[1]));

        Table read =
                SavedResults.read(writeResults("run", List.of(table)), Map.of()).get(0);

        assertThat(TestHost.readColumn(read, "x")).containsExactly(null, null);
    }

    @Test
    void sweepRunsMergeIntoOneReport() throws IOException {
        List<Table> tables = new ArrayList<>();
        for (int steps : new int[] {100, 900}) {
            Table scores = ResultWriterTest.createScores("agent", 0.2 + steps / 1e4);
            Path run = writeResults("run" + steps, List.of(scores));
            tables.addAll(SavedResults.read(run, Map.of("steps", "" + steps)));
            assertThat(tables.get(tables.size() - 1).provenance()).isEqualTo(scores.provenance());
        }

        Path merged = writeResults("merged", tables);

        assertThat(Files.readAllLines(merged.resolve("scores.csv")))
                .hasSize(5)
                .first()
                .asString()
                .startsWith("steps,model,");
        assertThat(merged.resolve("report.html"))
                .content()
                .contains("agent (steps 900) ranks first", "Next is agent (steps 100) (0.210 at conv2)");
        assertThat(SavedResults.read(merged, Map.of("region", "V4"))
                        .get(0)
                        .spec()
                        .findColumn("sweep_region"))
                .hasValue(0);
    }

    @Test
    void modifiedFileIsRejected() throws IOException {
        Path run = writeResults("run", List.of(ResultWriterTest.createScores("agent", 0.3)));
        Files.writeString(run.resolve("scores.csv"), "model\n");

        assertThatThrownBy(() -> SavedResults.read(run, Map.of()))
                .hasMessageContaining("scores.csv is missing or was modified");
    }

    @Test
    void format1ResultsAreReadable() throws Exception {
        Table scores = SavedResults.read(
                        Path.of(getClass().getResource("format-1").toURI()), Map.of())
                .get(0);

        assertThat(TestHost.readColumn(scores, "raw")).containsExactly(0.1, 0.3);
        assertThat(scores.provenance().steps()).extracting("node").containsExactly("Neural Predictivity");
    }

    @Test
    void format1ResultsAreReadableAfterArchiving() throws Exception {
        FileUtils.copyDirectory(
                Path.of(getClass().getResource("format-1").toURI()).toFile(),
                directory.resolve("run").toFile());

        Path run = writeResults("run", List.of(ResultWriterTest.createScores("agent", 0.5)));

        assertThat(TestHost.readColumn(
                        SavedResults.read(run.resolve("earlier/1"), Map.of()).get(0), "raw"))
                .containsExactly(0.1, 0.3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"results", "sweep"})
    void format1ResultsYieldTheFindingsOfTheirOwnReport(String sample) throws IOException {
        SavedSamples.extractArchive(sample + ".zip", directory);
        Path original = directory.resolve(sample);

        Path rewritten = writeResults("rewritten", SavedResults.read(original, Map.of()));

        assertThat(readFindings(rewritten)).isNotEmpty().isEqualTo(readFindings(original));
        assertThat(rewritten.resolve("scores.csv")).hasSameBinaryContentAs(original.resolve("scores.csv"));
    }

    /** The findings without what reports have gained or rescaled since format 1: sample sizes and the ceiling. */
    private static List<String> readFindings(Path resultDirectory) throws IOException {
        return Files.readAllLines(resultDirectory.resolve("report.html")).stream()
                .filter(line -> line.startsWith("<li>") && line.endsWith(".csv</span></li>"))
                .filter(line -> !line.startsWith("<li>The scores are based on"))
                .map(line -> line.replaceFirst(", against a ceiling of (r &#x3D; )?0\\.\\d+", ""))
                .toList();
    }

    @Test
    void newerFormatIsRejected() throws IOException {
        Files.writeString(directory.resolve("provenance.json"), "{\"format\": 2}");

        assertThatThrownBy(() -> SavedResults.read(directory, Map.of())).hasMessageContaining("newer Ventral");
    }
}
