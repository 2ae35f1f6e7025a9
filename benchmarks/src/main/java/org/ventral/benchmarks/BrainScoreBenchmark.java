package org.ventral.benchmarks;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.neuro.simulation.GeneratedImage;
import org.ventral.neuro.simulation.SimulatedRecordings;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.nodes.brain.NeuralPredictivity;
import org.ventral.nodes.model.ActivationExtractor;
import org.ventral.nodes.model.ModelReader;
import org.ventral.nodes.read.ImageReader;

/**
 * ResNet-50 from PNG files to the PLS scores of eight whole layers, beside the package brainscore-vision. The peer fits
 * only the first of the ten equally large splits, and that time counts ten times. Both must agree on that split's scores.
 */
final class BrainScoreBenchmark implements Benchmark {
    private static final List<String> LAYERS =
            List.of("layer1.2", "layer2.1", "layer2.3", "layer3.1", "layer3.3", "layer3.5", "layer4.0", "layer4.2");
    private static final int IMAGE_SIZE = 224;
    private static final int SPLIT_COUNT = 10;
    private static final double SCORE_TOLERANCE = 0.005;

    @Override
    public String name() {
        return "brain-score";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        BenchmarkContext peerContext = new BenchmarkContext(
                context.directory(),
                System.getenv().getOrDefault("VENTRAL_BRAIN_SCORE_PEER", context.python()),
                context.isSmokeTest());
        int stimulusCount = context.isSmokeTest() ? 64 : 192;
        List<String> layers = context.isSmokeTest() ? LAYERS.subList(LAYERS.size() - 2, LAYERS.size()) : LAYERS;
        Path repository = context.directory().resolve("random-resnet50");
        Path imageDirectory = Files.createDirectory(context.directory().resolve("brain-score-images"));
        Path responsesFile = context.directory().resolve("brain-score-responses");
        peerContext.runPeer("brain_score.py", "prepare", repository);
        for (int i = 0; i < stimulusCount; i++) {
            Files.write(
                    imageDirectory.resolve(formatId(i) + ".png"),
                    Picture.of(createImage(i).resize(IMAGE_SIZE, IMAGE_SIZE)).toPng());
        }
        Table recordings = writeRecordings(context, stimulusCount, responsesFile);

        BenchmarkContext.TimedResult images = context.runNode(new ImageReader(), Map.of("images", imageDirectory));
        BenchmarkContext.TimedResult model = context.runNode(new ModelReader(), Map.of("model", repository));
        BenchmarkContext.TimedResult extraction = context.runNode(
                new ActivationExtractor(),
                Map.of("layers", String.join(",", layers), "cache", "never"),
                model.get(ModelReader.MODEL),
                images.get(ImageReader.IMAGES));
        Table activations = extraction.get(ActivationExtractor.ACTIVATIONS);
        double scoringSeconds = context.runNode(
                        new NeuralPredictivity(), Map.of("splits", SPLIT_COUNT), activations, recordings)
                .seconds();

        JsonObject peer = peerContext.runPeer(
                "brain_score.py",
                Stream.concat(Stream.of("score", repository, imageDirectory, responsesFile), layers.stream())
                        .toArray());
        checkScores(
                context.runNode(new NeuralPredictivity(), Map.of("splits", 1), activations, recordings)
                        .get(NeuralPredictivity.SCORES),
                new Gson().fromJson(peer.get("raw"), double[].class));
        context.printComparison(
                "ResNet-50, " + stimulusCount + " images to the scores of " + layers.size() + " layers",
                "s",
                images.seconds() + model.seconds() + extraction.seconds() + scoringSeconds,
                "brainscore-vision (one split x " + SPLIT_COUNT + ")",
                peer.get("extraction_seconds").getAsDouble()
                        + SPLIT_COUNT * peer.get("split_seconds").getAsDouble());
    }

    private static RgbImage createImage(int stimulus) {
        return GeneratedImage.of(1, stimulus).image();
    }

    /** Zero-padded, so that both programs sort the ids alike. */
    private static String formatId(int stimulus) {
        return String.format(Locale.ROOT, "image%04d", stimulus);
    }

    /** One trial of every simulated neuroid, as a table and in {@code file}. */
    private static Table writeRecordings(BenchmarkContext context, int stimulusCount, Path file) throws IOException {
        double[][][] responses = SimulatedRecordings.simulate(
                        1, stimulusCount, BrainScoreBenchmark::createImage, Progress.NONE)
                .responses();
        Column[] neuroids = IntStream.range(0, responses[0][0].length)
                .mapToObj(index -> Column.ofDouble("V4:" + index))
                .toArray(Column[]::new);
        return context.createTable(TableSpec.of(Columns.STIMULUS_ID).withColumns(neuroids), rows -> {
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
                for (int i = 0; i < stimulusCount; i++) {
                    List<Object> cells = new ArrayList<>(List.of(formatId(i)));
                    for (double response : responses[i][0]) {
                        out.writeFloat((float) response);
                        cells.add((double) (float) response);
                    }
                    rows.addRow(cells.toArray());
                }
            }
        });
    }

    private static void checkScores(Table scores, double[] expected) {
        int rawIndex = scores.spec().requireColumn(Columns.RAW, "scores");
        List<Double> actual = new ArrayList<>();
        scores.forEach(row -> actual.add(row.getDouble(rawIndex)));
        System.err.println("Scores of the first split: " + actual + "; the peer's: " + Arrays.toString(expected));
        if (!IntStream.range(0, expected.length)
                .allMatch(i -> Math.abs(actual.get(i) - expected[i]) <= SCORE_TOLERANCE)) {
            throw new IllegalStateException("The scores differ from the peer's by more than " + SCORE_TOLERANCE);
        }
    }
}
