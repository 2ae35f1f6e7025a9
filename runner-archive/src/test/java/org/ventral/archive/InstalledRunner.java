package org.ventral.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The built runner, started through its launcher script, with its working, temporary and cache directories under one
 * parent.
 */
final class InstalledRunner {
    static final Path HOME = Path.of("target/unpacked/ventral").toAbsolutePath();

    final Path directory;
    final Map<String, String> environment = new HashMap<>();
    Path home = HOME;

    InstalledRunner(Path directory) throws IOException {
        this.directory = directory;
        environment.put(
                "TMPDIR", Files.createDirectories(directory.resolve("tmp")).toString());
        environment.put("VENTRAL_CACHE", directory.resolve("cache").toString());
    }

    Process startProcess(String command, String example, String... options) throws IOException {
        List<String> commandLine = new ArrayList<>(List.of(
                home.resolve("ventral").toString(),
                command,
                home.resolve("example-workflows").resolve(example).toString()));
        commandLine.addAll(List.of(options));
        ProcessBuilder builder = new ProcessBuilder(commandLine)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("output.txt").toFile());
        builder.environment().putAll(environment);
        return builder.start();
    }

    /** Runs to completion, asserts the exit code, and returns the output. */
    String runAndAssertExitCode(int expectedExitCode, String command, String example, String... options)
            throws Exception {
        Process process = startProcess(command, example, options);
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("it ends").isTrue();
            assertThat(process.exitValue()).as(readOutput()).isEqualTo(expectedExitCode);
            assertThat(readOutput()).as("JVM warnings and stack traces").doesNotContain("WARNING", "\tat ");
            return readOutput();
        } finally {
            process.destroy();
        }
    }

    String readOutput() throws IOException {
        return Files.readString(directory.resolve("output.txt"));
    }

    List<CSVRecord> readTable(String file) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
        try (CSVParser parser = CSVParser.parse(directory.resolve(file), StandardCharsets.UTF_8, format)) {
            return parser.getRecords();
        }
    }

    static void waitUntil(String description, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(3));
        while (!condition.call()) {
            assertThat(Instant.now()).as("waiting for " + description).isBefore(deadline);
            Thread.sleep(100);
        }
    }
}
