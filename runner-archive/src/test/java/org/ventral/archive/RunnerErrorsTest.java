package org.ventral.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunnerErrorsTest {
    @TempDir
    Path directory;

    /** Writes random values, and returns the argument that assigns the file to the variable {@code name}. */
    private String writeTable(String name, String idPrefix, int rowCount, int columnCount) throws IOException {
        Random random = new Random(name.hashCode());
        StringBuilder csv = new StringBuilder("stimulus_id");
        for (int column = 0; column < columnCount; column++) {
            csv.append(",V1:").append(column);
        }
        for (int row = 0; row < rowCount; row++) {
            csv.append('\n').append(idPrefix).append(row);
            random.ints(columnCount, 0, 10).forEach(value -> csv.append(',').append(value));
        }
        return "--set=" + name + "=" + Files.writeString(directory.resolve(name + ".csv"), csv);
    }

    @Test
    void errorDuringPreloadIsLastOutputLine() throws Exception {
        String output = new InstalledRunner(directory)
                .runAndAssertExitCode(
                        4,
                        "run",
                        "score-features",
                        writeTable("features", "a", 30, 3),
                        writeTable("recordings", "b", 30, 3));

        assertThat(output.lines().toList().getLast()).startsWith("Neural Predictivity (#3): ");
        assertThat(output).doesNotContain("\tat ");
    }

    @Test
    void suggestedHeapSizeCompletesRun() throws Exception {
        String[] options = {
            writeTable("features", "a", 1600, 20), writeTable("recordings", "a", 1600, 8), "--set=bootstrap=0"
        };
        InstalledRunner ventral = new InstalledRunner(directory);
        ventral.environment.put("JAVA_OPTS", "-Xmx64m");
        String output = ventral.runAndAssertExitCode(4, "run", "compare-rdms", options);
        assertThat(output).contains("the heap limit allows");

        ventral.environment.put("JAVA_OPTS", output.replaceAll("(?s).*(-Xmx\\w+).*", "$1"));

        assertThat(ventral.runAndAssertExitCode(0, "run", "compare-rdms", options))
                .contains("report.html");
    }
}
