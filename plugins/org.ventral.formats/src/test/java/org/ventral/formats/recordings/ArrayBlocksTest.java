package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.Progress;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;

/** Arrays that are read in blocks of stimuli, and with their time bins. */
class ArrayBlocksTest {
    private final RecordingFixtures reader = new RecordingFixtures();

    @TempDir
    Path directory;

    private Path writeArray(int... shape) throws IOException {
        return Files.write(directory.resolve("responses.npy"), SampleFiles.createRangeNpy(shape));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stimulus,neuroid,repetition,time",
                "time,repetition,neuroid,stimulus",
                "neuroid,stimulus,time,repetition"
            })
    void blockLengthDoesNotChangeTheTrials(String axes) throws IOException {
        Path path = writeArray(7, 5, 2, 4);
        reader.axes = List.of(axes.split(","));
        RecordingFixtures.Contents whole = reader.read(path);

        List<double[]> responses = new ArrayList<>();
        try (OpenFiles openFiles = new OpenFiles()) {
            ArrayFile file = ArrayFormats.DEFAULT.open(path, openFiles);
            DataAssembly assembly = new DataAssembly(
                    file, (NumericArray) file.variables().get(0), reader.axes, 0, ArrayRecordings.AXIS_HINTS);
            new ArrayRecordings(
                            assembly,
                            ArrayNeuroids.of(whole.source().neuroids()),
                            reader.createRequest(),
                            whole.source().knownStimulusIds())
                    .limitBlockLength(3)
                    .createRecordings()
                    .trials()
                    .read(Progress.NONE, trial -> responses.add(trial.responses()));
        }

        assertThat(responses.toArray(double[][]::new)).isDeepEqualTo(whole.getResponses());
    }

    @Test
    void keepsEachTimeBinOfEachRepetition() throws IOException {
        reader.axes = List.of("stimulus", "time", "repetition", "neuroid");
        reader.window = new RecordingsRequest.TimeWindow(1, 3);
        reader.binning = new TimeBinning(TimeBinning.Mode.KEEP, OptionalDouble.empty());

        RecordingFixtures.Contents contents = reader.read(writeArray(3, 4, 2, 2));

        assertThat(Arrays.copyOf(contents.getResponses(), 5))
                .isDeepEqualTo(new double[][] {{4, 5}, {8, 9}, {6, 7}, {10, 11}, {20, 21}});
        assertThat(contents.getMetadata("time_start")).hasSize(12).startsWith(1.0, 2.0, 1.0, 2.0);
        assertThat(contents.getMetadata("repetition")).startsWith(0, 0, 1, 1, 0);
    }

    @Test
    void binWidthAveragesWholeSourceBins() throws IOException {
        reader.axes = List.of("stimulus", "neuroid", "time");
        reader.binning = new TimeBinning(TimeBinning.Mode.KEEP, OptionalDouble.of(3));
        Path path = writeArray(2, 2, 6);

        assertThat(reader.read(path).getResponses())
                .isDeepEqualTo(new double[][] {{1, 7}, {4, 10}, {13, 19}, {16, 22}});
        reader.binning = new TimeBinning(TimeBinning.Mode.KEEP, OptionalDouble.of(1.5));
        reader.assertRejected(path, "bin_width would split the time bin from 1 to 2");
        reader.axes = List.of("stimulus", "neuroid", "repetition");
        reader.assertRejected(path, "has no time axis. Set time_bins to average");
    }
}
