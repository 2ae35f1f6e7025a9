package org.ventral.benchmarks;

import java.io.IOException;
import java.util.Map;
import org.ventral.nodes.train.ImageClassifierTrainer;

/** As {@link ClassifierBenchmark}, for ResNet-18 on images of 128 x 128 in batches of 32. */
final class ResNet18Benchmark implements Benchmark {
    @Override
    public String name() {
        return "resnet18";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        int imageCount = context.isSmokeTest() ? 32 : 1034;
        // Warms up the JIT compiler.
        context.runNode(
                new ImageClassifierTrainer(),
                Map.of("architecture", "resnet18", "epochs", 1),
                ClassifierBenchmark.createNoiseTable(context, 32));
        BenchmarkContext.TimedResult result = context.runNode(
                new ImageClassifierTrainer(),
                Map.of("architecture", "resnet18", "epochs", context.isSmokeTest() ? 1 : 3, "validation", 0.01),
                ClassifierBenchmark.createNoiseTable(context, imageCount));
        context.printComparison(
                "ResNet-18 training, batch 32",
                "images/s",
                ClassifierBenchmark.getImagesSeen(result.get(ImageClassifierTrainer.CURVE)) / result.seconds(),
                "PyTorch",
                context.runPeer("resnet.py", "train", imageCount / 32 * 32)
                        .get("rate")
                        .getAsDouble());
    }
}
