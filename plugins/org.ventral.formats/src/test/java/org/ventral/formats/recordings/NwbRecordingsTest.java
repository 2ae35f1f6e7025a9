package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ventral.formats.recordings.RecordingFixtures.assertClose;
import static org.ventral.formats.recordings.RecordingFixtures.getPath;
import static org.ventral.formats.recordings.RecordingFixtures.readExpected;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.stimuli.StimulusSet;

/** pynwb wrote the files, and the expected counts are NumPy's histograms. */
class NwbRecordingsTest {
    private final RecordingFixtures reader = new RecordingFixtures();

    @TempDir
    Path directory;

    @Test
    void countsSpikesOverTheTrialByDefault() throws IOException {
        RecordingFixtures.Contents contents = reader.read(getPath("trials.nwb"));

        assertClose(contents.getResponses(), readExpected("spike_counts"));
        assertThat(contents.getNeuroidNames()).containsExactly("V4:10", "IT:11", "IT:12");
        assertThat(contents.getIds()).containsExactly("house.png", "zebra.png", "house.png", "cat.png", "zebra.png");
        assertThat(contents.getMetadata("repetition")).containsExactly(0, 0, 1, 0, 1);
        assertThat(contents.getMetadata("contrast")).startsWith(0.1, 0.13);
        assertThat(contents.images().get("cat.png").rgb()[0]).isEqualTo((byte) 10);
    }

    @Test
    void countsSpikesInOverlappingWindowsOfBins() throws IOException {
        reader.window = new RecordingsRequest.TimeWindow(-100, 400);
        reader.binning = new TimeBinning(TimeBinning.Mode.KEEP, OptionalDouble.of(100));
        reader.trialOptions = new TrialOptions("", TrialOptions.WindowLimit.RECORDING);

        RecordingFixtures.Contents contents = reader.read(getPath("trials.nwb"));

        assertClose(contents.getResponses(), readExpected("spike_bins"));
        assertThat(contents.getMetadata("time_start")).startsWith(-100.0, 0.0, 100.0, 200.0, 300.0, -100.0);
    }

    @ParameterizedTest
    @CsvSource({
        "indexed_images.nwb,house zebra house zebra cat",
        "indexed_frames.nwb,0003 0001 0003 0001 0002",
        "frames.nwb,0001 0002 0001 0002 0005"
    })
    void stimulusSeriesGivesOnsetsAndImages(String name, String expectedIds) throws IOException {
        reader.window = new RecordingsRequest.TimeWindow(0, 200);

        RecordingFixtures.Contents contents = reader.read(getPath(name));

        double[][] expected = readExpected("spike_counts");
        ArrayUtils.swap(expected, 3, 4);
        assertClose(contents.getResponses(), expected);
        assertThat(contents.getIds()).containsExactly(expectedIds.split(" "));
        assertThat(contents.images()).hasSize(3);
        assertThat(contents.getIds())
                .map(id -> contents.images().get(id))
                .allMatch(image -> image.width() == 8 && image.height() == 6)
                .map(image -> (int) image.rgb()[3 * 8 * 5])
                .containsExactly(25, 5, 25, 5, 15);
    }

    @Test
    void regionSelectsUnitsAndUserImagesHavePriority() throws IOException {
        reader.regions = List.of("v4");
        reader.stimuli = StimulusSet.open(
                SampleFiles.writeImages(directory, "cat.png", "house.png", "zebra.png"), "", new OpenFiles());

        RecordingFixtures.Contents contents = reader.read(getPath("trials.nwb"));

        assertThat(contents.getResponses()[2]).containsExactly(readExpected("spike_counts")[2][0]);
        assertThat(contents.images().values()).allMatch(image -> image.width() == 2);
    }

    @Test
    void fileIsAlsoASourceOfStimuli() throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            assertThat(Experiment.openStimuli(getPath("trials.nwb"), "", openFiles)
                            .getIds())
                    .containsExactly("zebra", "cat", "house");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            trials.nwb | 70    | 250      | is outside the trial in row 1 of 'intervals/trials' in trials.nwb, which lasts 200 ms
            trials.nwb | -50   | 100      | set window_limit to recording
            trials.nwb | 100   | 50       | needs an end after its start
            frames.nwb | 0     | Infinity | Set window_start and window_end
            frames.nwb | -2000 | 100      | starts before the session
            """)
    void rejectsWindowOutsideTheTrial(String name, double start, double end, String message) {
        reader.window = new RecordingsRequest.TimeWindow(start, end);

        reader.assertRejected(getPath(name), message);
    }

    @Test
    void errorsListTheAlternatives() throws IOException {
        reader.binning = new TimeBinning(TimeBinning.Mode.KEEP, OptionalDouble.of(30));
        reader.assertRejected(getPath("trials.nwb"), "not a whole number of bins of 30");
        reader.trialOptions = new TrialOptions("picture", TrialOptions.WindowLimit.TRIAL);
        reader.assertRejected(getPath("trials.nwb"), "no column 'picture'", "image_name");
        reader.variable = "blocks";
        reader.assertRejected(getPath("trials.nwb"), "Set variable to one of trials");
        reader.assertRejected(
                Files.write(directory.resolve("assembly.nwb"), SampleFiles.readResource("assembly.nc")),
                "has no units with spike times");
        reader.assertRejected(Files.writeString(directory.resolve("text.nwb"), "not HDF5"), "text.nwb is damaged");
    }
}
