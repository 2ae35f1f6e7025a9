package org.ventral.learn.extraction;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.model.Model;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.backend.LayerOutput;
import org.ventral.model.backend.PerImageSession;

class ActivationCacheTest {
    private static final int FLOAT_COUNT = 2000;
    private static final long FILE_BYTE_COUNT = 4L * FLOAT_COUNT + 12;

    @TempDir
    Path directory;

    /** Counts the stimuli that reach a model, without the probe image. */
    private final AtomicInteger runCount = new AtomicInteger();

    /** The arguments of one extraction. The model's activations are {@code gain} times the sum of the pixels. */
    private record Request(String modelHash, float gain, String layer, double degrees, int firstLevel, int imageCount) {
        static Request of(String modelHash, int imageCount) {
            return new Request(modelHash, 1, "a", 8, 0, imageCount);
        }
    }

    private List<Float> extract(Request request, long maxByteCount) throws IOException {
        Model.Version version = new Model.Version(
                null,
                (_, _) -> new PerImageSession(
                        image -> {
                            runCount.addAndGet(image.width() < 100 ? 1 : 0);
                            float[] values = new float[FLOAT_COUNT];
                            Arrays.fill(
                                    values,
                                    request.gain
                                            * IntStream.range(0, image.rgb().length)
                                                    .map(i -> image.rgb()[i] & 0xFF)
                                                    .sum());
                            return List.of(new LayerOutput(values, 1, 1));
                        },
                        () -> {}));
        Iterator<LazyStimulus> stimuli = IntStream.range(request.firstLevel, request.firstLevel + request.imageCount)
                .mapToObj(level -> new LazyStimulus("s", () -> new RgbImage(1, 1, new byte[] {(byte) level, 0, 0}), 8))
                .iterator();
        List<Float> lastValues = new ArrayList<>();
        new ActivationExtraction(List.of(request.layer), request.degrees, 1, new BackendSelector(List.of(), "auto"))
                .run(
                        version,
                        stimuli,
                        request.imageCount,
                        (_, _, values) -> lastValues.add(values[FLOAT_COUNT - 1]),
                        new ActivationExtraction.Caching(
                                new ActivationCache(directory, maxByteCount), request.modelHash, true),
                        Progress.NONE);
        return lastValues;
    }

    private int countRuns(Request request, long maxByteCount) throws IOException {
        runCount.set(0);
        extract(request, maxByteCount);
        return runCount.get();
    }

    private List<Path> listFiles() throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }

    @Test
    void onlyNewImagesRun() throws IOException {
        extract(Request.of("m", 3), Long.MAX_VALUE);

        assertThat(extract(new Request("m", 1, "a", 8, 1, 4), Long.MAX_VALUE)).containsExactly(1f, 2f, 3f, 4f);
        assertThat(runCount).hasValue(5);
    }

    @Test
    void changedWeightsCodeLayersOrPlacementMiss() throws IOException {
        extract(Request.of("m", 2), Long.MAX_VALUE);

        assertThat(countRuns(Request.of("other", 2), Long.MAX_VALUE)).isEqualTo(2);
        assertThat(countRuns(new Request("m", 1, "b", 8, 0, 2), Long.MAX_VALUE)).isEqualTo(2);
        assertThat(extract(new Request("m", 3, "a", 8, 0, 2), Long.MAX_VALUE)).containsExactly(0f, 3f);
        // Eight grey pixels surround the image.
        assertThat(extract(new Request("m", 1, "a", 24, 0, 2), Long.MAX_VALUE)).containsExactly(3072f, 3073f);
    }

    @Test
    void corruptTruncatedAndMisplacedFilesMiss() throws IOException {
        extract(Request.of("m", 4), Long.MAX_VALUE);
        List<Path> files = listFiles();
        byte[] bytes = Files.readAllBytes(files.get(0));
        Files.write(files.get(1), bytes);
        Files.write(files.get(2), new byte[0]);
        bytes[bytes.length - 1]++;
        Files.write(files.get(0), bytes);

        assertThat(extract(Request.of("m", 4), Long.MAX_VALUE)).containsExactly(0f, 1f, 2f, 3f);
        assertThat(runCount).hasValue(7);
    }

    @Test
    void leastRecentlyUsedModelIsEvictedAndOtherFilesAreKept() throws IOException {
        long limit = 4 * FILE_BYTE_COUNT;
        Path notes = Files.writeString(directory.resolve("notes.txt"), "text");
        extract(Request.of("first", 2), limit);
        extract(Request.of("second", 2), limit);
        for (Path file : listFiles()) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(1000));
        }
        extract(Request.of("first", 2), limit);

        extract(Request.of("third", 2), limit);

        assertThat(listFiles()).hasSize(5).contains(notes);
        assertThat(countRuns(Request.of("first", 2), limit)).isZero();
        assertThat(countRuns(Request.of("second", 2), limit)).isEqualTo(2);
    }

    @Test
    void extractionAboveTheLimitKeepsWhatFits() throws IOException {
        extract(Request.of("m", 10), 4 * FILE_BYTE_COUNT);

        assertThat(countRuns(Request.of("m", 10), 4 * FILE_BYTE_COUNT)).isEqualTo(6);
        assertThat(listFiles()).hasSize(4);
    }

    @Test
    void concurrentWritersAndEvictionsGiveRightValues() {
        List<Float> expected =
                IntStream.range(0, 30).mapToObj(level -> (float) level).toList();

        IntStream.range(0, 24)
                .parallel()
                .forEach(i -> assertThat(Uncheck.get(() -> extract(Request.of("m" + i % 3, 30), 40 * FILE_BYTE_COUNT)))
                        .isEqualTo(expected));
    }
}
