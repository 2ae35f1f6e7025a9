package org.ventral.nodes.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;
import org.ventral.report.chart.GifAnimation;

class ResultWriterTest {
    private static final Provenance SCORES_PROVENANCE = new Provenance(List.of(new Provenance.Step(
            "Neural Predictivity",
            "0.1.0",
            Map.of("method", "pls"),
            Map.of("warnings", "2 neuroids are constant."),
            "Layers were mapped by PLS.",
            List.of("Schrimpf et al. (2018)."))));

    @TempDir
    Path directory;

    private Path outputDirectory;
    private TestHost host;

    @BeforeEach
    void setUp() {
        host = new TestHost(directory);
        outputDirectory = directory.resolve("results");
    }

    static Table createScores(String model, double best) {
        TableSpec spec = TableSpec.of(
                Columns.MODEL,
                Columns.LAYER,
                Columns.REGION,
                Column.ofDouble("raw"),
                Column.ofDouble("error"),
                Column.ofDouble("ceiling"),
                Columns.SIMULATED);
        return TestHost.createTable(
                spec.withMetadata("scores", SCORES_PROVENANCE),
                List.of(
                        new Object[] {model, "conv1", "V4", 0.1, 0.01, 0.76, true},
                        new Object[] {model, "conv2", "V4", best, 0.02, 0.76, true}));
    }

    private static Table createEpisodes(String node) {
        Provenance.Step step = new Provenance.Step(node, "0.1.0", Map.of(), Map.of(), "", List.of());
        return TestHost.createTable(
                TableSpec.of(Column.ofInt("episode"), Column.ofDouble("return"))
                        .withMetadata("episodes", new Provenance(List.of(step))),
                IntStream.range(0, 20).mapToObj(i -> new Object[] {i, 1.0 * i}).toList());
    }

    private static Table createNotes(String text) {
        return TestHost.createTable(TableSpec.of(Column.ofText("note")), List.<Object[]>of(new Object[] {text}));
    }

    private TestHost.Call createCall(String names, Table... tables) {
        TestHost.Call call = host.createCall(new ResultWriter(), Map.of("out", outputDirectory, "names", names));
        Stream.of(tables).forEach(table -> call.with(ResultWriter.TABLES, table));
        return call;
    }

