package org.ventral.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.TimingLog;

/**
 * Times every node of {@code benchmarks/all-nodes} in KNIME, under each table backend, against the runner. {@code
 * VENTRAL_KNIME} names a KNIME installation that has Ventral. Each run is a new process with an empty cache.
 */
final class KnimeNodesBenchmark implements Benchmark {
    private static final int RDM_STIMULUS_COUNT = 200;
    private static final int REPETITION_COUNT = 3;
    private static final String COLUMNAR_OPTIONS =
            "-Dknime.tablebackend=org.knime.core.data.columnar.ColumnarTableBackend -Dknime.tablebackend.force=true";

    @Override
    public String name() {
        return "knime-nodes";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        String installation = System.getenv("VENTRAL_KNIME");
        if (installation == null) {
            System.err.println(name() + " is skipped: set VENTRAL_KNIME to a KNIME installation that has Ventral.");
            return;
        }
        List<String> knimeArguments = List.of("--knime", installation);
        Map<String, Double> runner = measureNodes(context, List.of(), "");
        Map<String, Double> rows = measureNodes(context, knimeArguments, "");
        Map<String, Double> columnar = measureNodes(context, knimeArguments, COLUMNAR_OPTIONS);
        runner.forEach((node, seconds) -> {
            context.printComparison(
                    node + " in KNIME, row backend", "s", Objects.requireNonNull(rows.get(node)), "runner", seconds);
            context.printComparison(
                    node + " in KNIME, columnar backend",
                    "s",
                    Objects.requireNonNull(columnar.get(node)),
                    "runner",
                    seconds);
        });
    }

    /** The minimum time of each node in seconds, by name. */
    private static Map<String, Double> measureNodes(
            BenchmarkContext context, List<String> hostArguments, String javaOptions) throws IOException {
        Map<String, Double> seconds = new LinkedHashMap<>();
        for (int i = 0; i < (context.isSmokeTest() ? 1 : REPETITION_COUNT); i++) {
            for (String line : Files.readAllLines(runWorkflow(context, hostArguments, javaOptions))) {
                String[] fields = line.split("\t", -1);
                seconds.merge(fields[0], Double.parseDouble(fields[1]), Math::min);
            }
        }
        return seconds;
    }

    /** Returns the file of timings. */
    private static Path runWorkflow(BenchmarkContext context, List<String> hostArguments, String javaOptions)
            throws IOException {
        Path root = Path.of(Objects.requireNonNull(System.getProperty("ventral.root")));
        Path directory = Files.createTempDirectory(context.directory(), "nodes");
        List<String> command = new ArrayList<>(List.of(
                root.resolve("ventral").toString(),
                "run",
                root.resolve("benchmarks/all-nodes").toString(),
                "--set",
                "out=" + directory.resolve("results"),
                "--set",
                "rdms=" + writeRdm(directory)));
        if (context.isSmokeTest()) {
            command.addAll(List.of("--set", "steps=400", "--set", "images=200", "--set", "splits=2"));
        }
        command.addAll(hostArguments);
        Path log = directory.resolve("output.log");
        Path timings = directory.resolve("timings.tsv");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("VENTRAL_CACHE", directory.resolve("cache").toString());
        builder.environment().put(TimingLog.VARIABLE, timings.toString());
        builder.environment().merge("JAVA_TOOL_OPTIONS", javaOptions, (inherited, added) -> inherited + " " + added);
        if (builder.start().onExit().join().exitValue() != 0) {
            throw new IOException("The workflow all-nodes failed:\n" + Files.readString(log));
        }
        return timings;
    }

    /** Writes the distances between points on a line. */
    private static Path writeRdm(Path directory) throws IOException {
        return Files.write(
                directory.resolve("rdm.csv"),
                IntStream.range(0, RDM_STIMULUS_COUNT)
                        .mapToObj(row -> IntStream.range(0, RDM_STIMULUS_COUNT)
                                .mapToObj(column -> Integer.toString(Math.abs(row - column)))
                                .collect(Collectors.joining(",")))
                        .toList());
    }
}
