package org.ventral.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.TestData;

/** The examples from command to report, in Equinox, on the bundles that the update site ships. */
class RunnerExamplesTest {
    @TempDir
    Path directory;

    private InstalledRunner ventral;

    @BeforeEach
    void createRunner() throws IOException {
        ventral = new InstalledRunner(directory);
    }

    @Test
    void doomToBrainReachesTargetReturnWithDefaults() throws Exception {
        String output = runExample("doom-to-brain");

        List<CSVRecord> evaluation = ventral.readTable("out/doom-to-brain/evaluation.csv");
        assertThat(evaluation).hasSize(100);
        assertThat(evaluation.stream()
                        .mapToDouble(row -> parseDouble(row, "return"))
                        .average()
                        .orElseThrow())
                .isGreaterThanOrEqualTo(70);
        List<CSVRecord> scores = ventral.readTable("out/doom-to-brain/scores.csv");
        assertThat(scores)
                .hasSize(3 * 6 * 4)
                .extracting(row -> row.get("simulated"))
                .containsOnly("true");
        assertThat(scores).extracting(row -> row.get("model")).containsOnly("agent", "untrained", "calibrated");
        assertThat(output).contains("agent", "untrained", "report.html");

        runExample("play-doom", "--set=policy=out/doom-to-brain/agent.zip");

        assertThat(ventral.readTable("out/play-doom/episodes.csv"))
                .extracting(row -> row.get("return"))
                .isEqualTo(evaluation.stream().map(row -> row.get("return")).toList());
    }

    @Test
    void v4CeilingMatchesBrainScore() throws Exception {
        Path v4 = TestData.getPath("data/cowley2023-v4");

        runExample(
                "score-model",
                "--set=stimuli=" + v4.resolve("images/images_210325.zip"),
                "--set=recordings=" + v4.resolve("responses_raw/responses_210325.npy"),
                "--set=axes=neuroid,stimulus,repetition",
                "--set=region=V4");

        List<CSVRecord> scores = ventral.readTable("out/score-model/scores.csv");
        assertThat(parseDouble(scores.get(0), "ceiling")).isCloseTo(0.759, within(0.0005));
        assertThat(scores.stream()
                        .mapToDouble(row -> parseDouble(row, "raw"))
                        .max()
                        .orElseThrow())
                .isBetween(0.2, 0.32);
    }

    @Test
    void extractedArchiveMatchesReferenceInTurkishLocale() throws Exception {
        Path reference = TestData.getPath("reference/predictivity");
        Path installDirectory = Files.createDirectory(directory.resolve("an other place, 100%"));
        try (Stream<Path> buildOutputs = Files.list(Path.of("target").toAbsolutePath())) {
            String archive = buildOutputs
                    .map(Path::toString)
                    .filter(name -> name.endsWith(".tar"))
                    .findFirst()
                    .orElseThrow();
            assertThat(new ProcessBuilder("tar", "-xf", archive, "-C", installDirectory.toString())
                            .start()
                            .waitFor())
                    .isZero();
        }
        ventral.home = installDirectory.resolve("ventral");
        ventral.environment.put("JAVA_OPTS", "-Duser.language=tr -Duser.country=TR");

        runExample(
                "score-features",
                "--set=features=" + reference.resolve("wide_features.csv"),
                "--set=recordings=" + reference.resolve("wide_responses.csv"),
                "--set=stratify=category");

        CSVRecord score = ventral.readTable("out/score-features/scores.csv").get(0);
        assertThat(parseDouble(score, "raw")).isCloseTo(0.6745044622673209, within(1e-6));
        assertThat(parseDouble(score, "ceiling")).isCloseTo(0.8223927627167065, within(1e-9));
    }

    @Test
    void voxelScoresAreWrittenAsMapsAndSlices() throws Exception {
        runExample("voxelwise-encoding", "--set=region=V1", "--set=layers=conv4", "--set=splits=2");

        assertThat(ventral.readTable("out/voxelwise-encoding/scores.csv"))
                .singleElement()
                .satisfies(row -> assertThat(parseDouble(row, "raw")).isGreaterThan(0.15));
        assertThat(ventral.readTable("out/voxelwise-encoding/neuroid_scores.csv"))
                .hasSize(162);
        assertThat(directory.resolve("out/voxelwise-encoding/maps/untrained_conv4_raw.nii.gz"))
                .isNotEmptyFile();
        assertThat(directory.resolve("out/voxelwise-encoding/report.html"))
                .content()
                .contains("Voxel map: untrained, conv4");
    }

    @Test
    void trainedClassifierIsSavedAndExceedsChance() throws Exception {
        runExample("train-classifier", "--set=epochs=2");

        assertThat(parseDouble(
                        ventral.readTable("out/train-classifier/metrics.csv").get(0), "accuracy"))
                .isGreaterThan(0.3);
        assertThat(directory.resolve("out/train-classifier/classifier.zip")).isNotEmptyFile();
    }

