package org.ventral.benchmarks;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ventral.core.Progress;
import org.ventral.doom.ScenarioPreset;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.NodeCall;
import org.ventral.nodes.doom.DoomEnvironment;
import org.ventral.nodes.train.AgentTrainer;

/**
 * The wall-clock time until the mean return of the last 20 training episodes of {@code defend_the_center} reaches a
 * target, with seed 1. The peers play real ViZDoom, with the same hyperparameters and reward shaping. VENTRAL_VIZDOOM
 * names an environment with {@code requirements-doom.txt}.
 */
final class TimeToReturnBenchmark implements Benchmark {
    private static final Pattern RECENT_RETURN = Pattern.compile("recent return (\\S+)");
    private static final int TIMEOUT_SECONDS = 1200;

    /** {@code scriptMode} is the script's first argument. */
    private record Peer(String name, String script, String scriptMode) {}

    @Override
    public String name() {
        return "time-to-return";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        ScenarioPreset preset = ScenarioPreset.findByName("defend_the_center").orElseThrow();
        compareAlgorithm(
                context,
                "ppo",
                preset.ppo().stepCount(),
                new Peer("Stable-Baselines3", "doom_stable_baselines.py", "ppo"),
                new Peer("Sample Factory", "doom_sample_factory.py", "serial"));
        compareAlgorithm(
                context,
                "dqn",
                preset.dqn().stepCount(),
                new Peer("Stable-Baselines3", "doom_stable_baselines.py", "dqn"));
    }

    private static void compareAlgorithm(BenchmarkContext context, String algorithm, int steps, Peer... peers)
            throws IOException {
        // Any first episode reaches the smoke test's target.
        int targetReturn = context.isSmokeTest() ? -1 : 10;
        double seconds = measureSeconds(context, algorithm, targetReturn);
        for (Peer peer : peers) {
            JsonObject result = context.withViZDoomPython()
                    .runPeer(peer.script, peer.scriptMode, steps, targetReturn, TIMEOUT_SECONDS);
            context.printComparison(
                    algorithm.toUpperCase(Locale.ROOT) + " to a return of " + targetReturn + " on defend_the_center",
                    "s",
                    seconds,
                    peer.name + (result.get("reached").getAsBoolean() ? "" : ", not reached after"),
                    result.get("seconds").getAsDouble());
        }
    }

    /** Cancels the trainer when its progress message shows the target. NaN if it never does. */
    private static double measureSeconds(BenchmarkContext context, String algorithm, int targetReturn)
            throws IOException {
        Artifact game = context.runNode(new DoomEnvironment(), Map.of("scenario", "defend_the_center"))
                .get(DoomEnvironment.ENVIRONMENT);
        Progress progress = new Progress() {
            @Override
            public void report(double fraction, String message) {
                Matcher matcher = RECENT_RETURN.matcher(message);
                if (matcher.find() && Double.parseDouble(matcher.group(1)) >= targetReturn) {
                    throw new CancellationException();
                }
            }

            @Override
            public void checkCancelled() {}
        };
        long start = System.nanoTime();
        try {
            NodeCall.of(new AgentTrainer(), Map.of("algorithm", algorithm))
                    .execute(List.of(List.of(game), List.of()), new DiscardingHost(context.directory(), progress));
            return Double.NaN;
        } catch (CancellationException e) {
            return (System.nanoTime() - start) / 1e9;
        }
    }
}
