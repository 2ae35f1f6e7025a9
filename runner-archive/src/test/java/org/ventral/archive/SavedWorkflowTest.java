package org.ventral.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.SavedSamples;

/** Runs the workflows that the first release saved, into the output directories that it wrote. */
class SavedWorkflowTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void runReplacesStoredResultsWithEqualScores(boolean hasStoredCheckpoints) throws Exception {
        InstalledRunner ventral = new InstalledRunner(directory);
        SavedSamples.extractArchive("results.zip", directory);
        if (hasStoredCheckpoints) {
            SavedSamples.extractArchive("checkpoints.zip", directory.resolve("cache"));
        }
        List<CSVRecord> expected = ventral.readTable("results/scores.csv");

        String output = ventral.runAndAssertExitCode(
                0, "run", SavedSamples.getPath("all-nodes.knwf").toString(), "--out=results");

        assertThat(output)
                .contains("[20/20]", "Mean return of agent on simpler_basic")
                .doesNotContain("Warning");
        assertThat(directory.resolve("results/report.html")).content().contains("Format 1 sample");
        assertThat(ventral.readTable("results/curve.csv"))
                .map(row -> row.get("steps"))
                .endsWith("120");
        List<CSVRecord> actual = ventral.readTable("results/scores.csv");
        assertThat(actual).hasSize(10).hasSameSizeAs(expected);
        for (int rowIndex = 0; rowIndex < expected.size(); rowIndex++) {
            CSVRecord expectedRow = expected.get(rowIndex);
            CSVRecord actualRow = actual.get(rowIndex);
            assertThat(actualRow.toMap())
                    .containsKeys(expectedRow.toMap().keySet().toArray(String[]::new));
            for (String column : List.of("model", "step", "layer", "region", "method", "features", "components")) {
                assertThat(actualRow.get(column)).as(column).isEqualTo(expectedRow.get(column));
            }
            // Training amplifies rounding differences between CPUs, so only untrained weights have fixed scores.
            if (expectedRow.get("step").equals("0")) {
                assertThat(parseRawScore(actualRow)).isCloseTo(parseRawScore(expectedRow), within(1e-4));
            }
        }
    }

    @Test
    void sweepExtendsStoredRuns() throws Exception {
        InstalledRunner ventral = new InstalledRunner(directory);
        SavedSamples.extractArchive("sweep.zip", directory);
        List<CSVRecord> expected = ventral.readTable("sweep/scores.csv");

        ventral.runAndAssertExitCode(
                0,
                "sweep",
                SavedSamples.getPath("sweep-workflow.knwf").toString(),
                "--vary=split_seed=1,2,3",
                "--out=sweep");

        List<CSVRecord> actual = ventral.readTable("sweep/scores.csv");
        assertThat(actual).map(row -> row.get("split_seed")).containsExactly("1", "2", "3");
        for (int rowIndex = 0; rowIndex < expected.size(); rowIndex++) {
            assertThat(parseRawScore(actual.get(rowIndex)))
                    .isCloseTo(parseRawScore(expected.get(rowIndex)), within(1e-4));
        }
        assertThat(directory.resolve("sweep/runs").toFile().list())
                .hasSize(3)
                .contains("split_seed=1_2f93442c", "split_seed=2_e050fa15");
    }

    private static double parseRawScore(CSVRecord row) {
        return Double.parseDouble(row.get("raw"));
    }
}
