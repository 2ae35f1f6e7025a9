package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.Progress;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.stimuli.ImageOrder;
import org.ventral.formats.stimuli.PairingOptions;
import org.ventral.formats.stimuli.StimulusSet;

/** Image {@code i} of every set has the grey level {@code i}, so a pairing is a list of indices. */
class PairingTest {
    @TempDir
    Path directory;

    private PairingOptions options = PairingOptions.DEFAULT;
    private List<String> regions = List.of();
    private String description = "";

    private static byte[] createTexts(String... values) {
        return SampleFiles.createStringNpy(new int[] {values.length}, values);
    }

    private static byte[] createNumbers(double... values) {
        return SampleFiles.createNpy(new int[] {values.length}, values);
    }

    private static byte[] createPickle(int length) {
        return SampleFiles.createNpy("|O", false, new int[] {length}, new byte[9]);
    }

    private static byte[] createStack() {
        byte[] pixels = new byte[3 * 25];
        for (int index = 0; index < pixels.length; index++) {
            pixels[index] = (byte) (index / 25);
        }
        return SampleFiles.createNpy("|u1", false, new int[] {3, 5, 5}, pixels);
    }

    private Path writeArchive(String name, Map<String, byte[]> variables) throws IOException {
        Map<String, byte[]> members = new HashMap<>();
        variables.forEach((key, content) -> members.put(key + ".npy", content));
        return SampleFiles.writeFile(directory.resolve(name), SampleFiles.createZip(members));
    }

    /** Three stimuli and two neuroids, beside {@code vectors}. */
    private Path writeResponses(Map<String, byte[]> vectors) throws IOException {
        Map<String, byte[]> variables = new HashMap<>(vectors);
        variables.put("responses", SampleFiles.createRangeNpy(3, 2));
        return writeArchive("r.npz", variables);
    }

    private Path writeTable(String ids) throws IOException {
        return Files.writeString(directory.resolve("r.csv"), "stimulus_id,V1:0\n" + ids.replace(" ", ",1\n") + ",1\n");
    }

    private Path writeImages(String names) throws IOException {
        return SampleFiles.writeImages(directory.resolve("images"), (names.replace(" ", ".png ") + ".png").split(" "));
    }

    private Experiment openExperiment(Path recordings, Path stimuli, OpenFiles openFiles) throws IOException {
        String variable = recordings.equals(stimuli) ? "responses" : "";
        RecordingsRequest request = new RecordingsRequest(
                variable, List.of(), regions, RecordingsRequest.TimeWindow.UNBOUNDED, List.of(), List.of(), options);
        return RecordingsFormats.DEFAULT.open(
                recordings, request, Experiment.openStimuli(stimuli, "", openFiles), openFiles);
    }

