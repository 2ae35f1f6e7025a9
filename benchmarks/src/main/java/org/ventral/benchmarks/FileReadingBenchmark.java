package org.ventral.benchmarks;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.ventral.core.RgbImage;
import org.ventral.neuro.simulation.GeneratedImage;
import org.ventral.node.api.Node;
import org.ventral.node.api.Picture;
import org.ventral.nodes.read.FeatureReader;
import org.ventral.nodes.read.ImageReader;
import org.ventral.nodes.read.NeuralDataReader;

/**
 * Files to tables, against pandas and Pillow. Ventral's times include hashing the files and storing the tables. Both
 * read each input twice, and the second read is timed.
 */
final class FileReadingBenchmark implements Benchmark {
    private static final int IMAGE_SIZE = 256;
    private static final int DISTINCT_IMAGE_COUNT = 64;

    @Override
    public String name() {
        return "reading";
    }

    @Override
    public void run(BenchmarkContext context) throws IOException {
        int sizeDivisor = context.isSmokeTest() ? 100 : 1;
        Path features = writeCsv(context.directory().resolve("features.csv"), 2560 / sizeDivisor, 2000, "f", x -> x);
        compareTable(context, "Features, CSV of 2,560 x 2,000", new FeatureReader(), "features", features);
        Path voxels = writeCsv(
                context.directory().resolve("voxels.csv"),
                1750 / sizeDivisor,
                25_915,
                "V1:",
                x -> Math.rint(1e4 * x) / 1e4);
        compareTable(context, "Recordings, CSV of 1,750 x 25,915", new NeuralDataReader(), "recordings", voxels);

        Path images = writeImages(context.directory().resolve("stimuli"), 3200 / sizeDivisor);
        measureDecodeSeconds(context, images);
        context.printComparison(
                "3,200 PNG files of 256 x 256, to pixels",
                "s",
                measureDecodeSeconds(context, images),
                "Pillow on a thread pool",
                context.runPeer("reading.py", images).get("seconds").getAsDouble());
    }

    private static void compareTable(BenchmarkContext context, String job, Node<?> reader, String key, Path file)
            throws IOException {
        context.runNode(reader, Map.of(key, file));
        double seconds = context.runNode(reader, Map.of(key, file)).seconds();
        context.printComparison(
                job,
                "s",
                seconds,
                "pandas",
                context.runPeer("reading.py", file).get("seconds").getAsDouble());
    }

    /** The reader defers decoding to the nodes that use the pixels, so its time is added here. */
    private static double measureDecodeSeconds(BenchmarkContext context, Path images) throws IOException {
        BenchmarkContext.TimedResult read = context.runNode(new ImageReader(), Map.of("images", images));
        long start = System.nanoTime();
        List<Picture> pictures = new ArrayList<>();
        read.get(ImageReader.IMAGES).forEach(row -> {
            pictures.add(row.getPicture(1));
            if (pictures.size() == DISTINCT_IMAGE_COUNT) {
                pictures.parallelStream().forEach(Picture::toImage);
                pictures.clear();
            }
        });
        pictures.parallelStream().forEach(Picture::toImage);
        return read.seconds() + (System.nanoTime() - start) / 1e9;
    }

    private static Path writeCsv(Path file, int rowCount, int columnCount, String prefix, DoubleUnaryOperator rounding)
            throws IOException {
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(IntStream.range(0, columnCount)
                    .mapToObj(column -> "," + prefix + column)
                    .collect(Collectors.joining("", "stimulus_id", "\n")));
            for (int row = 0; row < rowCount; row++) {
                out.write(IntStream.range(0, columnCount)
                        .mapToObj(column -> "," + rounding.applyAsDouble(random.nextGaussian()))
                        .collect(Collectors.joining("", "s" + row, "\n")));
            }
        }
        return file;
    }

    /** Shapes with low-amplitude noise, so that they compress like photographs. */
    private static Path writeImages(Path directory, int count) throws IOException {
        Files.createDirectories(directory);
        Random random = new Random(1);
        for (int index = 0; index < count; index++) {
            Path file = directory.resolve(index + ".png");
            if (index >= DISTINCT_IMAGE_COUNT) {
                Files.copy(directory.resolve(index % DISTINCT_IMAGE_COUNT + ".png"), file);
                continue;
            }
            RgbImage image = GeneratedImage.of(1, index).image().resize(IMAGE_SIZE, IMAGE_SIZE);
            for (int offset = 0; offset < image.rgb().length; offset++) {
                image.rgb()[offset] ^= (byte) random.nextInt(4);
            }
            BufferedImage pixels = new BufferedImage(IMAGE_SIZE, IMAGE_SIZE, BufferedImage.TYPE_3BYTE_BGR);
            pixels.getRaster().setDataElements(0, 0, IMAGE_SIZE, IMAGE_SIZE, image.rgb());
            ImageIO.write(pixels, "png", file.toFile());
        }
        return directory;
    }
}