    private Map<String, String> readOutputFiles() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(outputDirectory)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(
                        outputDirectory.relativize(file).toString().replace('\\', '/'),
                        new String(Files.readAllBytes(file), UTF_8));
            }
        }
        return files;
    }

    @Test
    void scoresOfSeveralModelsAreStackedIntoOneFileFigureAndFinding() throws IOException {
        createCall("", createScores("untrained", 0.25), createScores("agent", 0.39))
                .run();

        Map<String, String> files = readOutputFiles();
        assertThat(files.get("scores.csv").lines())
                .hasSize(5)
                .startsWith("model,layer,region,raw,error,ceiling,simulated", "untrained,conv1,V4,0.1,0.01,0.76,true");
        assertThat(files.get("figures/scores.svg")).contains(">agent<", ">untrained<", "Simulated data");
        assertThat(files).containsKey("figures/scores.png");
        assertThat(files.get("report.html"))
                .containsSubsequence(
                        "Simulated data",
                        "In V4, agent ranks first with r &#x3D; 0.390 ± 0.020 at conv2",
                        "Next is untrained (0.250 at conv2).",
                        "2 neuroids are constant.",
                        "data:image/svg+xml",
                        "<table>",
                        "Layers were mapped by PLS.",
                        "Schrimpf")
                .doesNotContain("://");
        assertThat(JsonParser.parseString(files.get("provenance.json"))
                        .getAsJsonObject()
                        .get("host")
                        .getAsString())
                .isEqualTo("runner");
        assertThat(files.values()).noneMatch(content -> content.contains(directory.toString()));
        assertThat(host.printedResults.get(0))
                .contains("simulated")
                .containsPattern("V4 +agent +conv2 +0.390 +0.020 +0.760")
                .endsWith(outputDirectory.resolve("report.html").toString());
    }

    @Test
    void provenanceMarksTableWithoutSimulatedColumn() throws IOException {
        Provenance.Step reader =
                new Provenance.Step("Reader", "0.1.0", Map.of(), Map.of("simulated", "true"), "", List.of());
        TableSpec spec = TableSpec.of(Column.ofDouble("mean")).withMetadata("means", new Provenance(List.of(reader)));

        createCall("", TestHost.createTable(spec, List.<Object[]>of(new Object[] {0.5})))
                .run();

        assertThat(readOutputFiles().get("report.html")).contains("Simulated data.");
    }

    @ParameterizedTest
    @CsvSource({
        "DQN Trainer, DQN Trainer, in training",
        "Doom Player, Doom Player, mean return over 20 episodes",
        "Doom Player, DQN Trainer, episodes has 40 rows"
    })
    void trainingEpisodesAreNotReportedAsEvaluation(String first, String second, String expected) {
        createCall("", createEpisodes(first), createEpisodes(second)).run();

        assertThat(host.printedResults.get(0)).contains(expected);
    }

    @Test
    void userTextIsEscaped() throws IOException {
        String markup = "<script>alert(1)</script>";
        createCall("", createScores(markup, 0.3), createScores("=1+1", -0.3)).run();

        Map<String, String> files = readOutputFiles();
        assertThat(files.get("scores.csv")).contains("\"'=1+1\",conv2,V4,-0.3,");
        assertThat(files.get("report.html")).doesNotContain("<script").contains("&lt;script&gt;");
        assertThat(files.get("figures/scores.svg")).doesNotContain("<script");
    }

    @Test
    void stackedTableHasUnionOfColumns() throws IOException {
        Table first = TestHost.createTable(
                TableSpec.of(Column.ofInt("n"), Columns.IMAGE),
                List.<Object[]>of(new Object[] {1, Picture.of(RgbImage.createBlack(2, 2))}));
        Table second = TestHost.createTable(
                TableSpec.of(Column.ofText("id"), Column.ofDouble("n")), List.<Object[]>of(new Object[] {"007", 2.5}));

        createCall("mixed, Mixed.csv", first, second, createNotes("unnamed")).run();

        assertThat(readOutputFiles())
                .containsEntry("mixed.csv", "n,id\n1,\n2.5,\"007\"\n")
                .containsKey("table_3.csv");
        assertThat(host.warnings).singleElement().asString().contains("omits the image columns (image)");
        assertThat(host.printedResults.get(0)).contains("mixed has 2 rows and 2 columns.");
    }

    @Test
    void figureFileNamesAreSanitizedAndUnique() throws IOException {
        Files.writeString(
                Files.createDirectories(outputDirectory.resolve("figures")).resolve("picture.png"), "user content");

        createCall("")
                .with(ResultWriter.PICTURES, Picture.of(RgbImage.createBlack(4, 4)))
                .with(
                        ResultWriter.PICTURES,
                        Picture.ofEncoded(GifAnimation.encodePng(
                                "../Play", "Play", "", List.of(RgbImage.createBlack(4, 4)), 100)))
                .run();

        assertThat(readOutputFiles())
                .containsEntry("figures/picture.png", "user content")
                .containsKeys("figures/picture-2.png", "figures/_play.gif");
        assertThat(readOutputFiles().get("report.html"))
                .containsSubsequence("data:image/png", "id=\"gameplay\"", "data:image/gif");
    }

    @ParameterizedTest
    @CsvSource({"scores.csv", "report.html", "provenance.json"})
    void conflictingUserFileFailsConfiguration(String name) throws IOException {
        Files.writeString(Files.createDirectories(outputDirectory).resolve(name), "user content");

        assertThatThrownBy(() -> createCall("", createScores("agent", 0.3)).configure())
                .isInstanceOf(InputException.class)
                .hasMessageContaining(name + " was not written by Ventral");
        assertThat(readOutputFiles()).isEqualTo(Map.of(name, "user content"));
    }

    @Test
    void previousResultsAreArchivedAndReadable() throws IOException {
        createCall("", createScores("first", 0.3)).run();
        Map<String, String> first = readOutputFiles();
        first.remove(".ventral-lock");

        createCall("", createScores("second", 0.4)).run();

        Map<String, String> files = readOutputFiles();
        first.forEach((name, content) -> assertThat(files).containsEntry("earlier/1/" + name, content));
        assertThat(host.printedResults)
                .contains("Moved the earlier results to " + outputDirectory.resolve("earlier/1"));
        assertThat(TestHost.readColumn(
                        SavedResults.read(outputDirectory.resolve("earlier/1"), Map.of())
                                .get(0),
                        "model"))
                .containsOnly("first");
        assertThat(SavedResults.read(outputDirectory, Map.of()))
                .singleElement()
                .satisfies(
                        table -> assertThat(TestHost.readColumn(table, "model")).containsOnly("second"));
    }

    @Test
    void editedResultsAreArchivedAndUserFilesKept() throws IOException {
        createCall("a,b", createNotes("one"), createNotes("two")).run();
        Files.writeString(outputDirectory.resolve("b.csv"), "edited");
        Files.writeString(outputDirectory.resolve("user.txt"), "user content");

        createCall("b", createNotes("three")).run();

        assertThat(readOutputFiles())
                .containsEntry("earlier/1/a.csv", "note\none\n")
                .containsEntry("earlier/1/b.csv", "edited")
                .containsEntry("b.csv", "note\nthree\n")
                .containsEntry("user.txt", "user content")
                .doesNotContainKey("a.csv");
        assertThat(host.warnings).isEmpty();
    }

    @Test
    void cancelledRunKeepsPreviousResults() throws IOException {
        createCall("a,b", createNotes("one"), createNotes("two")).run();
        Map<String, String> before = readOutputFiles();
        host.progress = new Progress() {
            @Override
            public void report(double fraction, String message) {
                if (message.contains("b.csv")) {
                    throw new CancellationException();
                }
            }

            @Override
            public void checkCancelled() {}
        };

        assertThatThrownBy(() -> createCall("a,b", createNotes("new"), createNotes("new"))
                        .run())
                .isInstanceOf(CancellationException.class);

        assertThat(readOutputFiles()).isEqualTo(before);
    }

    @Test
    void concurrentWritesToOneDirectoryAreSerialized() throws IOException {
        List<TestHost.Call> calls = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            host = new TestHost(directory);
            calls.add(createCall("a,b", createNotes("run" + i), createNotes("run" + i)));
        }

        calls.parallelStream().forEach(TestHost.Call::run);

        assertThat(readOutputFiles().get("a.csv")).isEqualTo(readOutputFiles().get("b.csv"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"../up|is not a valid file name", "a,b|There are 2 file names for 1 table"})
    void invalidFileNamesAreRejected(String names, String message) {
        assertThatThrownBy(() -> createCall(names, createNotes("x")).configure())
                .hasMessageContaining(message);
        assertThat(outputDirectory).doesNotExist();
    }

    @Test
    void outputPathBelowRegularFileIsRejected() throws IOException {
        outputDirectory = Files.writeString(outputDirectory, "user content").resolve("below");

        assertThatThrownBy(() -> createCall("", createNotes("x")).configure())
                .hasMessageContaining("results is not a directory");
    }

    @Test
    void readOnlyDirectoryIsRejected() throws IOException {
        Files.createDirectories(outputDirectory).toFile().setWritable(false);
        assumeFalse(Files.isWritable(outputDirectory), "this user can write to read-only directories");

        assertThatThrownBy(() -> createCall("", createNotes("x")).configure()).hasMessageContaining("is read-only");
    }
}
