package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ventral.core.Fuzzing;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.table.CsvTable;

class TableRecordingsTest {
    private static final String CANONICAL_CSV = "stimulus_id,category,V4:1,IT:1\n007,café,0.5,\ns2,car,-1234.25,3\n";

    private static ReadResult readTable(String text) throws IOException {
        return readTable(text, ReadResult.DEFAULT_REQUEST);
    }

    private static ReadResult readTable(String text, RecordingsRequest request) throws IOException {
        return ReadResult.of("r.csv", text.getBytes(StandardCharsets.UTF_8), request);
    }

    @Test
    void keepsIdsAsText() throws IOException {
        ReadResult read = readTable(CANONICAL_CSV);

        assertThat(read.columns()).containsExactly("category", "V4:1", "IT:1");
        assertThat(read.trials()).containsExactly("007 café [0.5, NaN]", "s2 car [-1234.25, 3.0]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFstimulus_id;category;V4:1;IT:1\r\n007;café;0,5;\r\ns2;car;-1234,25;3\r\n",
                "sep=;\nStimulus ID;Category;V4:1;IT:1;;\n007;café;0,5;#N/A;;\n;;;;;\ns2;car;-1.234,25;3;;",
                "Stimulus, \"session 4\n\nSTİMULUS-İD\tcategory\tV4:1\tIT:1\r007\tcafé\t.5\tNA\rs2\tcar\t−1234.25\t3",
                "\"\",\"image_id\",\"category\",\"V4:1\",\"IT:1\"\n\"1\",\"007\",\"café\",0.5,NA\n\"2\",\"s2\",\"car\",\"-1,234.25\",3",
                "category, stimulus_id, V4:1, IT:1\ncafe\u0301, 007 , 5e-1, nan\n\ncar, \"s2\", -1\u00A0234.25, +3.\n\n"
            })
    void dialectsGiveCanonicalResult(String text) throws IOException {
        assertThat(readTable(text)).isEqualTo(readTable(CANONICAL_CSV));
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR"})
    void resultIsIndependentOfLocale(String tag) throws IOException {
        ReadResult expected = readTable(CANONICAL_CSV);
        Locale previousLocale = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            assertThat(readTable(
                            CANONICAL_CSV.replace("stimulus_id", "STIMULUS_ID").replace(",\n", ",N/A\n")))
                    .isEqualTo(expected);
        } finally {
            Locale.setDefault(previousLocale);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '@',
            quoteCharacter = '`',
            value = {
                "stimulus_id,a/s1,1/s2,2/s3,0.5x@line 4: '0.5x' in column 'a' is not a number",
                "stimulus_id,a,b/s1,12 Hz,1@line 2: '12 Hz' in column 'a' is not a number",
                "stimulus_id,a/s1,0.5/s2,3d/s3,1@line 3: '3d' in column 'a' is not a number",
                "stimulus_id,a/s1,0.5/s2,1e999@line 3: '1e999' in column 'a' is too large",
                "Title//stimulus_id,a/s1,0,5@line 4: the header has 2 cells, and this row has 3",
                "stimulus_id,a,b/s1,1,2/s2,1@line 3: the header has 3 cells, and this row has 2",
                "stimulus_id,a/s1,\"1,234\"/s2,987@line 2: '1,234' in column 'a' may have a decimal mark or a thousands",
                "stimulus_id;a/s1;1.234/s2;987@line 2: '1.234' in column 'a' may have a decimal mark or a thousands",
                "stimulus_id;a/s1;0,5/s2;1.234@line 3: '1.234' in column 'a' has another decimal mark than line 2",
                "stimulus_id,a/s1,1/\"s2,1/s3,1@line 3: a quotation mark is not closed",
                "stimulus_id,a/s1,1/Total,1@line 3: 'Total' looks like a summary",
                "stimulus_id,a/,1@line 2: column 'stimulus_id' is empty",
                "stimulus_id,a,a/s1,1,2@two columns are named 'a'",
                "stimulus_id,a,/s1,1,2@column 3 has a value but no name",
                "stimulus_id,repetition,a/s1,1.5,2@'1.5' in column 'repetition' is not an integer",
                "name,a/s1,1@no column named stimulus_id",
                "stimulus_id,a@no rows",
                "stimulus_id,unit,repetition,value/s1,u,0,1/s1,u,0,2@line 3: neuroid 'u' has a response",
                "stimulus_id,unit,time,value/s1,u,0,1/s1,u,10,2@average over time bins"
            })
    void errorNamesFileLineAndCause(String lines, String message) {
        assertThatThrownBy(() -> readTable(lines.replace('/', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("r.csv")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16"})
    void rejectsEncodingOtherThanUtf8(String charset) {
        assertThatThrownBy(() -> ReadResult.of(
                        "r.csv", CANONICAL_CSV.getBytes(Charset.forName(charset)), ReadResult.DEFAULT_REQUEST))
                .hasMessageContaining("Save the file as 'CSV UTF-8'");
    }

    @Test
    void numericMetadataIsNotNeuroid() throws IOException {
        RecordingsRequest request = new RecordingsRequest(
                "", List.of(), List.of("V1"), RecordingsRequest.TimeWindow.UNBOUNDED, List.of("Contrast"));

        ReadResult read = readTable("stimulus_id,Session,contrast,Repeat,n1\na,01,0.5,2,7", request);

        assertThat(read.columns()).containsExactly("session", "contrast", "repetition", "V1:n1");
        assertThat(read.trials()).containsExactly("a 01 0.5 2 [7.0]");
    }

    @Test
    void readsListOfIdsWithoutOtherColumns() throws IOException {
        List<String> ids = new ArrayList<>();
        SampleFiles.withFile("ids.csv", "Stimulus\nstimulus_id\nb\n007".getBytes(StandardCharsets.UTF_8), file -> {
            try (OpenFiles openFiles = new OpenFiles()) {
                new CsvTable(file, openFiles).forEachRow(Progress.NONE, row -> ids.add(row.getId()));
            }
            return ids;
        });

        assertThat(ids).containsExactly("b", "007");
    }

    @Test
    void ignoresPandasIndexColumns() throws IOException {
        ReadResult read = readTable("Unnamed: 0.1,Unnamed: 0,stimulus_id,neuron,value\n0,0,a,n1,2.5");

        assertThat(read.columns()).containsExactly("all:n1");
    }

    @Test
    void selectsRegionOrListsAlternatives() throws IOException {
        assertThat(readTable(CANONICAL_CSV, ReadResult.DEFAULT_REQUEST.withRegions(List.of("it")))
                        .trials())
                .containsExactly("007 café [NaN]", "s2 car [3.0]");
        assertThatThrownBy(() -> readTable(CANONICAL_CSV, ReadResult.DEFAULT_REQUEST.withRegions(List.of("V1"))))
                .hasMessageContaining("one of V4, IT");
    }

    @Property(seed = "1", tries = 30)
    void pivotIsIndependentOfRowOrder(@ForAll long seed) throws IOException {
        List<String> rows = new ArrayList<>(List.of(
                "s2,V4,10,31,car,deep,1", "s2,V4,2,31,car,top,2", "s2,V4,2,57,car,top,3", "s10,IT,2,44,cat,top,4"));
        Collections.shuffle(rows, new Random(seed));

        ReadResult read =
                readTable("stimulus_id,region,neuroid_id,trial,label,depth,response\n" + String.join("\n", rows));

        assertThat(read.columns()).containsExactly("repetition", "label", "IT:2", "V4:2", "V4:10");
        assertThat(read.trials())
                .containsExactly("s2 0 car [NaN, 2.0, 1.0]", "s2 1 car [NaN, 3.0, NaN]", "s10 0 cat [4.0, NaN, NaN]");
    }

    @Property(seed = "2", tries = 150)
    void roundTripsCommonsCsvOutput(
            @ForAll @Size(min = 1, max = 4)
                    List<@Chars({'a', '0', 'é', ',', ';', '"', '\n', ' ', '\t'}) @StringLength(max = 6) String> ids,
            @ForAll @IntRange(max = 2) int delimiter,
            @ForAll boolean quoteAll,
            @ForAll boolean decimalComma,
            @ForAll long seed)
            throws IOException {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(",;\t".charAt(delimiter))
                .setQuoteMode(quoteAll ? QuoteMode.ALL : QuoteMode.MINIMAL)
                .get();
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>(List.of(format.format("V4:a", "stimulus_id", "V4:b")));
        List<String> expected = new ArrayList<>();
        for (String id : ids) {
            double[] values = {random.nextGaussian(), Math.scalb(random.nextDouble(), random.nextInt(-99, 99))};
            UnaryOperator<String> applyDecimalMark = number -> decimalComma ? number.replace('.', ',') : number;
            lines.add(format.format(
                    applyDecimalMark.apply("" + values[0]), "<" + id + ">", applyDecimalMark.apply("" + values[1])));
            expected.add("<" + id + "> " + Arrays.toString(values));
        }

        assertThat(readTable(String.join("\r\n", lines)).trials()).isEqualTo(expected);
    }

    @Property(seed = "3", tries = 300)
    void readsOrRejectsCorruptFile(@ForAll long seed) {
        byte[] file =
                Fuzzing.corruptBytes(CANONICAL_CSV.replace("car", "\"c,r\"").getBytes(StandardCharsets.UTF_8), seed);

        Fuzzing.assertReadOrRejected(() -> ReadResult.of("r.csv", file, ReadResult.DEFAULT_REQUEST));
    }

    @Test
    void readsTableOfSeveralBatches() throws IOException {
        String rows = IntStream.range(0, 3000)
                .mapToObj(i -> "s" + i + ("," + i + ".5").repeat(100) + "\n")
                .collect(Collectors.joining());
        String header = "stimulus_id," + String.join(",", NameStrings.createNumberedNames("n", 100)) + "\n";

        assertThat(readTable(header + rows).trials())
                .hasSize(3000)
                .last()
                .asString()
                .startsWith("s2999 [2999.5, ");
        assertThatThrownBy(() -> readTable(header + rows.replace("s2500,2500.5", "s2500,x")))
                .hasMessageContaining("line 2502");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stimulus_id,repetition,time_start,time_end,V4:1\na,0,0,50,1\na,0,50,100,2\na,1,0,50,3\na,1,50,100,4\n",
                "stimulus_id,trial,time_start,time_end,neuroid_id,response\na,9,50,100,V4:1,4\na,9,0,50,V4:1,3\na,2,50,100,V4:1,2\na,2,0,50,V4:1,1\n"
            })
    void keepsTimeBinsOnRequest(String table, @TempDir Path temporaryDirectory) throws IOException {
        RecordingFixtures reader = new RecordingFixtures();
        reader.binning = new TimeBinning(TimeBinning.Mode.KEEP, OptionalDouble.empty());

        RecordingFixtures.Contents contents =
                reader.read(Files.writeString(temporaryDirectory.resolve("bins.csv"), table));

        assertThat(contents.getResponses()).isDeepEqualTo(new double[][] {{1}, {2}, {3}, {4}});
        assertThat(contents.getMetadata("repetition")).containsExactly(0, 0, 1, 1);
        assertThat(contents.getMetadata("time_end")).containsExactly(50.0, 100.0, 50.0, 100.0);
        reader.assertRejected(
                Files.writeString(temporaryDirectory.resolve("bins.csv"), table.replace("time_end", "x")),
                "has no column time_end");
    }
}
