package org.ventral.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.Snapshot;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.ResNetArchitecture;
import org.ventral.model.spec.Resampling;
import org.ventral.model.spec.Weights;
import org.ventral.neuro.simulation.GeneratedImage;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Picture;
import org.ventral.nodes.model.ActivationExtractor;
import org.ventral.nodes.model.ModelFormats;
import org.ventral.nodes.model.ModelReader;
import org.ventral.nodes.read.ImageReader;

/**
 * ResNet-50 from PNG files to the activations of its four stages on disk, against PyTorch's fastest layout and batch
 * size. Ventral's time includes loading the weights into the back end, and PyTorch's does not.
 */
final class ResNet50Benchmark implements Benchmark {
    private static final int FILE_IMAGE_SIZE = 256;
    private static final int INPUT_SIZE = 224;
    private static final List<Integer> BLOCK_COUNTS = List.of(3, 4, 6, 3);

    @Override
    public String name() {
        return "resnet50";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        int imageCount = context.isSmokeTest() ? 4 : 320;
        Path modelFile = context.directory().resolve("resnet50.zip");
        ModelFormats.VENTRAL_ZIP.write(createModel(), Files.newOutputStream(modelFile));
        Artifact model =
                context.runNode(new ModelReader(), Map.of("model", modelFile)).get(ModelReader.MODEL);
        // Warms up the JIT compiler.
        measureSeconds(context, model, writeImages(context, imageCount / 20 + 1));
        Path directory = writeImages(context, imageCount);
        context.printComparison(
                "ResNet-50, from PNG to four layers on disk",
                "images/s",
                imageCount / measureSeconds(context, model, directory),
                "PyTorch",
                context.runPeer("resnet.py", "extract", directory).get("rate").getAsDouble());
    }

    private static double measureSeconds(BenchmarkContext context, Artifact model, Path directory) throws IOException {
        BenchmarkContext.TimedResult images = context.runNode(new ImageReader(), Map.of("images", directory));
        return images.seconds()
                + context.runNode(
                                new ActivationExtractor(),
                                Map.of("cache", "never"),
                                model,
                                images.get(ImageReader.IMAGES))
                        .seconds();
    }

    private static Path writeImages(BenchmarkContext context, int imageCount) throws IOException {
        Path directory = Files.createTempDirectory(context.directory(), "images");
        for (int i = 0; i < imageCount; i++) {
            Files.write(
                    directory.resolve(i + ".png"),
                    Picture.of(GeneratedImage.of(1, i).image().resize(FILE_IMAGE_SIZE, FILE_IMAGE_SIZE))
                            .toPng());
        }
        return directory;
    }

    /** With random weights, which take as long as trained ones. */
    private static NetworkModel createModel() {
        List<ResNetArchitecture.Stage> stages = IntStream.range(0, BLOCK_COUNTS.size())
                .mapToObj(i -> new ResNetArchitecture.Stage(
                        BLOCK_COUNTS.get(i),
                        List.of(
                                new ResNetArchitecture.BranchConvolution(64 << i, 1, 1),
                                new ResNetArchitecture.BranchConvolution(64 << i, 3, 1),
                                new ResNetArchitecture.BranchConvolution(256 << i, 1, 1)),
                        i == 0 ? 1 : 2,
                        1))
                .toList();
        Preprocessing preprocessing = new Preprocessing(
                INPUT_SIZE,
                INPUT_SIZE,
                List.of(0.485, 0.456, 0.406),
                List.of(0.229, 0.224, 0.225),
                new Resampling(true, null));
        ModelSpec spec = new ResNetArchitecture(List.of(64), stages, false)
                .addTrunk(new ModelSpec.Builder(preprocessing))
                .build();
        return new NetworkModel(
                new ModelDescription("resnet50", 1, Map.of()),
                spec,
                List.of(),
                List.of(Snapshot.of(0, Weights.initialize(spec, 1))));
    }
}
