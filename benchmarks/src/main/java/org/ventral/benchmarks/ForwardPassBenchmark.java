package org.ventral.benchmarks;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Columns;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.NodeCall;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.nodes.model.ActivationExtractor;
import org.ventral.nodes.model.ModelReader;

/**
 * The Activation Extractor against PyTorch, reading every layer: first from pixels in memory to vectors in memory, then
 * from PNG to activations on disk. Both warm up first, and report the faster of two in-memory runs.
 */
final class ForwardPassBenchmark implements Benchmark {
    private static final TableSpec IMAGES = TableSpec.of(Columns.STIMULUS_ID, Columns.IMAGE);
    private static final int WARM_UP_IMAGE_COUNT = 200;

    private record Workload(String title, String maps, int imageCount) {}

    @Override
    public String name() {
        return "forward";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        for (Workload workload :
                List.of(new Workload("", "16,32,64,32", 3200), new Workload(", double width", "32,64,128,64", 800))) {
            run(context, workload.title, workload.maps, context.isSmokeTest() ? 8 : workload.imageCount);
        }
    }

    private static void run(BenchmarkContext context, String title, String maps, int imageCount) throws IOException {
        Path directory = Files.createTempDirectory(context.directory(), "images");
        List<List<?>> decoded = new ArrayList<>();
        Table encoded = context.createTable(IMAGES, rows -> {
            for (int i = 0; i < imageCount; i++) {
                Picture picture = Picture.of(createImage(i));
                byte[] png = picture.toPng();
                Files.write(directory.resolve(i + ".png"), png);
                decoded.add(List.of("image" + i, picture));
                rows.addRow("image" + i, Picture.ofEncoded(png));
            }
        });
        Artifact model =
                context.runNode(new ModelReader(), Map.of("maps", maps)).get(ModelReader.MODEL);

        measureInMemorySeconds(context, model, decoded.subList(0, Math.min(WARM_UP_IMAGE_COUNT, imageCount)));
        double firstRun = measureInMemorySeconds(context, model, decoded);
        double inMemory = Math.min(firstRun, measureInMemorySeconds(context, model, decoded));
        double toDisk = context.runNode(new ActivationExtractor(), Map.of("cache", "never"), model, encoded)
                .seconds();
        JsonObject peer = context.runPeer("forward.py", directory, maps);
        context.printComparison(
                "Forward pass, every layer read" + title,
                "images/s",
                imageCount / inMemory,
                "PyTorch",
                peer.get("in_memory").getAsDouble());
        context.printComparison(
                "The same, from PNG to disk" + title,
                "images/s",
                imageCount / toDisk,
                "PyTorch",
                peer.get("to_disk").getAsDouble());
    }

    private static double measureInMemorySeconds(BenchmarkContext context, Artifact model, List<List<?>> images) {
        long start = System.nanoTime();
        NodeCall.of(new ActivationExtractor(), Map.of("cache", "never"))
                .execute(
                        List.of(List.of(model), List.of(new MemoryTable(IMAGES, images)), List.of()),
                        new DiscardingHost(context.directory()));
        return (System.nanoTime() - start) / 1e9;
    }

    /** Smooth blobs, which take about as long to decode as photographs. */
    private static RgbImage createImage(int seed) {
        RgbImage coarse = RgbImage.createBlack(24, 24);
        new Random(seed).nextBytes(coarse.rgb());
        return coarse.resize(StudyArchitecture.DEFAULT_INPUT_SIZE, StudyArchitecture.DEFAULT_INPUT_SIZE);
    }
}
