package org.ventral.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.ventral.core.TestData;
import org.ventral.runner.host.Console;

/** Runs the example workflows on files as labs save them. The format is described in {@code cases/README.md}. */
class RegressionCasesTest {
    private static final Path CASES = TestData.getRepositoryPath("plugins/org.ventral.runner/src/test/resources/cases");
    private static final int NODE_FAILURE_EXIT_CODE = 4;

    /** In {@code q.onnx}, the ReLU is module 1 of a {@code Sequential}. */
    private static final Pattern RELU_LAYER = Pattern.compile("(?i).*relu.*|1");

    @TempDir
    Path temporaryDirectory;

    @ParameterizedTest(name = "{0}: {2}")
    @CsvFileSource(resources = "/cases/expected.csv", numLinesToSkip = 1)
    void returnsExpectedScoreOrNamesAmbiguity(
            String caseName,
            String example,
            String variables,
            String column,
            double expected,
            double tolerance,
            String acceptedErrorText)
            throws IOException {
        Path outputDirectory = temporaryDirectory.resolve("out");
        Path workflow = TestData.getRepositoryPath("example-workflows/" + example);
        List<String> arguments = new ArrayList<>(List.of("run", workflow.toString(), "--out=" + outputDirectory));
        for (String assignment : variables.split(" ")) {
            String[] keyAndValue = assignment.split("=");
            Path file = CASES.resolve(caseName).resolve(keyAndValue[1]);
            arguments.add("--set=" + (Files.exists(file) ? keyAndValue[0] + "=" + file : assignment));
        }
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        Console console = new Console(writer, writer, false, () -> false);

        int exitCode = new Ventral(temporaryDirectory, Files.createTempDirectory(temporaryDirectory, "tmp"), console)
                .execute(arguments, writer);

        if (exitCode == NODE_FAILURE_EXIT_CODE && acceptedErrorText != null) {
            // The case's own path must not satisfy the assertion.
            assertThat(output.toString().replace(caseName, "")).contains(acceptedErrorText);
            assertThat(outputDirectory.resolve("scores.csv")).doesNotExist();
            return;
        }
        assertThat(exitCode).as(output.toString()).isZero();
        boolean isOnnxModel = variables.contains(".onnx");
        assertThat(readScores(outputDirectory))
                .filteredOn(row ->
                        !isOnnxModel || RELU_LAYER.matcher(row.get("layer")).matches())
                .singleElement()
                .satisfies(
                        row -> assertThat(Double.parseDouble(row.get(column))).isCloseTo(expected, within(tolerance)));
    }

    private static List<CSVRecord> readScores(Path outputDirectory) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
        try (CSVParser parser = CSVParser.parse(outputDirectory.resolve("scores.csv"), UTF_8, format)) {
            return parser.getRecords();
        }
    }
}
