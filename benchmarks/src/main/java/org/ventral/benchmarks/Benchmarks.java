package org.ventral.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ventral.core.ParallelExecutor;

/**
 * The main class of {@code benchmarks/run}. Arguments: a temporary directory, the Python executable, then benchmark
 * names and --smoke.
 */
public final class Benchmarks {
    private static final List<Benchmark> ALL = List.of(
            new DoomBenchmark(),
            new FileReadingBenchmark(),
            new ClassifierBenchmark(),
            new DqnBenchmark(),
            new PpoBenchmark(),
            new TimeToReturnBenchmark(),
            new ForwardPassBenchmark(),
            new ResNet50Benchmark(),
            new ResNet18Benchmark(),
            new PlsBenchmark("pls-tall", 2560, 1000, 168),
            new PlsBenchmark("pls-wide", 640, 23_328, 50),
            new TangBenchmark(),
            new RidgeBenchmark("ridge-voxels", 3300, 4096, 20_000, List.of("numpy", "torch")),
            new RidgeBenchmark("ridge-nsd", 9841, 50_000, 40_000, List.of()),
            new RidgeBenchmark("ridge-tall", 73_000, 768, 2500, List.of()),
            new PublicSetBenchmark(),
            new BrainScoreBenchmark(),
            new RsaBenchmark(),
            new BandedRidgeBenchmark(2200, 1000, 5000),
            new AtlasGraphBenchmark(),
            new GraphBenchmark(),
            new KnimeNodesBenchmark());

    private Benchmarks() {}

    public static void main(String[] arguments) throws IOException {
        List<String> names = new ArrayList<>(List.of(arguments).subList(2, arguments.length));
        BenchmarkContext context = new BenchmarkContext(Path.of(arguments[0]), arguments[1], names.remove("--smoke"));
        List<String> knownNames = ALL.stream().map(Benchmark::name).toList();
        if (!knownNames.containsAll(names)) {
            System.err.println("The benchmarks are " + String.join(", ", knownNames) + ".");
            System.exit(2);
        }
        System.out.println("| Job, on " + ParallelExecutor.getDefaultThreadCount()
                + " threads | Ventral | Peer | Ratio |\n|---|---|---|---|");
        for (Benchmark benchmark : ALL) {
            if (names.isEmpty() || names.contains(benchmark.name())) {
                benchmark.run(context);
            }
        }
    }
}
