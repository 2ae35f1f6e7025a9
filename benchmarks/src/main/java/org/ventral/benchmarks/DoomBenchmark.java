package org.ventral.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.ventral.core.ActionPolicy;
import org.ventral.core.RolloutCollector;
import org.ventral.doom.DoomEngine;
import org.ventral.doom.DoomGame;
import org.ventral.doom.embedded.EmbeddedEngine;
import org.ventral.doom.vizdoom.ScenarioFile;
import org.ventral.doom.vizdoom.ViZDoomEngine;
import org.ventral.doom.vizdoom.ViZDoomInstallation;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Table;
import org.ventral.nodes.doom.DoomEnvironment;
import org.ventral.nodes.doom.DoomPlayer;

/**
 * Random play at frame skip 4 on the embedded engine and on the ViZDoom that VENTRAL_VIZDOOM names, in steps per
 * CPU-second of all threads and processes. Linux only.
 */
final class DoomBenchmark implements Benchmark {
    private static final String UNIT = "steps/s";
    private static final double CLOCK_TICKS_PER_SECOND = 100;

    @Override
    public String name() {
        return "doom";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        ViZDoomInstallation installation = ViZDoomInstallation.find(null);
        BenchmarkContext vizdoomContext = context.withViZDoomPython();
        int steps = context.isSmokeTest() ? 1_000 : 20_000;
        for (String scenario : EmbeddedEngine.SCENARIOS) {
            Path cfg = installation.getScenarioFile(scenario);
            double nativeSizeRate = measureStepRate(new EmbeddedEngine(scenario), 5 * steps, DoomGame::getScreen);
            double pythonRate =
                    vizdoomContext.runPeer("doom.py", cfg, steps).get("rate").getAsDouble();
            context.printComparison(
                    scenario + ", 160x120, CPU time", UNIT, nativeSizeRate, "ViZDoom's Python API", pythonRate);

            double resizedRate = measureStepRate(new EmbeddedEngine(scenario), 2 * steps, DoomGame::getFrame);
            ViZDoomEngine vizdoom = ViZDoomEngine.start(installation, new ScenarioFile(cfg, installation));
            String peer = "ViZDoom " + vizdoom.getDescription();
            context.printComparison(
                    scenario + ", resized to 128x128, CPU time",
                    UNIT,
                    resizedRate,
                    peer,
                    measureStepRate(vizdoom, steps, DoomGame::getFrame));

            context.printComparison(
                    scenario + ", whole Doom Player node, CPU time",
                    UNIT,
                    measurePlayerRate(context, scenario, "embedded"),
                    peer,
                    measurePlayerRate(context, scenario, "vizdoom"));
        }
    }

    /** Renders every state. A warm-up of {@code steps / 2} steps precedes the measurement. */
    private static double measureStepRate(DoomEngine engine, int steps, Consumer<DoomGame> observer)
            throws IOException {
        try (DoomGame game = new DoomGame(engine, 4)) {
            playSteps(game, steps / 2, observer);
            double startSeconds = readCpuSeconds();
            playSteps(game, steps, observer);
            return steps / (readCpuSeconds() - startSeconds);
        }
    }

    private static void playSteps(DoomGame game, int steps, Consumer<DoomGame> observer) throws IOException {
        RolloutCollector collector = new RolloutCollector(game, new RolloutCollector.Listener() {
            @Override
            public void beforeStep(int stepIndex, int action) {
                observer.accept(game);
            }
        });
        int remainingSteps = steps;
        for (int seed = 1; remainingSteps > 0; seed++) {
            remainingSteps -= collector
                    .runEpisode(seed, ActionPolicy.RANDOM, remainingSteps)
                    .stepCount();
        }
    }

    /**
     * Includes start-up, the frames table and the clip. Without a model, the embedded engine renders only the frames
     * that those store.
     */
    private static double measurePlayerRate(BenchmarkContext context, String scenario, String engine)
            throws IOException {
        Artifact game = context.runNode(new DoomEnvironment(), Map.of("scenario", scenario, "engine", engine))
                .get(DoomEnvironment.ENVIRONMENT);
        double startSeconds = readCpuSeconds();
        Table episodes = context.runNode(new DoomPlayer(), Map.of("episodes", context.isSmokeTest() ? 2 : 100), game)
                .get(DoomPlayer.EPISODES);
        double seconds = readCpuSeconds() - startSeconds;
        int column = episodes.spec().findColumn("steps").orElseThrow();
        double[] steps = {0};
        episodes.forEach(row -> steps[0] += row.getDouble(column));
        return steps[0] / seconds;
    }

    /** The CPU time of this JVM and of its terminated and running child processes. */
    private static double readCpuSeconds() throws IOException {
        String stat = Files.readString(Path.of("/proc/self/stat"));
        String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
        long ticks = Arrays.stream(afterName, 11, 15).mapToLong(Long::parseLong).sum();
        long runningMillis = ProcessHandle.current()
                .descendants()
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
                .sum();
        return ticks / CLOCK_TICKS_PER_SECOND + runningMillis / 1e3;
    }
}
