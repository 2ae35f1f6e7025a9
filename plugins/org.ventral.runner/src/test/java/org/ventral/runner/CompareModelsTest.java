package org.ventral.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ventral.runner.TestCommandLine.EXAMPLES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.model.NetworkModel;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.nodes.model.ModelFormats;

/** The example {@code compare-models}, with a small network and pooled layers. */
class CompareModelsTest {
    @TempDir
    Path directory;

    private String execute(String command, String outputDirectory, String... options) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of(
                command,
                EXAMPLES.resolve("compare-models"),
                "--out=" + directory.resolve(outputDirectory),
                "--set=maps=4",
                "--set=strides=4",
                "--set=pool=3",
                "--set=layers=conv1,fc",
                "--set=method=ridge",
                "--set=splits=2",
                "--set=resamples=50"));
        arguments.addAll(List.of(options));
        TestCommandLine.Result result = new TestCommandLine(directory).execute(arguments.toArray());
        assertThat(result.exitCode()).as(result.err()).isZero();
        return result.out();
    }

    private List<CSVRecord> readTable(String path) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
        try (CSVParser parser = CSVParser.parse(directory.resolve(path), UTF_8, format)) {
            return parser.getRecords();
        }
    }

    @Test
    void defaultModelsAreComparedAndListedInTheReport() throws IOException {
        execute("run", "out");

        assertThat(readTable("out/scores.csv"))
                .extracting(row -> row.get("layer"))
                .containsOnly("conv1", "fc", "pixels");
        assertThat(readTable("out/comparison.csv"))
                .extracting(row -> row.get("model") + " against " + row.get("baseline"))
                .containsOnly("pixels against untrained");
        assertThat(directory.resolve("out/report.html"))
                .content()
                .contains(
                        "<tr><th>untrained</th><td>1</td>",
                        "<td>0</td><td>0.003922</td><td>pixels</td>",
                        "Neural predictivity against depth");
    }

    @Test
    void sweepOverSeedsEqualsOneRunWithAllSeeds() throws IOException {
        for (String job : List.of("--task=0", "--task=1", "--merge")) {
            execute("sweep", "sweep", "--vary=seed=1,2", job);
        }
        StudyArchitecture architecture =
                new StudyArchitecture(128, List.of(4), List.of(4), 64, 10, StudyArchitecture.Head.PLAIN);
        for (int seed = 1; seed <= 2; seed++) {
            ModelFormats.VENTRAL_ZIP.write(
                    NetworkModel.createUntrained(architecture, 1, seed),
                    Files.newOutputStream(directory.resolve(seed + ".zip")));
        }
        execute(
                "run",
                "list",
                "--set=models=" + directory.resolve("1.zip") + "," + directory.resolve("2.zip") + ",pixels",
                "--set=name=untrained,untrained,pixels");

        assertThat(readTable("sweep/summary_over_seeds.csv").getFirst().get("seeds"))
                .isEqualTo("2");
        for (String table : List.of("summary", "comparison")) {
            assertThat(directory.resolve("sweep/" + table + "_over_seeds.csv"))
                    .hasSameTextualContentAs(directory.resolve("list/" + table + ".csv"));
        }
    }
}
