package org.ventral.formats.stimuli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.table.MetadataField;

class StimulusSetTest {
    @TempDir
    Path directory;

    private final OpenFiles openFiles = new OpenFiles();

    @AfterEach
    void closeFiles() throws IOException {
        openFiles.close();
    }

    private StimulusSet openSet(Path location) throws IOException {
        return StimulusSet.open(location, "", openFiles);
    }

    private StimulusSet selectStimuli(
            String split, List<String> classes, OptionalInt count, int seed, Path... locations) throws IOException {
        List<StimulusSelection.Source> sources = new ArrayList<>();
        for (Path location : locations) {
            sources.add(new StimulusSelection.Source(NameStrings.getFileName(location), openSet(location)));
        }
        return new StimulusSelection(split, classes, count, seed).selectFrom(sources);
    }

    private static List<String> getLabels(StimulusSet set) {
        return set.stimuli().stream()
                .map(s -> s.getMetadataText(MetadataField.LABEL))
                .toList();
    }

    @Test
    void otherEntriesBesideTheSplitDirectoriesDoNotMergeTheSplits() throws IOException {
        Path images =
                SampleFiles.writeImages(directory, "train/cat/a.png", "test/cat/b.png", "unlabeled/c.png", "logo.png");

        StimulusSet training = selectStimuli("train", List.of(), OptionalInt.empty(), 1, images);

        assertThat(training.getIds()).containsExactly("a");
        assertThat(getLabels(training)).containsExactly("cat");
    }

    @Test
    void directoryAndZipAreEquivalentAndIgnoreSystemFiles() throws IOException {
        Map<String, byte[]> files = Map.of(
                "my set/cafe\u0301 au lait/img10.PNG", SampleFiles.createPng(1),
                "my set/cafe\u0301 au lait/img2.png", SampleFiles.createPng(2),
                "my set/dog/images/img2.JPG", SampleFiles.createPng(3),
                "my set/dog/Thumbs.db", new byte[1],
                "my set/dog/._img2.JPG", new byte[1],
                "my set/.ipynb_checkpoints/a.png", new byte[1],
                "my set/notes.txt", new byte[1],
                "__MACOSX/my set/img2.png", new byte[1]);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            SampleFiles.writeFile(directory.resolve("plain").resolve(file.getKey()), file.getValue());
        }

        StimulusSet plain = openSet(directory.resolve("plain"));
        StimulusSet zipped = openSet(SampleFiles.writeFile(directory.resolve("set.ZIP"), SampleFiles.createZip(files)));

