package org.ventral.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.ventral.node.api.Artifact;
import org.ventral.nodes.doom.DoomEnvironment;
import org.ventral.nodes.train.PpoTrainer;

/**
 * The whole PPO Trainer on each engine, against Stable-Baselines3 and Sample Factory on real ViZDoom, with the same
 * network, rollouts, minibatches and epochs. VENTRAL_VIZDOOM names an environment with {@code requirements-doom.txt}.
 */
final class PpoBenchmark implements Benchmark {
    /** The default number of environments times the default rollout length. */
    private static final int ROLLOUT_SIZE = 256;

    @Override
    public String name() {
        return "ppo";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        int steps = (context.isSmokeTest() ? 2 : 16) * ROLLOUT_SIZE;
        double baselinesRate = measurePeerRate(context, "doom_stable_baselines.py", "ppo", steps);
        double factoryRate = Math.max(
                measurePeerRate(context, "doom_sample_factory.py", "serial", steps),
                measurePeerRate(context, "doom_sample_factory.py", "async", steps));
        for (String engine : List.of("embedded", "vizdoom")) {
            Artifact game = context.runNode(
                            new DoomEnvironment(), Map.of("scenario", "defend_the_center", "engine", engine))
                    .get(DoomEnvironment.ENVIRONMENT);
            // Warms up the JIT compiler.
            context.runNode(new PpoTrainer(), Map.of("steps", steps / 8), game);
            double rate = steps
                    / context.runNode(new PpoTrainer(), Map.of("steps", steps), game)
                            .seconds();
            String job = "PPO on defend_the_center, engine=" + engine;
            context.printComparison(job, "steps/s", rate, "Stable-Baselines3", baselinesRate);
            context.printComparison(job, "steps/s", rate, "Sample Factory", factoryRate);
        }
    }

    private static double measurePeerRate(BenchmarkContext context, String script, String mode, int steps)
            throws IOException {
        return context.withViZDoomPython()
                .runPeer(script, mode, steps, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY)
                .get("rate")
                .getAsDouble();
    }
}
