package org.ventral.formats.stimuli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Progress;
import org.ventral.core.image.ImageCodec;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.recordings.Experiment;

/** All images of a set share one scale, whether they are files or arrays. */
class StimulusScaleTest {
    private static final int PIXEL_COUNT = 25;

    @TempDir
    Path directory;

    /** Returns the red level of each image's first pixel, decoded from what a table cell would hold. */
    private static List<Integer> loadLevels(Path location) throws IOException {
        List<Integer> levels = new ArrayList<>();
        try (OpenFiles openFiles = new OpenFiles()) {
            Experiment.openStimuli(location, "", openFiles).load(Progress.NONE, loaded -> {
                byte[] rgb = (loaded.pixels() != null ? loaded.pixels() : ImageCodec.decode(loaded.bytes())).rgb();
                levels.add(rgb[0] & 0xFF);
            });
        }
        return levels;
    }

    private void write16BitImage(String name, String format, int sample) throws IOException {
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_USHORT_GRAY);
        image.getRaster().setSample(0, 0, 0, sample);
        Files.createDirectories(directory.resolve(name).getParent());
        ImageIO.write(image, format, directory.resolve(name).toFile());
    }

    private static byte[] createUniformStack(double... levels) {
        return SampleFiles.createNpy(
                new int[] {levels.length, 5, 5},
                IntStream.range(0, PIXEL_COUNT * levels.length)
                        .mapToDouble(i -> levels[i / PIXEL_COUNT])
                        .toArray());
    }

    private Path writeRgbaArray(double color, double... alphas) throws IOException {
        double[] samples = new double[4 * PIXEL_COUNT * alphas.length];
        Arrays.setAll(samples, i -> i % 4 == 3 ? alphas[i / (4 * PIXEL_COUNT)] : color);
        return SampleFiles.writeFile(
                directory.resolve("a.npy"), SampleFiles.createNpy(new int[] {alphas.length, 5, 5, 4}, samples));
    }

    @ParameterizedTest
    @CsvSource({"200,200,200", "800,50,199", "3200,12,199", "12800,3,199", "51200,1,199"})
    void theBrightestImageSetsTheBitDepth(int maxSample, int darkLevel, int brightLevel) throws IOException {
        write16BitImage("set/test/a.png", "png", 200);
        write16BitImage("set/train/b.tif", "tiff", maxSample);
        SampleFiles.writeFile(directory.resolve("set/train/c.png"), SampleFiles.createPng(77));
        Path array = SampleFiles.writeFile(directory.resolve("a.npy"), createUniformStack(200, maxSample));

        assertThat(loadLevels(directory.resolve("set"))).containsExactly(darkLevel, brightLevel, 77);
        assertThat(loadLevels(array)).containsExactly(darkLevel, brightLevel);
    }

    @Test
    void corruptFileIsNamedInError() throws IOException {
        write16BitImage("a.png", "png", 200);
        SampleFiles.writeFile(directory.resolve("b.png"), Arrays.copyOf(SampleFiles.createPng(0), 40));

        assertThatThrownBy(() -> loadLevels(directory)).hasMessageContaining("b.png: The image is damaged");
    }

    @Test
    void floatsThatOvershootOneAreNotReadAsBytes() throws IOException {
        assertThat(loadLevels(SampleFiles.writeFile(directory.resolve("a.npy"), createUniformStack(0.204, 1.02))))
                .containsExactly(51, 255);
    }

    @Test
    void aBooleanArrayIsBlackAndWhite() throws IOException {
        byte[] samples = new byte[2 * PIXEL_COUNT];
        samples[PIXEL_COUNT] = 1;
        byte[] npy = SampleFiles.createNpy("|b1", false, new int[] {2, 5, 5}, samples);

        assertThat(loadLevels(SampleFiles.writeFile(directory.resolve("a.npy"), npy)))
                .containsExactly(0, 255);
    }

    @ParameterizedTest
    @CsvSource({"0,255,0,102", "200,255,200,142", "200,1,200,142", "0.8,1,204,143", "800,1023,199,142"})
    void theFourthChannelOfAnArrayIsAlpha(double color, double opaque, int opaqueLevel, int blendedLevel)
            throws IOException {
        assertThat(loadLevels(writeRgbaArray(color, 0, 0.2 * opaque, opaque)))
                .containsExactly(128, blendedLevel, opaqueLevel);
    }

    @Test
    void anEntirelyTransparentArrayIsRejected() {
        assertThatThrownBy(() -> loadLevels(writeRgbaArray(200, 0, 0))).hasMessageContaining("0 in every pixel");
    }

    @Test
    void kaysTrainingAndTestImagesShareOneScale() throws IOException {
        byte[] npz = SampleFiles.createZip(Map.of(
                "stimuli.npy", createUniformStack(-0.5, 0.1, 0.5), "stimuli_test.npy", createUniformStack(-0.3, 0.1)));

        assertThat(loadLevels(SampleFiles.writeFile(directory.resolve("kay_images.npz"), npz)))
                .containsExactly(0, 153, 255, 51, 153);
    }

    private static String describeScales(Path location) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            StimulusSet images = Experiment.openStimuli(location, "", openFiles);
            images.load(Progress.NONE, loaded -> {});
            return images.describeScales();
        }
    }

    @Test
    void onlyAnInferredScaleIsDescribed() throws IOException {
        Path png = SampleFiles.writeFile(directory.resolve("a.png"), SampleFiles.createPng(77));
        Path integers = SampleFiles.writeFile(directory.resolve("a.npy"), createUniformStack(200, 3200));
        Path signed = SampleFiles.writeFile(directory.resolve("b.npy"), createUniformStack(-0.25, 1.1));

        assertThat(describeScales(png)).isEmpty();
        assertThat(describeScales(integers)).contains("0 as black and 4095 as white", "(bit depth 12)");
        assertThat(describeScales(signed))
                .contains("-0.25 as black and 1.1 as white")
                .doesNotContain("bit depth");
    }
}