        assertThat(plain.getIds()).containsExactly("café au lait/img2", "café au lait/img10", "dog/images/img2");
        assertThat(getLabels(zipped)).containsExactly("café au lait", "café au lait", "dog");
        List<Byte> greyLevels = new ArrayList<>();
        String hash = zipped.load(
                Progress.NONE,
                image -> greyLevels.add(image.stimulus().readImage().rgb()[0]));
        assertThat(greyLevels).containsExactly((byte) 2, (byte) 1, (byte) 3);
        assertThat(plain.load(Progress.NONE, image -> {})).isEqualTo(hash);
    }

    @Test
    void errorNamesCorruptImage() throws IOException {
        SampleFiles.writeFile(
                SampleFiles.writeImages(directory, "cat/a.png").resolve("cat/b.png"),
                Arrays.copyOf(SampleFiles.createPng(1), 40));

        assertThatThrownBy(() -> openSet(directory).load(Progress.NONE, image -> {}))
                .hasMessageStartingWith("cat/b.png: The image is damaged");
    }

    @Test
    void anImageOfAnotherFormatIsNotSkipped() throws IOException {
        SampleFiles.writeImages(directory, "a.png", "b.webp");

        assertThatThrownBy(() -> openSet(directory)).hasMessageContaining("does not read the format of b.webp");
    }

    @Test
    void verifiesZipEntryChecksum() throws IOException {
        byte[] zip = SampleFiles.createZip(Map.of("a.png", SampleFiles.createPng(1)));
        zip[new String(zip, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2") + 16] ^= 1;
        StimulusSet set = openSet(SampleFiles.writeFile(directory.resolve("set.zip"), zip));

        assertThatThrownBy(() -> set.load(Progress.NONE, image -> {})).hasMessageStartingWith("a.png cannot be read");
    }

    @Test
    void aListBesideAZipGivesIdsAndMetadata() throws IOException {
        Path zip = SampleFiles.writeFile(
                directory.resolve("set.zip"),
                SampleFiles.createZip(Map.of(
                        "1.png",
                        SampleFiles.createPng(1),
                        "2.png",
                        SampleFiles.createPng(2),
                        "3.png",
                        SampleFiles.createPng(3))));
        Path list = Files.writeString(
                directory.resolve("set.csv"), "image_id;filename;Degrees;size;code\nb;2.png;8;1,5;01\na;1.png;8;2;2\n");

        assertThat(openSet(list).getIds()).containsExactly("b", "a");
        StimulusSet set = openSet(zip);
        assertThat(set.getIds()).containsExactly("a", "b");
        assertThat(set.stimuli().get(1).metadata()).isEqualTo(Map.of("degrees", 8.0, "size", 1.5, "code", "01"));
        assertThat(set.warnings()).singleElement().asString().endsWith("3.png.");
    }

    @Test
    void splitsAreDisjoint() throws IOException {
        SampleFiles.writeImages(directory, "Training/cat/a.png", "Training/dog/b.png", "test/cat/c.png");

        assertThat(getLabels(selectStimuli("train", List.of(), OptionalInt.empty(), 1, directory)))
                .containsExactly("cat", "dog");
        assertThat(selectStimuli("test", List.of(), OptionalInt.empty(), 1, directory)
                        .getIds())
                .containsExactly("c");
        assertThatThrownBy(() -> selectStimuli("val", List.of(), OptionalInt.empty(), 1, directory))
                .hasMessageEndingWith("one of test, train.");
    }

    @Test
    void decodesPlanarCifarBatches() throws IOException {
        byte[] batch = new byte[2 * 3073];
        batch[3073] = 3;
        batch[3074 + 1] = 10;
        batch[3074 + 1025] = 20;
        batch[3074 + 2049] = 30;
        SampleFiles.writeFile(directory.resolve("data_batch_1.bin"), batch);
        SampleFiles.writeFile(directory.resolve("test_batch.bin"), new byte[3073]);

        StimulusSet train = selectStimuli("train", List.of(), OptionalInt.empty(), 1, directory);

        assertThat(getLabels(train)).containsExactly("airplane", "cat");
        assertThat(train.stimuli().get(1).readImage().rgb()).startsWith(0, 0, 0, 10, 20, 30, 0);
        assertThatThrownBy(() -> openSet(SampleFiles.writeFile(directory.resolve("cut.bin"), new byte[3000])))
                .hasMessageContaining("not a valid CIFAR-10 batch");
    }

    @Test
    void sampleIsSeededAndBalancedAcrossDirectories() throws IOException {
        for (String label : List.of("objects/cat", "objects/dog", "textures/banded", "textures/dotted")) {
            SampleFiles.writeImages(
                    directory.resolve(label),
                    IntStream.range(0, 9).mapToObj(i -> i + ".png").toArray(String[]::new));
        }
        Path[] both = {directory.resolve("objects"), directory.resolve("textures")};
        List<String> classes = List.of("cat", "dotted");

        StimulusSet sample = selectStimuli("train", classes, OptionalInt.of(4), 1, both);

        assertThat(getLabels(sample)).containsExactly("cat", "cat", "dotted", "dotted");
        assertThat(selectStimuli("train", classes, OptionalInt.of(4), 1, both).getIds())
                .isEqualTo(sample.getIds());
        assertThat(selectStimuli("train", classes, OptionalInt.of(4), 2, both).getIds())
                .isNotEqualTo(sample.getIds());
        assertThatThrownBy(() -> selectStimuli("train", classes, OptionalInt.of(19), 1, both))
                .hasMessageContaining("19 images from 18");
        assertThatThrownBy(() -> selectStimuli("train", List.of("cow"), OptionalInt.empty(), 1, both))
                .hasMessageEndingWith("Choose from banded, cat, dog, dotted.");
    }

    @Test
    void directoryWithoutClassesIsOneClass() throws IOException {
        Path cats = SampleFiles.writeImages(directory.resolve("cats"), "1.png");
        Path dogs = SampleFiles.writeImages(directory.resolve("dogs"), "1.png");

        StimulusSet both = selectStimuli("train", List.of(), OptionalInt.empty(), 1, cats, dogs);

        assertThat(both.getIds()).containsExactly("cats/1", "dogs/1");
        assertThat(getLabels(both)).containsExactly("cats", "dogs");
    }

    @ParameterizedTest
    @CsvSource({
        "2 5 6, 30 30 30 31",
        "5 5 2, 1 1 1 3",
        "2 5 6 3, 90 91 92 93",
        "2 3 5 6, 90 120 150 91",
        "5 6 3 2, 1 3 5 7"
    })
    void readsImageArrayInCommonLayouts(String shape, String start) throws IOException {
        int[] lengths =
                Arrays.stream(shape.split(" ")).mapToInt(Integer::parseInt).toArray();

        StimulusSet set =
                openSet(SampleFiles.writeFile(directory.resolve("a.npy"), SampleFiles.createRangeNpy(lengths)));

        assertThat(set.getIds()).containsExactly("0001", "0002");
        assertThat(set.stimuli().get(1).readImage().rgb())
                .startsWith(Arrays.stream(start.split(" "))
                        .mapToInt(Integer::parseInt)
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource({"0.2,0.6,51,153", "-0.5,0.25,0,255", "20,100,20,100"})
    void arrayHasOneIntensityScale(double dark, double light, int first, int second) throws IOException {
        double[] values =
                IntStream.range(0, 50).mapToDouble(i -> i < 25 ? dark : light).toArray();

        StimulusSet set = openSet(
                SampleFiles.writeFile(directory.resolve("a.npy"), SampleFiles.createNpy(new int[] {2, 5, 5}, values)));

        assertThat(set.stimuli().get(0).readImage().rgb()).containsOnly(first);
        assertThat(set.stimuli().get(1).readImage().rgb()).containsOnly(second);
    }
}