    @Test
    void fineTuningNamesItsSourceAndFrozenLayers() throws Exception {
        runExample("fine-tune-classifier", "--set=epochs=1", "--set=frozen_layers=conv1,conv2");

        assertThat(directory.resolve("out/fine-tune-classifier/report.html"))
                .content()
                .contains("with a new output layer; the layers conv1, conv2 were frozen");
        assertThat(directory.resolve("out/fine-tune-classifier/classifier.zip")).isNotEmptyFile();
    }

    @Test
    void compareRdmsGivesIntervalsCeilingsAndPairedTests() throws Exception {
        String output = runExample("compare-rdms", "--set=bootstrap=50");

        assertThat(ventral.readTable("out/compare-rdms/similarity.csv"))
                .hasSize(7 * 4)
                .allSatisfy(row -> {
                    assertThat(parseDouble(row, "rsa"))
                            .isStrictlyBetween(parseDouble(row, "low"), parseDouble(row, "high"));
                    assertThat(parseDouble(row, "ceiling_low"))
                            .isStrictlyBetween(0.0, parseDouble(row, "ceiling_high"));
                });
        assertThat(ventral.readTable("out/compare-rdms/similarity_tests.csv")).hasSize(21 * 4);
        assertThat(output).contains("the noise ceiling is");
        assertThat(directory.resolve("out/compare-rdms/report.html")).content().contains("corrected p");
    }

    @Test
    void timeResolvedFindsTheSimulatedLatencies() throws Exception {
        String output = runExample("time-resolved", "--set=region=V1,IT", "--set=layers=conv2");

        assertThat(ventral.readTable("out/time-resolved/scores.csv"))
                .hasSize(2 * 12)
                .allSatisfy(row -> {
                    assertThat(parseDouble(row, "time_end") - parseDouble(row, "time_start"))
                            .isEqualTo(20);
                    assertThat(parseDouble(row, "peak_latency"))
                            .isEqualTo(row.get("region").equals("V1") ? 70 : 130);
                });
        assertThat(output).contains("peak latency in V1 is 70 for conv2");
    }

    @Test
    void partitionVarianceGivesSharesAndPartsInEveryRegion() throws Exception {
        String output = runExample("partition-variance", "--set=splits=2");

        List<CSVRecord> rows = ventral.readTable("out/partition-variance/variance.csv");
        assertThat(rows).hasSize(4 * (1 + 7 + 2 + 3));
        assertThat(rows)
                .filteredOn(row -> row.get("component").equals("total"))
                .allSatisfy(
                        row -> assertThat(parseDouble(row, "r2")).isStrictlyBetween(0.0, parseDouble(row, "ceiling")));
        assertThat(output).contains("the joint fit explains", "is unique to pixels");
    }

    @Test
    void graphHasOneRowPerRegionPair() throws Exception {
        runExample("roi-graph");

        assertThat(ventral.readTable("out/roi-graph/edges.csv")).hasSize(6);
        assertThat(ventral.readTable("out/roi-graph/methods.csv"))
                .extracting(row -> row.get("method"))
                .contains("learned", "partial_correlation", "exhaustive");
    }

    @Test
    void nextRunDeletesWorkspaceOfKilledRun() throws Exception {
        Process killed = ventral.startProcess("run", "play-doom", "--set=episodes=1000000");
        InstalledRunner.waitUntil("the player", () -> ventral.readOutput().contains("Doom Player"));
        killed.destroyForcibly().waitFor();
        assertThat(directory.resolve("tmp")).isNotEmptyDirectory();

        Process cancelled = ventral.startProcess("run", "play-doom", "--set=episodes=1000000");
        InstalledRunner.waitUntil("the player", () -> ventral.readOutput().contains("Doom Player"));
        cancelled.destroy();
        cancelled.waitFor();

        assertThat(ventral.readOutput()).contains("Cancelled.").doesNotContain("\tat ");
        assertThat(directory.resolve("tmp")).isEmptyDirectory();
        assertThat(directory.resolve("out/play-doom/report.html")).doesNotExist();
    }

    /** Runs an example, and asserts the invariants that all examples share. */
    private String runExample(String example, String... options) throws Exception {
        String output = ventral.runAndAssertExitCode(0, "run", example, options);
        Path results = directory.resolve("out").resolve(example);
        assertThat(results.resolve("report.html")).isNotEmptyFile();
        assertThat(JsonParser.parseString(Files.readString(results.resolve("provenance.json")))
                        .getAsJsonObject()
                        .get("host")
                        .getAsString())
                .isEqualTo("runner");
        try (Stream<Path> files = Files.walk(results)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains(directory.toString()))
                        .as(file + " contains its absolute path")
                        .isFalse();
            }
        }
        assertThat(directory.resolve("tmp")).isEmptyDirectory();
        return output;
    }

    private static double parseDouble(CSVRecord row, String column) {
        return Double.parseDouble(row.get(column));
    }
}
