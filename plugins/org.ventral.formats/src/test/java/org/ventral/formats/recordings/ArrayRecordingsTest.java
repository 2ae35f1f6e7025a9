package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Fuzzing;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.stimuli.StimulusSet;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Matrix;

class ArrayRecordingsTest {
    @TempDir
    Path directory;

    private static RecordingsRequest createAxesRequest(String... axes) {
        return new RecordingsRequest("", List.of(axes), List.of(), RecordingsRequest.TimeWindow.UNBOUNDED, List.of());
    }

    private static RecordingsRequest createVariableRequest(String name) {
        return new RecordingsRequest(name, List.of(), List.of(), RecordingsRequest.TimeWindow.UNBOUNDED, List.of());
    }

    private ReadResult readWithImages(String name, byte[] content, RecordingsRequest request, String... images)
            throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            StimulusSet stimuli =
                    StimulusSet.open(SampleFiles.writeImages(directory.resolve("images"), images), "", openFiles);
            return ReadResult.of(SampleFiles.writeFile(directory.resolve(name), content), request, stimuli);
        }
    }

    @Test
    void pairsMatrixWithImagesInNaturalOrder() throws IOException {
        ReadResult read = readWithImages(
                "r.npy",
                SampleFiles.createRangeNpy(2, 3),
                ReadResult.DEFAULT_REQUEST,
                "img10.png",
                "img2.png",
                "img1.png");

        assertThat(read.columns()).containsExactly("all:0", "all:1");
        assertThat(read.trials()).containsExactly("img1 [0.0, 3.0]", "img2 [1.0, 4.0]", "img10 [2.0, 5.0]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2|2|''|Set axes to stimulus,neuroid or to neuroid,stimulus.",
                "3|4|''|none of its axes has the length 2",
                "3|2|stimulus,neuroid|it has 3 stimuli, and there are 2 images",
                "3|2|neuroid,stimulus,repetition|axes names 3 axes, but r (3 x 2) in r.npy has 2",
                "3|2|neuroid,picture|picture' is not the name of an axis",
                "3|2|neuroid,repetition|Exactly one axis"
            })
    void rejectsMismatchedAxes(int rows, int columns, String axes, String message) {
        RecordingsRequest request = createAxesRequest(StringUtils.split(axes, ','));

        assertThatThrownBy(() ->
                        readWithImages("r.npy", SampleFiles.createRangeNpy(rows, columns), request, "a.png", "b.png"))
                .hasMessageContaining(message);
    }

    @Test
    void dropsNanPaddingButKeepsEveryStimulus() throws IOException {
        double missing = Double.NaN;
        byte[] file = SampleFiles.createNpy(new int[] {1, 3, 2}, 1, 2, 3, missing, missing, missing);

        assertThat(ReadResult.of("r.npy", file, createAxesRequest("neuroid", "stimulus", "repetition"))
                        .trials())
                .containsExactly("0001 0 [1.0]", "0001 1 [2.0]", "0002 0 [3.0]", "0003 1 [NaN]");
    }

    @Test
    void averagesWindowAndUsesBrainScoreOrder() throws IOException {
        RecordingsRequest request = new RecordingsRequest(
                "", List.of(), List.of("V1"), new RecordingsRequest.TimeWindow(50, 200), List.of());

        ReadResult read = readWithImages(
                "a.nc", SampleFiles.readResource("assembly.nc"), request, "a.png", "b.png", "c.png", "d.png");

        assertThat(read.columns()).containsExactly("repetition", "texture_family", "stimulus_order", "V1:7", "V1:9");
        assertThat(read.trials())
                .hasSize(6)
                .startsWith("a 0 10 2 [20.0, 215.0]", "c 0 2 1 [16.0, 216.0]", "b 0 2 0 [17.0, 217.0]")
                .endsWith("b 1 2 0 [20.0, 220.0]");
        assertThat(read.presentedStimuli().getIds()).containsExactly("a", "b", "c");
        assertThat(read.presentedStimuli().warnings()).containsExactly("Images without recordings were left out: d.");
    }

    @Test
    void requiresWindowForTimeBins() {
        assertThatThrownBy(() ->
                        ReadResult.of("a.nc", SampleFiles.readResource("assembly.nc"), ReadResult.DEFAULT_REQUEST))
                .hasMessageContaining("4 time bins from 0 to 300 ms");
    }

    @Test
    void rejectsWindowWithoutTimeAxis() {
        RecordingsRequest request = new RecordingsRequest(
                "", List.of("stimulus"), List.of(), new RecordingsRequest.TimeWindow(0, 9), List.of());

        assertThatThrownBy(() -> ReadResult.of("r.npy", SampleFiles.createRangeNpy(3), request))
                .hasMessageContaining("no time axis");
    }

    @Test
    void listsStimuliWithoutImage() {
        byte[] table = "stimulus_id,n\na.png,1\nx,2\ny,3".getBytes(StandardCharsets.UTF_8);

        assertThatThrownBy(() -> readWithImages("r.csv", table, ReadResult.DEFAULT_REQUEST, "a.png"))
                .hasMessageContaining("do not match the recordings")
                .hasMessageContaining("for x, y.");
    }

    @Test
    void readsMatlabV73InMatlabAxisOrder() throws IOException {
        byte[] file = SampleFiles.readResource("v73.mat");

        ReadResult read = ReadResult.of("r.mat", file, createVariableRequest("session.rates"));

        assertThat(read.columns()).containsExactly("V4:0", "IT:1");
        assertThat(read.trials()).containsExactly("007 [1.0, 4.0]", "café [2.0, 5.0]", "x [3.0, 6.0]");
        assertThatThrownBy(() -> ReadResult.of("r.mat", file, createVariableRequest("rate")))
                .hasMessageEndingWith("Set variable to one of: session.rates (2 x 3), sparse (4 x 4).");
    }

    @Test
    void unwrittenChunksHaveFillValue() throws IOException {
        RecordingsRequest request = new RecordingsRequest(
                "sparse", List.of("stimulus", "neuroid"), List.of(), RecordingsRequest.TimeWindow.UNBOUNDED, List.of());

        assertThat(ReadResult.of("r.mat", SampleFiles.readResource("v73.mat"), request)
                        .trials())
                .startsWith("0001 [1.0, 1.0, NaN, NaN]");
    }

    @Test
    void readsMatlabV5IdsFromCellArray() throws IOException {
        Matrix rates = Mat5.newMatrix(2, 3);
        rates.setDouble(1, 0, 7);
        Path file = directory.resolve("r.mat");
        Mat5.writeToFile(
                Mat5.newMatFile()
                        .addArray("rates", rates)
                        .addArray(
                                "image_id",
                                Mat5.newCell(2, 1).set(0, Mat5.newString("a")).set(1, Mat5.newString("b"))),
                file.toFile());

        assertThat(ReadResult.of(file, ReadResult.DEFAULT_REQUEST, StimulusSet.NONE)
                        .trials())
                .containsExactly("a [0.0, 0.0, 0.0]", "b [7.0, 0.0, 0.0]");
    }

    @Test
    void rejectsPickles() throws IOException {
        byte[] objects = SampleFiles.createNpy("|O", false, new int[] {2}, new byte[9]);
        Map<String, byte[]> files = Map.of(
                "r.npy",
                objects,
                "r.npz",
                SampleFiles.createZip(Map.of("r.npy", objects)),
                "r.pt",
                SampleFiles.createZip(Map.of("archive/data.pkl", new byte[1])),
                "r.dat",
                new byte[] {(byte) 0x80, 4, '.'});

        files.forEach(
                (name, content) -> assertThatThrownBy(() -> ReadResult.of(name, content, ReadResult.DEFAULT_REQUEST))
                        .hasMessageContaining("is a Python pickle"));
    }

    @Test
    void concatenatesKaySplitsAndReadsImages() throws IOException {
        byte[] file = SampleFiles.createZip(Map.of(
                "responses.npy", SampleFiles.createRangeNpy(2, 3),
                "responses_test.npy", SampleFiles.createRangeNpy(1, 3),
                "roi.npy", SampleFiles.createNpy(new int[] {3}, 7, 0, 1),
                "stimuli.npy", SampleFiles.createRangeNpy(2, 5, 5),
                "stimuli_test.npy", SampleFiles.createRangeNpy(1, 5, 5)));

        ReadResult read = ReadResult.of("kay_images.npz", file, ReadResult.DEFAULT_REQUEST);

        assertThat(read.columns()).containsExactly("split", "LatOcc:0", "V1:2");
        assertThat(read.trials())
                .containsExactly(
                        "train0001 train [0.0, 2.0]", "train0002 train [3.0, 5.0]", "test0001 test [0.0, 2.0]");
        assertThat(read.presentedStimuli().getIds()).containsExactly("train0001", "train0002", "test0001");
    }

    @Property(seed = "1", tries = 150)
    void readsOrRejectsCorruptFile(@ForAll @IntRange(max = 2) int kind, @ForAll long seed) throws IOException {
        byte[] npy = SampleFiles.createRangeNpy(2, 3);
        byte[] file = List.of(npy, SampleFiles.createZip(Map.of("r.npy", npy)), SampleFiles.readResource("assembly.nc"))
                .get(kind);
        RecordingsRequest request = kind < 2
                ? createAxesRequest("stimulus", "neuroid")
                : new RecordingsRequest("", List.of(), List.of(), new RecordingsRequest.TimeWindow(0, 300), List.of());

        Fuzzing.assertReadOrRejected(() -> ReadResult.of("r", Fuzzing.corruptBytes(file, seed), request));
    }
}