    /** The index of the image that each row is paired with. */
    private List<Integer> pairRows(Path recordings, Path stimuli) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            Experiment experiment = openExperiment(recordings, stimuli, openFiles);
            List<String> ids = new ArrayList<>();
            experiment.readTrials(Progress.NONE, trial -> ids.add(trial.stimulus()));
            description = experiment.getPairing().description();
            StimulusSet presentedStimuli = experiment.getPresentedStimuli();
            return ids.stream()
                    .map(id -> (int) presentedStimuli
                            .stimuli()
                            .get(presentedStimuli.getIds().indexOf(id))
                            .readImage()
                            .rgb()[0])
                    .toList();
        }
    }

    private List<String> readColumns(Map<String, byte[]> vectors) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            return ReadResult.of(openExperiment(writeResponses(vectors), writeImages("a b c"), openFiles))
                    .columns();
        }
    }

    private void setIdVariable(String name) {
        options = new PairingOptions(name, ImageOrder.AUTO, OptionalInt.empty());
    }

    private void setIndexBase(int base) {
        options = new PairingOptions("", ImageOrder.AUTO, OptionalInt.of(base));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stimulus_id", "stim_id", "imageNames", "filenames", "shown", "label"})
    void aVectorOfImageNamesIsUsedUnderAnyName(String name) throws IOException {
        Path recordings = writeResponses(Map.of(name, createTexts("c.png", "A", "old/b")));

        assertThat(pairRows(recordings, writeImages("a b c"))).containsExactly(2, 0, 1);
        assertThat(description).doesNotContain("position");
    }

    @Test
    void idsOfTrialsDetermineTheStimulusAxis() throws IOException {
        Path recordings = writeResponses(Map.of("shown", createTexts("b", "a", "b")));

        assertThat(pairRows(recordings, writeImages("a b"))).containsExactly(1, 0, 1);
    }

    @Test
    void channelNumbersDoNotDetermineTheStimulusAxis() throws IOException {
        Path recordings = writeResponses(Map.of("ch", createTexts("2", "1")));

        assertThat(pairRows(recordings, writeImages("1 2 3"))).containsExactly(0, 1, 2);
    }

    @Test
    void prefersFileNamesToIdsThatMatchNoImage() throws IOException {
        Path recordings = writeResponses(
                Map.of("stimulus_id", createNumbers(1, 2, 3), "filename", createTexts("b.png", "c.png", "a.png")));

        assertThat(pairRows(recordings, writeImages("a b c"))).containsExactly(1, 2, 0);
        assertThat(description).contains("read from the variable 'filename'");
    }

    @Test
    void possibleIdVectorRequiresIdVariable() throws IOException {
        Path images = writeImages("1 2 3");
        Map<String, byte[]> candidates = Map.of(
                "stimulus_id", createPickle(3),
                "shown", createPickle(3),
                "order", createNumbers(3, 1, 2),
                "conditions", createTexts("x", "y", "z"),
                "stim_id", createNumbers(1, 2, 3, 1),
                "other/stimulus_id", createNumbers(3, 2, 1));
        for (Map.Entry<String, byte[]> candidate : candidates.entrySet()) {
            Path recordings = writeResponses(Map.ofEntries(candidate));
            options = PairingOptions.DEFAULT;

            assertThatThrownBy(() -> pairRows(recordings, images))
                    .hasMessageContainingAll(candidate.getKey(), "id_variable");
            setIdVariable("none");
            assertThat(pairRows(recordings, images)).containsExactly(0, 1, 2);
        }
        setIdVariable("order");
        assertThat(pairRows(writeResponses(Map.of("order", createNumbers(3, 1, 2))), images))
                .containsExactly(2, 0, 1);
    }

    @Test
    void rejectsConflictingVectors() throws IOException {
        Path recordings =
                writeResponses(Map.of("current", createTexts("a", "b", "c"), "previous", createTexts("c", "a", "b")));

        assertThatThrownBy(() -> pairRows(recordings, writeImages("a b c")))
                .hasMessageContaining("Set id_variable to one of current, previous");
    }

    @Test
    void unrelatedVariablesDoNotPreventPairingByPosition() throws IOException {
        Path recordings = writeResponses(Map.of(
                "parameters", createPickle(7),
                "image_index", createNumbers(0, 1, 2),
                "contrast", createNumbers(0.5, 0.1, 1),
                "label", createTexts("cat", "dog", "cat")));

        assertThat(pairRows(recordings, writeImages("img10 img2 img1"))).containsExactly(2, 1, 0);
        assertThat(description).contains("paired by position", "natural order", "from 'img1' to 'img10'");
    }

    @ParameterizedTest
    @CsvSource({"region,2", "neuroid_id,2", "repetition,3", "label,3", "split,3"})
    void rejectsUnreadableCoordinate(String name, int length) {
        assertThatThrownBy(() -> readColumns(Map.of(name, createPickle(length))))
                .hasMessageContaining("'" + name + "' in r.npz");
    }

    @Test
    void regionsAreFoundByTheirValuesAndKeepTheirOwnNeuroidIds() throws IOException {
        regions = List.of("IT");

        assertThat(readColumns(Map.of("location", createTexts("V4", "IT"), "neuroid_id", createNumbers(5, 5))))
                .containsExactly("IT:5");
    }

    @Test
    void regionCodesCountFromZeroOrFromOne() throws IOException {
        byte[] names = createTexts("V1", "V2", "V4");

        assertThat(readColumns(Map.of("roi", createNumbers(0, 1), "roi_names", names)))
                .containsExactly("V1:0", "V2:1");
        assertThat(readColumns(Map.of("roi", createNumbers(1, 3), "roi_names", names)))
                .containsExactly("V1:0", "V4:1");
        assertThatThrownBy(() -> readColumns(Map.of("roi", createNumbers(1, 2), "roi_names", names)))
                .hasMessageContaining("index_base");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2a 10f 9c", "b C a", "c0.5 c0.25 c0.75", "cat/2 cat/10 dog/1"})
    void rejectsAmbiguousImageOrder(String names) {
        assertThatThrownBy(() -> pairRows(writeResponses(Map.of()), writeImages(names)))
                .hasMessageContaining("Set image_order to natural or text");
    }

    @ParameterizedTest
    @CsvSource({
        "2a 10f 9c,NATURAL,'[0, 2, 1]'",
        "2a 10f 9c,TEXT,'[1, 0, 2]'",
        "s2 s10 s1,TEXT,'[2, 1, 0]'",
        "v1_2_grey v1_10_grey v1_1_grey,AUTO,'[2, 0, 1]'",
        "dog cat ant,AUTO,'[2, 1, 0]'"
    })
    void imageOrderDeterminesPairing(String names, ImageOrder order, String expected) throws IOException {
        options = new PairingOptions("", order, OptionalInt.empty());

        assertThat(pairRows(writeResponses(Map.of()), writeImages(names))).hasToString(expected);
    }

    @Test
    void aStimulusListInAnotherOrderMustBeChosenExplicitly() throws IOException {
        Path images = writeImages("a b c");
        Path list = Files.writeString(images.resolve("list.csv"), "stimulus_id,filename\nc,c.png\na,a.png\nb,b.png\n");
        Path recordings = writeResponses(Map.of());

        assertThatThrownBy(() -> pairRows(recordings, images)).hasMessageContainingAll("list.csv", "image_order");
        assertThat(pairRows(recordings, list)).containsExactly(2, 0, 1);
    }

    @Test
    void rejectsTwoIdsForOneImage() {
        assertThatThrownBy(() -> pairRows(writeTable("a a.png"), writeImages("a")))
                .hasMessageContaining("'a' and 'a.png' both match 'a'");
    }

    @ParameterizedTest
    @CsvSource({"2 0,'[2, 0]'", "3 1,'[2, 0]'", "2.0 0.0,'[2, 0]'", "0002 0001,'[1, 0]'", "0001 0000,'[1, 0]'"})
    void theBaseOfStackIndicesIsInferred(String ids, String expected) throws IOException {
        Path stack = writeArchive("s.npz", Map.of("stack", createStack()));

        assertThat(pairRows(writeTable(ids), stack)).hasToString(expected);
    }

    @Test
    void ambiguousIndicesRequireIndexBase() throws IOException {
        Path stack = writeArchive("s.npz", Map.of("stack", createStack()));
        Path recordings = writeTable("2 1");

        assertThatThrownBy(() -> pairRows(recordings, stack)).hasMessageContainingAll("from 0 or from 1", "index_base");
        setIndexBase(0);
        assertThat(pairRows(recordings, stack)).containsExactly(2, 1);
        assertThat(description).contains("as indices from 0");
        assertThat(pairRows(writeResponses(Map.of()), stack)).containsExactly(0, 1, 2);
        setIndexBase(1);
        assertThat(pairRows(recordings, stack)).containsExactly(1, 0);
    }

    @Test
    void aStackUsesItsIdVector() throws IOException {
        Path named = writeArchive("s.npz", Map.of("stack", createStack(), "titles", createTexts("z", "x", "y")));
        Path numbered = writeArchive("n.npz", Map.of("stack", createStack(), "image_id", createNumbers(3, 1, 2)));
        Path pickled = writeArchive("p.npz", Map.of("stack", createStack(), "names", createPickle(3)));

        assertThat(pairRows(writeTable("x y z"), named)).containsExactly(1, 2, 0);
        assertThat(pairRows(writeTable("3 1"), named)).containsExactly(2, 0);
        assertThat(pairRows(writeTable("1 2 3"), numbered)).containsExactly(1, 2, 0);
        assertThatThrownBy(() -> pairRows(writeTable("1 2 3"), pickled)).hasMessageContaining("'names'");
    }

    @Test
    void indicesBesideBothArraysAreAmbiguous() throws IOException {
        Path file = writeResponses(Map.of("stack", createStack(), "stimulus_id", createNumbers(2, 0, 1)));

        assertThatThrownBy(() -> pairRows(file, file)).hasMessageContainingAll("id_variable", "index_base");
        setIndexBase(0);
        assertThat(pairRows(file, file)).containsExactly(2, 0, 1);
        setIdVariable("none");
        assertThat(pairRows(file, file)).containsExactly(0, 1, 2);
    }

    @Test
    void rejectsSymmetricMatrixAndReadsSquareMatrix() throws IOException {
        int size = 40;
        double[] square = new Random(1).doubles(size * size, 10_000, 10_001).toArray();
        double[] symmetric = new double[square.length];
        Arrays.setAll(symmetric, i -> square[i] + square[i % size * size + i / size]);
        RecordingsRequest request = new RecordingsRequest(
                "", List.of("stimulus", "neuroid"), List.of(), RecordingsRequest.TimeWindow.UNBOUNDED, List.of());
        int[] shape = {size, size};

        assertThat(ReadResult.of("r.npy", SampleFiles.createNpy(shape, square), request)
                        .trials())
                .hasSize(size);
        assertThatThrownBy(() -> ReadResult.of("r.npy", SampleFiles.createNpy(shape, symmetric), request))
                .hasMessageContainingAll("symmetric 40 x 40", "RDM");
    }

    @Test
    void rejectsRdmTableInAnyRowOrder() throws IOException {
        Path table = Files.writeString(
                directory.resolve("rdm.csv"),
                "stimulus_id,n1,n2,n3,n4\nn3,2,4,NA,6\nn1,NA,1,2,3\nn4,3,5,6,NA\nn2,1,NA,4,5\n");

        assertThatThrownBy(() -> ReadResult.of(table, ReadResult.DEFAULT_REQUEST, StimulusSet.NONE))
                .hasMessageContaining("RDM");
    }

    @ParameterizedTest
    @CsvSource({"true,0,0", "false,0,0", "true,NaN,0", "false,NaN,NaN", "true,0,1", "false,NaN,1"})
    void rejectsTriangularMatrix(boolean isUpper, double fillValue, double diagonalValue) {
        int size = 12;
        double[] values = new Random(1).doubles(size * size).toArray();
        Arrays.setAll(
                values,
                i -> i / size == i % size ? diagonalValue : (i / size < i % size) == isUpper ? values[i] : fillValue);
        RecordingsRequest request = new RecordingsRequest(
                "", List.of("stimulus", "neuroid"), List.of(), RecordingsRequest.TimeWindow.UNBOUNDED, List.of());

        assertThatThrownBy(() -> ReadResult.of("r.npy", SampleFiles.createNpy(new int[] {size, size}, values), request))
                .hasMessageContainingAll("triangular 12 x 12", "RDM");
    }

    @ParameterizedTest
    @CsvSource({"2", "10", "40"})
    void squareSparseSpikeCountsAreRead(int inverseDensity) throws IOException {
        int size = 40;
        Random random = new Random(1);
        double[] counts = new double[size * size];
        Arrays.setAll(counts, i -> random.nextInt(inverseDensity) == 0 ? 1 + random.nextInt(5) : 0);
        RecordingsRequest request = new RecordingsRequest(
                "", List.of("stimulus", "neuroid"), List.of(), RecordingsRequest.TimeWindow.UNBOUNDED, List.of());

        assertThat(ReadResult.of("r.npy", SampleFiles.createNpy(new int[] {size, size}, counts), request)
                        .trials())
                .hasSize(size);
    }
}
