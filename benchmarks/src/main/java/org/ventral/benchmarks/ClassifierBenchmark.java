package org.ventral.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.nodes.train.ImageClassifierTrainer;

/**
 * The whole Image Classifier Trainer, with reading its table, validation and saving its model, against PyTorch's bare
 * training loop on tensors in memory.
 */
final class ClassifierBenchmark implements Benchmark {
    private record Workload(String maps, int batchSize, int epochCount) {}

    private static final List<Workload> WORKLOADS = List.of(
            new Workload("16,32,64,32", 32, 10),
            new Workload("16,32,64,32", 8, 6),
            new Workload("16,32,64,32", 128, 10),
            new Workload("8,16,32,16", 32, 20),
            new Workload("32,64,128,64", 32, 4));

    @Override
    public String name() {
        return "classifier";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        int imageCount = context.isSmokeTest() ? 32 : 1034;
        Table images = createNoiseTable(context, imageCount);
        // Warms up the JIT compiler.
        context.runNode(new ImageClassifierTrainer(), Map.of("epochs", 1, "seed", 0), images);
        for (Workload workload : context.isSmokeTest() ? List.of(new Workload("8,16,32,16", 32, 1)) : WORKLOADS) {
            BenchmarkContext.TimedResult result = context.runNode(
                    new ImageClassifierTrainer(),
                    Map.of(
                            "maps",
                            workload.maps,
                            "batch_size",
                            workload.batchSize,
                            "epochs",
                            workload.epochCount,
                            "validation",
                            0.01),
                    images);
            double peerRate = context.runPeer(
                            "classifier_speed.py", workload.maps, workload.batchSize, imageCount / 32 * 32)
                    .get("rate")
                    .getAsDouble();
            context.printComparison(
                    "Classifier training, maps " + workload.maps + ", batch " + workload.batchSize,
                    "images/s",
                    getImagesSeen(result.get(ImageClassifierTrainer.CURVE)) / result.seconds(),
                    "PyTorch",
                    peerRate);
        }
    }

    static long getImagesSeen(Table curve) {
        int column = curve.spec().requireColumn(Column.ofInt("images_seen"), "curve");
        AtomicLong last = new AtomicLong();
        curve.forEach(row -> last.set((long) row.getDouble(column)));
        return last.get();
    }

    /** Ten classes. One image of each is held out, so that the training images fill whole batches. */
    static Table createNoiseTable(BenchmarkContext context, int imageCount) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        return context.createTable(TableSpec.of(Columns.IMAGE, Columns.LABEL), rows -> {
            for (int i = 0; i < imageCount; i++) {
                RgbImage image = RgbImage.createBlack(128, 128);
                random.nextBytes(image.rgb());
                rows.addRow(Picture.of(image), "class " + i % 10);
            }
        });
    }
}
