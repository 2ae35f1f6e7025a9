package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ventral.formats.recordings.RecordingFixtures.assertClose;
import static org.ventral.formats.recordings.RecordingFixtures.copyFixture;
import static org.ventral.formats.recordings.RecordingFixtures.getPath;
import static org.ventral.formats.recordings.RecordingFixtures.readExpected;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.nifti.NiftiImage;
import org.ventral.formats.nifti.VoxelGrid;
import org.ventral.formats.stimuli.StimulusSet;

/** The expected values are nibabel's and SciPy's. */
class NiftiRecordingsTest {
    private static final String BOLD_EVENTS =
            "onset\tduration\ttrial_type\n0\t6\timage\n11\t3.5\tb\n20\t2\tn/a\n27\t0\timage\n";

    private final RecordingFixtures reader = new RecordingFixtures();

    @TempDir
    Path directory;

    private Path writeText(String name, String text) throws IOException {
        return SampleFiles.writeFile(directory.resolve(name), text.getBytes(StandardCharsets.UTF_8));
    }

    private static VoxelGrid readGrid(Path file) {
        return new NiftiImage(file, "image").getGrid();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nifti1.nii.gz", "nifti2.nii.gz", "big_endian_scaled.nii", "qform.nii"})
    void atlasSelectsTheVoxelsThatNibabelDoes(String name) throws IOException {
        reader.mask = Optional.of(getPath("atlas.nii.gz"));

        RecordingFixtures.Contents contents = reader.read(getPath(name));

        assertClose(contents.getResponses(), readExpected(name));
        assertThat(contents.source().neuroids())
                .extracting(Neuroid::region)
                .startsWith("roi1")
                .endsWith("roi3");
        assertThat(contents.getIds()).startsWith("0001", "0002");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nifti1.nii.gz", "nifti2.nii.gz", "big_endian_scaled.nii", "qform.nii", "no_form.nii"})
    void writtenMapHasTheAffineOfTheSource(String name) throws IOException {
        VoxelGrid grid =
                VoxelGrid.fromJson(reader.read(getPath(name)).source().facts().get(VoxelGrid.FACT_KEY));
        float[] volume = new float[24];
        volume[grid.parseVoxelId("3_0_1").orElseThrow()] = 0.5f;
        Path map = directory.resolve("map.nii.gz");
        try (OutputStream out = Files.newOutputStream(map)) {
            NiftiImage.writeVolume(grid, volume, out);
        }

        assertClose(readGrid(map).computeAffine(), readExpected(name + ".affine"));
        assertThat(readGrid(map).version()).isEqualTo(name.startsWith("nifti2") ? 2 : 1);
        assertThat(reader.read(map).getNeuroidNames()).containsExactly("all:3_0_1");
        assertThat(volume[3 + 4 * 3]).isEqualTo(0.5f);
    }

    @Test
    void eventsGiveIdsRepetitionsAndMetadata() throws IOException {
        reader.events = Optional.of(
                writeText(
                        "trials.tsv",
                        "stim_file\trepetition\tsplit\nb.png\t0\ttrain\na.png\t0\ttest\nn/a\t0\tn/a\nb.png\t0\ttrain\nc.png\t1\ttrain\n"));
        reader.mask = Optional.of(copyFixture("atlas.nii.gz", directory.resolve("dseg.nii.gz")));
        writeText("dseg.tsv", "index\tname\n1\tV1\n3\tFFA\n");

        RecordingFixtures.Contents contents = reader.read(getPath("nifti1.nii.gz"));

        assertThat(contents.getIds()).containsExactly("b.png", "a.png", "b.png", "c.png");
        assertThat(contents.getMetadata("repetition")).containsExactly(0, 0, 1, 0);
        assertThat(contents.getMetadata("split")).containsExactly("train", "test", "train", "train");
        assertClose(contents.getResponses(), ArrayUtils.remove(readExpected("nifti1.nii.gz"), 2));
        reader.regions = List.of("ffa");
        assertThat(reader.read(getPath("nifti1.nii.gz")).source().neuroids())
                .extracting(Neuroid::region)
                .containsOnly("FFA");
    }

    @Test
    void masksOfADirectoryMayOverlap() throws IOException {
        copyFixture("mask.nii.gz", directory.resolve("visual.nii.gz"));
        copyFixture("atlas.nii.gz", directory.resolve("areas.nii.gz"));
        reader.mask = Optional.of(directory);

        List<Neuroid> voxels = reader.read(getPath("nifti1.nii.gz")).source().neuroids();

        assertThat(voxels).hasSize(2 * readExpected("nifti1.nii.gz")[0].length);
        assertThat(voxels.stream().map(Neuroid::region).distinct()).containsExactly("areas-1", "areas-3", "visual");
    }

    @Test
    void oneTableCoversTheEstimatesOfSeveralFiles() throws IOException {
        copyFixture("nifti2.nii.gz", directory.resolve("betas/session10.nii.gz"));
        copyFixture("big_endian_scaled.nii", directory.resolve("betas/session2.nii"));
        reader.mask = Optional.of(copyFixture("atlas.nii.gz", directory.resolve("betas/atlas.nii.gz")));
        reader.events = Optional.of(writeText("trials.csv", "nsd id,x\n" + "7,1\n8,1\n".repeat(5)));
        reader.trialOptions = new TrialOptions("NSD id", TrialOptions.WindowLimit.TRIAL);

        RecordingFixtures.Contents contents = reader.read(directory.resolve("betas"));

        assertClose(
                contents.getResponses(),
                ArrayUtils.addAll(readExpected("big_endian_scaled.nii"), readExpected("nifti2.nii.gz")));
        assertThat(contents.getIds()).startsWith("7", "8", "7");
    }

    @ParameterizedTest
    @CsvSource({"true,bold", "false,bold_raw"})
    void timeSeriesIsAveragedAfterTheDelay(boolean standardize, String expectedName) throws IOException {
        reader.standardize = standardize;
        reader.events = Optional.of(writeText("events.tsv", BOLD_EVENTS));

        RecordingFixtures.Contents contents = reader.read(getPath("bold.nii.gz"));

        assertClose(contents.getResponses(), readExpected(expectedName));
        assertThat(contents.getIds()).containsExactly("image", "b", "image");
    }

    @Test
    void timeBinsOfASeriesAverageToItsWindow() throws IOException {
        reader.events = Optional.of(writeText("events.tsv", "onset\tduration\ttrial_type\n0\t1\ta\n"));
        reader.window = new RecordingsRequest.TimeWindow(0, 6000);
        reader.binning = new TimeBinning(TimeBinning.Mode.KEEP, OptionalDouble.of(3000));

        RecordingFixtures.Contents contents = reader.read(getPath("bold.nii.gz"));

        double[][] bins = contents.getResponses();
        assertThat(contents.getMetadata("time_end")).containsExactly(3000.0, 6000.0);
        assertThat((bins[0][5] + bins[1][5]) / 2).isCloseTo(readExpected("bold")[0][5], within(1e-6));
    }

    @Test
    void bidsRunsFindTheirOwnEventsAndSidecars() throws IOException {
        copyFixture("bold.nii.gz", directory.resolve("derived/func/sub-1_task-a_run-1_space-T1w_bold.nii.gz"));
        copyFixture("bold.nii.gz", directory.resolve("derived/func/sub-1_task-a_run-2_space-T1w_bold.nii.gz"));
        writeText("derived/func/sub-1_task-a_run-2_space-T1w_bold.json", "{\"RepetitionTime\": 1}");
        writeText("raw/task-a_events.tsv", "onset\tduration\ttrial_type\n0\t1\tinherited\n");
        writeText("raw/func/sub-1_task-a_run-01_events.tsv", BOLD_EVENTS);
        writeText("raw/func/sub-1_task-a_run-02_events.tsv", "onset\tduration\ttrial_type\n-2\t3\tb\n");
        reader.events = Optional.of(directory.resolve("raw"));

        RecordingFixtures.Contents contents = reader.read(directory.resolve("derived"));

        assertThat(contents.getIds()).containsExactly("image", "b", "image", "b");
        assertThat(contents.getMetadata("run")).containsExactly(1, 1, 1, 2);
        assertThat(contents.getResponses()[3]).containsExactly(readExpected("bold")[0], within(1e-6));

        copyFixture("bold.nii.gz", directory.resolve("derived/func/sub-1_task-a_run-2_desc-smooth_bold.nii.gz"));
        reader.assertRejected(directory.resolve("derived"), "both belong to sub-1_task-a_run-02_events.tsv");
        reader.variable = "*space-T1w*";
        assertThat(reader.read(directory.resolve("derived")).trials()).hasSize(4);
        copyFixture("bold.nii.gz", directory.resolve("derived/func/sub-2_task-a_run-1_space-T1w_bold.nii.gz"));
        reader.assertRejected(directory.resolve("derived"), "several subjects: sub-1, sub-2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nifti1.nii.gz | 4  | 0  | has 5 volumes, and events.tsv has 4 rows
            bold.nii.gz   | 20 | 0  | Set volumes to estimates or to time_series
            bold.nii.gz   | 1  | 35 | from 39 to 41 s, is outside the run, which lasts 40 s
            bold.nii.gz   | 1  | -5 | is outside the run
            bold.nii.gz   | 1  | NA | There is no onset
            """)
    void rejectsEventsThatDoNotFit(String name, int rowCount, String onset, String message) throws IOException {
        reader.events = Optional.of(
                writeText("events.tsv", "onset\tduration\tstimulus_id\n" + (onset + "\t2\ta\n").repeat(rowCount)));

        reader.assertRejected(getPath(name), message);
    }

    @Test
    void rejectsRowsThatCannotBePaired() throws IOException {
        reader.assertRejected(getPath("bold.nii.gz"), "time series without an events table");
        reader.stimuli = StimulusSet.open(SampleFiles.writeImages(directory, "a.png", "b.png"), "", new OpenFiles());
        reader.assertRejected(getPath("nifti1.nii.gz"), "has 5 volumes, and there are 2 images");
        reader.events = Optional.of(writeText("events.tsv", "onset\tduration\tstimulus_id\n0\t1\tc\n"));
        reader.assertRejected(getPath("bold.nii.gz"), "there is no image for c");
        reader.volumes = NiftiOptions.Volumes.TIME_SERIES;
        reader.assertRejected(getPath("nifti1.nii.gz"), "Set repetition_time");
    }

    @Test
    void rejectsMaskOnAnotherGrid() throws IOException {
        reader.mask = Optional.of(getPath("mask.nii.gz"));
        reader.assertRejected(
                getPath("no_form.nii"), "mask.nii.gz is on another grid than no_form.nii", "its affine is");

        reader.mask = Optional.of(writeMask(VoxelGrid.createAligned(new int[] {2, 3, 4}, 1, new double[3]), 1));
        reader.assertRejected(getPath("nifti1.nii.gz"), "it has 2 x 3 x 4 voxels, not 4 x 3 x 2");
    }

    @ParameterizedTest
    @CsvSource({"0.4,Threshold a probability map", "0,has no positive voxel"})
    void rejectsMaskWithoutLabels(float value, String message) throws IOException {
        reader.mask = Optional.of(writeMask(readGrid(getPath("mask.nii.gz")), value));

        reader.assertRejected(getPath("nifti1.nii.gz"), message);
    }

    @Test
    void rejectsCorruptFilesAndMasksForOtherFormats() throws IOException {
        byte[] content = Files.readAllBytes(getPath("qform.nii"));
        reader.assertRejected(
                Files.write(directory.resolve("short.nii"), Arrays.copyOf(content, 700)),
                "short.nii is damaged or truncated");
        reader.assertRejected(writeText("text.nii", "version https"), "has no NIfTI-1 or NIfTI-2 header");
        byte[] compressed = Files.readAllBytes(getPath("nifti1.nii.gz"));
        compressed[compressed.length - 6] ^= 1;
        reader.assertRejected(Files.write(directory.resolve("checksum.nii.gz"), compressed), "is damaged or truncated");
        reader.mask = Optional.of(getPath("mask.nii.gz"));
        reader.assertRejected(writeText("table.csv", "stimulus_id,V4:1\na,1\n"), "is not a NIfTI file");
    }

    private Path writeMask(VoxelGrid grid, float value) throws IOException {
        float[] volume = new float[grid.getVoxelCount()];
        Arrays.fill(volume, value);
        try (OutputStream out = Files.newOutputStream(directory.resolve("other.nii.gz"))) {
            NiftiImage.writeVolume(grid, volume, out);
        }
        return directory.resolve("other.nii.gz");
    }
}
