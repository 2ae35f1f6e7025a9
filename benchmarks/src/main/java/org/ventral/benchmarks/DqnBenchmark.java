package org.ventral.benchmarks;

import java.io.IOException;
import java.util.Map;
import org.ventral.node.api.Artifact;
import org.ventral.nodes.doom.DoomEnvironment;
import org.ventral.nodes.train.DqnTrainer;

/** The whole DQN Trainer, including the game, against Stable-Baselines3 on a no-op environment. */
final class DqnBenchmark implements Benchmark {
    @Override
    public String name() {
        return "dqn";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        int steps = context.isSmokeTest() ? 24 : 3000;
        int warmUpSteps = context.isSmokeTest() ? 8 : 300;
        Artifact game = context.runNode(new DoomEnvironment(), Map.of("scenario", "defend_the_center"))
                .get(DoomEnvironment.ENVIRONMENT);
        // Warms up the JIT compiler.
        context.runNode(new DqnTrainer(), Map.of("steps", 2 * warmUpSteps, "warm_up", warmUpSteps), game);
        double seconds = context.runNode(new DqnTrainer(), Map.of("steps", steps, "warm_up", warmUpSteps), game)
                .seconds();
        double peerRate =
                context.runPeer("dqn_speed.py", steps, warmUpSteps).get("rate").getAsDouble();
        context.printComparison("DQN on defend_the_center", "steps/s", steps / seconds, "Stable-Baselines3", peerRate);
    }
}
