package org.ventral.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.ventral.core.ParallelExecutor;
import org.ventral.doom.vizdoom.ViZDoomInstallation;
import org.ventral.node.api.Host;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.PortValue;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.runner.host.Console;
import org.ventral.runner.host.LocationResolver;
import org.ventral.runner.host.RunnerHost;

/**
 * Runs nodes on the runner's host, and peer implementations in Python.
 *
 * @param directory for inputs and temporary files; deleted at the end
 * @param isSmokeTest whether to use minimal sizes, only to check that the benchmark runs
 */
record BenchmarkContext(Path directory, String python, boolean isSmokeTest) {
    /** A node's outputs, and the wall-clock time of its whole execution. */
    record TimedResult(NodeDeclaration declaration, List<PortValue> outputs, double seconds) {
        <V extends PortValue> V get(Port<V> port) {
            return port.type().cast(outputs.get(declaration.outputs().indexOf(port)));
        }
    }

    /** Writes a table's rows. */
    interface RowSource {
        void writeRows(TableWriter rows) throws IOException;
    }

    /** Runs a node. {@code inputs} fill its input ports in order; later ports stay unconnected. */
    TimedResult runNode(Node<?> node, Map<String, ?> settings, PortValue... inputs) throws IOException {
        List<List<PortValue>> ports = new ArrayList<>();
        for (int i = 0; i < node.getDeclaration().inputs().size(); i++) {
            ports.add(i < inputs.length ? List.of(inputs[i]) : List.of());
        }
        try (RunnerHost host = createHost()) {
            long start = System.nanoTime();
            List<PortValue> outputs = NodeCall.of(node, settings).execute(ports, host);
            return new TimedResult(node.getDeclaration(), outputs, (System.nanoTime() - start) / 1e9);
        }
    }

    /** A context whose peers run in the Python of the ViZDoom that VENTRAL_VIZDOOM names. */
    BenchmarkContext withViZDoomPython() throws IOException {
        return new BenchmarkContext(
                directory, Objects.requireNonNull(ViZDoomInstallation.find(null).python()), isSmokeTest);
    }

    /** A table as the runner stores it. */
    Table createTable(TableSpec spec, RowSource rowSource) throws IOException {
        try (RunnerHost host = createHost()) {
            Host.TableStore store = host.createTable(spec);
            rowSource.writeRows(store);
            return store.finish(spec);
        }
    }

    /**
     * Runs a script of {@code benchmarks/peers} with a node's thread count. Returns the JSON object on its last line of
     * output, which holds its own timing without start-up.
     */
    JsonObject runPeer(String script, Object... arguments) throws IOException {
        Path peers = Path.of(Objects.requireNonNull(System.getProperty("ventral.root")), "benchmarks", "peers");
        List<String> command =
                new ArrayList<>(List.of(python, peers.resolve(script).toString()));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        for (String variable : List.of("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")) {
            builder.environment().put(variable, Integer.toString(ParallelExecutor.getDefaultThreadCount()));
        }
        Process process = builder.start();
        List<String> lines = new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .toList();
        if (process.onExit().join().exitValue() != 0 || lines.isEmpty()) {
            throw new IOException(script + " failed");
        }
        return JsonParser.parseString(lines.get(lines.size() - 1)).getAsJsonObject();
    }

    /** Prints a row of the result table. A unit that ends in {@code /s} is a rate; any other is a cost. */
    void printComparison(String job, String unit, double ventralValue, String peer, double peerValue) {
        double ratio = unit.endsWith("/s") ? ventralValue / peerValue : peerValue / ventralValue;
        System.out.printf(
                Locale.ROOT,
                "| %s | %s %s | %s %s | %.1fx |%n",
                job,
                formatValue(ventralValue),
                unit,
                peer,
                formatValue(peerValue),
                ratio);
    }

    private static String formatValue(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%,.0f" : "%.3g", value);
    }

    private RunnerHost createHost() {
        PrintWriter silent = new PrintWriter(PrintWriter.nullWriter());
        Console console = new Console(silent, silent, false, () -> false);
        return new RunnerHost("", new LocationResolver(directory), directory, console, warning -> {});
    }
}
