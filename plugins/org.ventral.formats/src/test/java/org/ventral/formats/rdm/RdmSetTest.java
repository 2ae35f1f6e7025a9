package org.ventral.formats.rdm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.ventral.formats.SampleFiles.createNpy;
import static org.ventral.formats.SampleFiles.createStringNpy;
import static org.ventral.formats.SampleFiles.createZip;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.InputException;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.rdm.RdmSet.SubjectRdm;
import org.ventral.formats.stimuli.PairingOptions;
import org.ventral.formats.stimuli.StimulusSet;

class RdmSetTest {
    private static final double[] SQUARE = {0, 1.5, 2, 3, 1.5, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0};
    private static final double[] CONDENSED = {1.5, 2, 3, 4, 5, 6};
    private static final double[] LOWER = {1.5, 2, 4, 3, 5, 6};

    @TempDir
    Path directory;

    private StimulusSet images = StimulusSet.NONE;

    private List<SubjectRdm> readRdms(Path location, String... axes) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            RdmRequest request = new RdmRequest("", List.of(axes), List.of(), PairingOptions.DEFAULT);
            return RdmStimuli.match(
                            RdmSet.read(location, request, images.getNames(), openFiles)
                                    .rdms(),
                            images,
                            OptionalInt.empty())
                    .rdms();
        }
    }

    private Path writeFile(String name, byte[] content) throws IOException {
        return SampleFiles.writeFile(directory.resolve(name), content);
    }

    /** {@code text} has a slash for each line break. */
    private Path writeText(String text) throws IOException {
        return Files.writeString(directory.resolve("it.csv"), text.replace("/", "\r\n"));
    }

    private void openImages(String... names) throws IOException {
        images = StimulusSet.open(SampleFiles.writeImages(directory.resolve("images"), names), "", new OpenFiles());
    }

    /** {@code matrix} times 1, 2 and so on, one after another. */
    private static double[] createStack(double[] matrix, int count) {
        return IntStream.rangeClosed(1, count)
                .boxed()
                .flatMapToDouble(factor -> DoubleStream.of(matrix).map(value -> factor * value))
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0,1.5,2,3/1.5,0,4,5/2,4,0,6/3,5,6,0",
                "# savetxt/0 1.5e+00 2 3/1.5 0 4 5/2 4 0 6/3 5 6 0/",
                "   0   1.5   2   3/   1.5   0   4   5/   2   4   0   6/   3   5   6   0",
                "\uFEFF0;1,5;2;3/1,5;0;4;5/2;4;0;6/3;5;6;0",
                ",0,1,2,3/0,0,1.5,2,3/1,1.5,0,4,5/2,2,4,0,6/3,3,5,6,0",
                "0,1,2,3/0,1.5,2,3/1.5,0,4,5/2,4,0,6/3,5,6,0",
                "\"\",\"V1\",\"V2\",\"V3\",\"V4\"/\"1\",0,1.5,2,3/\"2\",1.5,0,4,5/\"3\",2,4,0,6/\"4\",3,5,6,0",
                "V1 V2 V3 V4/1 0 1.5 2 3/2 1.5 0 4 5/3 2 4 0 6/4 3 5 6 0",
                ",1.5,2,3/1.5,,4,5/2,4,,6/3,5,6,",
                "NaN,1.5,2,3/NaN,NaN,4,5/NaN,NaN,NaN,6/NaN,NaN,NaN,NaN",
                "0/1.5,0/2,4,0/3,5,6,0",
                "1.5,2,3,4,5,6",
                "1.5/2/3/4/5/6",
                "dissimilarity/1.5/2/3/4/5/6",
                ",0/0,1.5/1,2/2,3/3,4/4,5/5,6"
            })
    void textWithoutIdsIsPairedByPosition(String text) throws IOException {
        openImages("img1.png", "img2.png", "img3.png", "img10.png");

        assertThat(readRdms(writeText(text))).singleElement().satisfies(rdm -> {
            assertThat(rdm.values()).containsExactly(LOWER);
            assertThat(rdm.ids()).containsExactly("img1", "img2", "img3", "img10");
            assertThat(rdm.region()).isEqualTo("it");
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",d,c,b,a/d,0,1.5,2,3/c,1.5,0,4,5/b,2,4,0,6/a,3,5,6,0",
                "stimulus_id,a,c,b,d/d,3,1.5,2,0/c,5,0,4,1.5/b,6,4,0,2/a,0,5,6,3",
                "d.png,c.png,b.png,a.png/0,1.5,2,3/1.5,0,4,5/2,4,0,6/3,5,6,0",
                "d,0,1.5,2,3/c,1.5,0,4,5/b,2,4,0,6/a,3,5,6,0",
                ",d,c,b,a/d,,1.5,2,3/c,,,4,5/b,,,,6/a,,,,",
                "stimulus_1,stimulus_2,dissimilarity/d,c,1.5/d,b,2/a,d,3/c,b,4/c,a,5/b,a,6/a,b,6/a,a,0"
            })
    void textWithIdsIsPairedByThem(String text) throws IOException {
        openImages("a.png", "b.png", "c.png", "d.png");

        assertThat(readRdms(writeText(text))).singleElement().satisfies(rdm -> {
            assertThat(rdm.values()).containsExactly(LOWER);
            assertThat(rdm.ids()).containsExactly("d", "c", "b", "a");
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0,1,2,3/9,0,4,5/2,4,0,6/3,5,6,0 | is not symmetric",
                "1,.1,.2,.3/.1,1,.4,.5/.2,.4,1,.6/.3,.5,.6,1 | holds similarities",
                "0,1,,3/1,0,4,5/,4,0,6/3,5,6,0 | missing or infinite dissimilarity between stimuli 1 and 3",
                "0,1,2,3/1,0,4,5/2,x,0,6/3,5,6,0 | row 3, column 2: 'x' is not a number",
                "1,2,3,4,5,6,7 | holds no RDM",
                "a,b,c,d | holds no RDM",
                "2,2,2,2,2,2 | for every pair",
                "1,2,3,4,5,6,7,8,9,10 | it has 5 stimuli, and there are 4 images",
                ",a,b,c,e/a,0,1,2,3/b,1,0,4,5/c,2,4,0,6/d,3,5,6,0 | no column is named d",
                "a,b,c,c/0,1,2,3/1,0,4,5/2,4,0,6/3,5,6,0 | not 4 distinct stimulus ids",
                "a,b,c,e/0,1,2,3/1,0,4,5/2,4,0,6/3,5,6,0 | have no image: e",
                "stim1,stim2,distance/a,b,1/c,d,2/b,a,3 | already has the dissimilarity 1.0"
            })
    void invalidTextIsRejected(String text, String message) throws IOException {
        openImages("a.png", "b.png", "c.png", "d.png");

        assertThatThrownBy(() -> readRdms(writeText(text)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void ambiguousImageOrderIsRejected() throws IOException {
        openImages("a2.png", "a10.png", "b.png", "c.png");

        assertThatThrownBy(() -> readRdms(writeText("1.5,2,3,4,5,6"))).hasMessageContaining("Set image_order");
    }

    /** With 4 subjects the stack is a cube, and 6 or 10 subjects have the length of a condensed RDM. */
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 4, 6, 10})
    void subjectAxisIsFoundAtEitherEnd(int count) throws IOException {
        double[] stack = createStack(SQUARE, count);
        double[] subjectsLast = IntStream.range(0, stack.length)
                .mapToDouble(index -> stack[index % count * SQUARE.length + index / count])
                .toArray();

        for (byte[] npy :
                List.of(createNpy(new int[] {count, 4, 4}, stack), createNpy(new int[] {4, 4, count}, subjectsLast))) {
            List<SubjectRdm> rdms = readRdms(writeFile("it.npy", npy));

            assertThat(rdms.stream()
                            .flatMapToDouble(rdm -> Arrays.stream(rdm.values()))
                            .toArray())
                    .containsExactly(createStack(LOWER, count));
            assertThat(rdms.getLast().subject()).isEqualTo(Integer.toString(count));
        }
    }

    @Test
    void variablesAreRegionsAndAnIdVectorPairsTheRows() throws IOException {
        openImages("a.png", "b.png", "c.png", "d.png", "unused.png");
        Path file = writeFile(
                "rdms.npz",
                createZip(Map.of(
                        "V1.npy", createNpy(new int[] {2, 6}, createStack(CONDENSED, 2)),
                        "V2.npy", createNpy(new int[] {2, 6}, createStack(CONDENSED, 2)),
                        "subjects.npy", createStringNpy(new int[] {2}, "AB", "CD"),
                        "stimulus_id.npy", createStringNpy(new int[] {4}, "d", "c", "b", "a"))));

        List<SubjectRdm> rdms = readRdms(file);

        assertThat(rdms)
                .extracting(SubjectRdm::region, SubjectRdm::subject)
                .containsExactly(tuple("V1", "AB"), tuple("V1", "CD"), tuple("V2", "AB"), tuple("V2", "CD"));
        assertThat(rdms.getFirst().ids()).containsExactly("d", "c", "b", "a");
        assertThat(rdms.getFirst().values()).containsExactly(LOWER);
    }

    @Test
    void twoStackAxesNeedTheirRolesAndSessionsAreAveraged() throws IOException {
        Path file = writeFile("it.npy", createNpy(new int[] {2, 3, 6}, createStack(CONDENSED, 6)));

        assertThatThrownBy(() -> readRdms(file)).hasMessageContaining("Set axes");
        assertThat(readRdms(file, "subject", "session"))
                .extracting(SubjectRdm::subject, SubjectRdm::sessionCount, rdm -> rdm.values()[1])
                .containsExactly(tuple("1", 3, 4.0), tuple("2", 3, 10.0));
    }

    @Test
    void fileNamesGiveSubjectsAndRegions() throws IOException {
        for (String name : List.of("sub-01_V1", "sub-01_V2", "sub-02_V1", "sub-02_V2")) {
            writeFile("bids/" + name + ".npy", createNpy(new int[] {6}, CONDENSED));
        }
        writeFile("initials/AB.npy", createNpy(new int[] {6}, CONDENSED));
        writeFile("initials/CD.npy", createNpy(new int[] {6}, CONDENSED));
        writeFile("stacks/S1.npy", createNpy(new int[] {2, 6}, createStack(CONDENSED, 2)));
        writeFile("stacks/S2.npy", createNpy(new int[] {2, 6}, createStack(CONDENSED, 2)));

        assertThat(readRdms(directory.resolve("bids")))
                .extracting(rdm -> rdm.region() + " " + rdm.subject())
                .containsExactly("V1 sub-01", "V2 sub-01", "V1 sub-02", "V2 sub-02");
        assertThat(readRdms(directory.resolve("initials"), "subject"))
                .extracting(rdm -> rdm.region() + " " + rdm.subject())
                .containsExactly("initials AB", "initials CD");
        assertThatThrownBy(() -> readRdms(directory.resolve("stacks")))
                .hasMessageContaining("may be sessions or regions");
    }

    @Test
    void condensedRowsKeepTheirSubjects() throws IOException {
        assertThat(readRdms(writeText("s1,1.5,2,3,4,5,6/s2,3,4,6,8,10,12")))
                .extracting(SubjectRdm::region, SubjectRdm::subject, rdm -> rdm.values()[2])
                .containsExactly(tuple("it", "s1", 4.0), tuple("it", "s2", 8.0));
    }
}
