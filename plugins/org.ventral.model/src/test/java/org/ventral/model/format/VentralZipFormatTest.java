package org.ventral.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.InputException;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.NetworkSamples;
import org.ventral.model.Snapshot;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

public class VentralZipFormatTest {
    private static final ModelSpec TINY =
            new StudyArchitecture(9, List.of(2, 3), List.of(2, 1), 4, 2, StudyArchitecture.Head.DUELING).toSpec();

    private static final VentralZipFormat FORMAT = new VentralZipFormat(List.of());

    @TempDir
    Path directory;

    private Path file;

    public static NetworkModel createSample() {
        return new NetworkModel(
                new ModelDescription("agent", 7, Map.of("scenario", "simpler_basic")),
                TINY,
                List.of("left", "right"),
                List.of(
                        Snapshot.of(5, NetworkSamples.createWeights(TINY, 1)),
                        Snapshot.of(12, NetworkSamples.createWeights(TINY, 2))));
    }

    @BeforeEach
    void writeSample() throws IOException {
        file = directory.resolve("agent.zip");
        FORMAT.write(createSample(), Files.newOutputStream(file));
    }

    private void assertFileEqualsSample() throws IOException {
        NetworkModel read = (NetworkModel) FORMAT.read(file);
        assertThat(read.description()).isEqualTo(createSample().description());
        assertThat(read.spec()).isEqualTo(TINY);
        assertThat(read.outputNames()).containsExactly("left", "right");
        assertThat(read.getSteps()).containsExactly(5, 12);
        for (int i = 0; i < 2; i++) {
            assertThat(read.snapshots().get(i).loadWeights().arrays())
                    .containsExactlyElementsOf(
                            createSample().snapshots().get(i).loadWeights().arrays());
        }
    }

    private void replaceInEntry(String entry, String from, String to) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            String text = Files.readString(zip.getPath(entry));
            assertThat(text).contains(from);
            Files.writeString(zip.getPath(entry), text.replace(from, to));
        }
    }

    @Test
    void roundTripPreservesModelAndBytes() throws IOException {
        assertFileEqualsSample();
        ByteArrayOutputStream rewritten = new ByteArrayOutputStream();
        FORMAT.write(FORMAT.read(file), rewritten);
        assertThat(file).hasBinaryContent(rewritten.toByteArray());
    }

    @Test
    void format1SampleOpens() throws IOException {
        try (InputStream saved = getClass().getResourceAsStream("format1.zip")) {
            Files.write(file, saved.readAllBytes());
        }
        assertFileEqualsSample();
    }

    @Test
    void studyNetworkIsWrittenByteForByteAsInFormat1() throws IOException {
        try (InputStream saved = getClass().getResourceAsStream("format1.zip")) {
            assertThat(file).hasBinaryContent(saved.readAllBytes());
        }
    }

    @Test
    void otherSpecIsWrittenAsFormat2() throws IOException {
        Weights weights = NetworkSamples.createWeights(NetworkSamples.SPECS.get("residual"), 1);
        FORMAT.write(
                new NetworkModel(
                        createSample().description(), weights.spec(), List.of(), List.of(Snapshot.of(0, weights))),
                Files.newOutputStream(file));

        NetworkModel model = (NetworkModel) FORMAT.read(file);

        assertThat(model.spec()).isEqualTo(weights.spec());
        assertThat(model.getLatestSnapshot().loadWeights().arrays()).containsExactlyElementsOf(weights.arrays());
        replaceInEntry("ventral.json", "\"format\": 2", "\"format\": 2");
        replaceInEntry("ventral.json", "\"pooling\"", "\"attention\"");
        assertThatThrownBy(() -> FORMAT.read(file)).hasMessageContainingAll("'attention'", "Update Ventral");
    }

    @Test
    void newerFormatIsRejected() throws IOException {
        replaceInEntry("ventral.json", "\"format\": 1", "\"format\": 3");
        assertThatThrownBy(() -> FORMAT.read(file)).hasMessageContainingAll("format 3", "Update Ventral");
    }

    @Test
    void configurationClassNamesAreIgnored() throws IOException {
        replaceInEntry("configuration.json", "org.deeplearning4j", "com.stranger");
        assertFileEqualsSample();
    }

    @Test
    void manifestThatMismatchesWeightsIsRejected() throws IOException {
        replaceInEntry("ventral.json", "\"dense_units\": 4", "\"dense_units\": 3");
        assertThatThrownBy(this::assertLoads).isInstanceOf(InputException.class).hasMessageContaining("do not fit");
        replaceInEntry("ventral.json", "\"name\"", "\"title\"");
        assertThatThrownBy(this::assertLoads).isInstanceOf(InputException.class).hasMessageContaining("damaged");
    }

    private void assertLoads() throws IOException {
        assertThat(((NetworkModel) FORMAT.read(file)).getLatestSnapshot().loadWeights())
                .isNotNull();
    }

    @Test
    void truncatedFileIsRejected() throws IOException {
        byte[] originalBytes = Files.readAllBytes(file);
        for (int length = 0; length < originalBytes.length; length += 97) {
            Files.write(file, Arrays.copyOf(originalBytes, length));
            assertThatThrownBy(() -> FORMAT.read(file))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("agent.zip");
        }
    }

    @Test
    void flippedBitIsRejectedOrHasNoEffect() throws IOException {
        byte[] originalBytes = Files.readAllBytes(file);
        Random random = new Random(1);
        int rejectedCount = 0;
        for (int trial = 0; trial < 400; trial++) {
            byte[] changed = originalBytes.clone();
            changed[random.nextInt(originalBytes.length)] ^= (byte) (1 << random.nextInt(8));
            Files.write(file, changed);
            try {
                assertFileEqualsSample();
            } catch (InputException e) {
                rejectedCount++;
            }
        }
        assertThat(rejectedCount).isPositive();
    }
}
