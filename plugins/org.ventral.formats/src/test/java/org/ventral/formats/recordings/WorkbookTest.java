package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Fuzzing;
import org.ventral.core.InputException;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.stimuli.StimulusSet;

class WorkbookTest {
    private static final String HEADER = createRow(createText("stimulus_id"), createText("n1"));
    private static final String TABLE = HEADER + createRow(createText("s"), "<c><v>1</v></c>");

    /** {@code attributes} are those of the sheet element, such as its name. */
    private record SheetXml(String attributes, String rows) {}

    private static String createText(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    private static String createRow(String... cells) {
        return "<row>" + String.join("", cells) + "</row>";
    }

    /** The cell styles 1 to 5 have the number formats {@code 000}, date, time, {@code 0.00} and {@code 0 "ms"}. */
    private static byte[] createWorkbook(SheetXml... sheets) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        StringBuilder sheetElements = new StringBuilder();
        StringBuilder relationships = new StringBuilder();
        for (int i = 0; i < sheets.length; i++) {
            sheetElements.append("<sheet " + sheets[i].attributes + " sheetId='" + i + "' r:id='r" + i + "'/>");
            relationships.append("<Relationship Id='r" + i + "' Target='sheet" + i + ".xml'/>");
            String rows = sheets[i].rows;
            for (int number = 1; rows.contains("<row>"); number++) {
                rows = rows.replaceFirst("<row>", "<row r='" + number + "'>");
            }
            parts.put("xl/sheet" + i + ".xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
        }
        parts.put("[Content_Types].xml", """
                <Types>
                <Override PartName='/xl/styles.xml' ContentType='%1$s.styles+xml'/>
                <Override PartName='/xl/sharedStrings.xml' ContentType='%1$s.sharedStrings+xml'/>
                </Types>""".formatted("application/vnd.openxmlformats-officedocument.spreadsheetml"));
        parts.put("xl/styles.xml", """
                <styleSheet>
                <numFmts><numFmt numFmtId='164' formatCode='000'/><numFmt numFmtId='165' formatCode='0 "ms"'/></numFmts>
                <cellXfs><xf numFmtId='0'/><xf numFmtId='164'/><xf numFmtId='14'/><xf numFmtId='21'/><xf numFmtId='2'/>
                <xf numFmtId='165'/></cellXfs>
                </styleSheet>""");
        parts.put("xl/sharedStrings.xml", "<sst><si><t>007</t></si></sst>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + relationships + "</Relationships>");
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'><sheets>"
                        + sheetElements + "</sheets></workbook>");
        Map<String, byte[]> files = new LinkedHashMap<>();
        parts.forEach((path, xml) -> files.put(path, xml.getBytes(StandardCharsets.UTF_8)));
        return SampleFiles.createZip(files);
    }

    private static ReadResult readSheet(String rows) throws IOException {
        return ReadResult.of("r.xlsx", createWorkbook(new SheetXml("name='Data'", rows)), ReadResult.DEFAULT_REQUEST);
    }

    private static ReadResult readWorkbook(byte[] workbook, String sheetName) throws IOException {
        return ReadResult.of(
                "r.xlsx",
                workbook,
                new RecordingsRequest(
                        sheetName, List.of(), List.of(), RecordingsRequest.TimeWindow.UNBOUNDED, List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c t='s'><v>0</v></c>                      | 007
            <c s='1'><v>7</v></c>                      | 007
            <c><v>1</v></c>                            | 1
            <c><v>100.0</v></c>                        | 100
            <c><v>1.1000000000000001</v></c>           | 1.1
            <c><v>12345678901234567</v></c>            | 12345678901234567
            <c s='2'><v>45292</v></c>                  | 2024-01-01
            <c s='2'><v>45292.5</v></c>                | 2024-01-01T12:00
            <c s='3'><v>0.25</v></c>                   | 06:00
            <c t='str'><f>A9</f><v>img,1</v></c>       | img,1
            """)
    void readsIdAsDisplayed(String cell, String expectedId) throws IOException {
        assertThat(readSheet(HEADER + createRow(cell, "<c><v>2</v></c>")).trials())
                .containsExactly(expectedId + " [2.0]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c s='4'><v>0.123456789</v></c>                  | 0.123456789
            <c s='5'><v>1.234</v></c>                        | 1.234
            <c><v>-2.5E-7</v></c>                            | -2.5E-7
            <c><f>1+2</f><v>3</v></c>                        | 3
            <c t='e'><f>NA()</f><v>#N/A</v></c>              | NaN
            <c t='str'><f>IF(A1,1,"")</f><v></v></c>         | NaN
            ``                                               | NaN
            """)
    void readsResponseAtFullPrecision(String cell, double expected) throws IOException {
        assertThat(readSheet(TABLE + createRow(createText("t"), cell)).trials())
                .containsExactly("s [1.0]", "t [" + expected + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c t='e'><f>1/0</f><v>#DIV/0!</v></c> | r.xlsx (sheet Data), row 3: '#DIV/0!' in column 'n1' is not a number
            <c s='2'><v>45292</v></c>             | row 3: '2024-01-01' in column 'n1' is not a number
            <c r='B3'><f>1+2</f><v></v></c>       | cell B3: the formula has no cached value
            """)
    void rejectsInvalidResponse(String cell, String expectedMessage) {
        assertThatThrownBy(() -> readSheet(TABLE + createRow(createText("t"), cell)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expectedMessage);
    }

    @Test
    void skipsTitleRowsAndBlankRowsAndColumns() throws IOException {
        String rows = createRow(createText("Stimulus"), "<c><f>TODAY()</f></c>")
                + createRow()
                + createRow("<c/><c/>", createText("Stimulus ID"), createText("n1"), "<c s='4'/>")
                + createRow("<c/>")
                + createRow("<c/><c/>", createText("s"), "<c><v>1</v></c>");

        assertThat(readSheet(rows)).isEqualTo(readSheet(TABLE));
    }

    @Test
    void selectsTheOnlyVisibleTableOrTheNamedSheet() throws IOException {
        SheetXml notes = new SheetXml("name='Notes'", createRow(createText("Stimulus")));
        SheetXml first = new SheetXml("name='V4'", TABLE);
        String otherRows = TABLE.replace("<v>1", "<v>2");
        byte[] twoTables = createWorkbook(notes, first, new SheetXml("name='IT'", otherRows));

        assertThat(readWorkbook(createWorkbook(notes, new SheetXml("name='Old' state='hidden'", otherRows), first), "")
                        .trials())
                .containsExactly("s [1.0]");
        assertThat(readWorkbook(twoTables, "it").trials()).containsExactly("s [2.0]");
        assertThatThrownBy(() -> readWorkbook(twoTables, "")).hasMessageEndingWith("Set variable to one of: V4, IT.");
        assertThatThrownBy(() -> readWorkbook(twoTables, "V1")).hasMessageContainingAll("no sheet 'V1'", "V4, IT");
    }

    @Test
    void namesUnsupportedFormats() {
        byte[] compoundFile = HexFormat.of().parseHex("d0cf11e0a1b11ae10000");

        assertThatThrownBy(() -> ReadResult.of("r.xls", compoundFile, ReadResult.DEFAULT_REQUEST))
                .hasMessageContainingAll("unsupported spreadsheet format .xls", "(.xlsx)");
        assertThatThrownBy(() -> readWorkbook(compoundFile, "")).hasMessageContaining("password");
    }

    @ParameterizedTest
    @CsvSource({"2000000000, would expand to", "5, cannot be read as an Excel workbook"})
    void enforcesDeclaredSize(int declaredSize, String expectedMessage) throws IOException {
        byte[] workbook = createWorkbook(new SheetXml("name='Data'", TABLE));
        int entryOffset = new String(workbook, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(workbook).order(ByteOrder.LITTLE_ENDIAN).putInt(entryOffset + 24, declaredSize);

        assertThatThrownBy(() -> readWorkbook(workbook, "")).hasMessageContaining(expectedMessage);
    }

    @Test
    void readsStimulusListInImageDirectory(@TempDir Path directory) throws IOException {
        String rows = createRow(createText("stimulus_id"), createText("filename"))
                + createRow("<c t='s'><v>0</v></c>", createText("a.png"));
        SampleFiles.writeFile(directory.resolve("a.png"), SampleFiles.createPng(0));
        SampleFiles.writeFile(directory.resolve("list.xlsx"), createWorkbook(new SheetXml("name='Data'", rows)));
        SampleFiles.writeFile(directory.resolve("~$list.xlsx"), new byte[165]);

        try (OpenFiles openFiles = new OpenFiles()) {
            assertThat(StimulusSet.open(directory, "", openFiles).getIds()).containsExactly("007");
        }
    }

    @Property(seed = "1", tries = 100)
    void corruptWorkbookIsReadOrRejected(@ForAll long seed) throws IOException {
        byte[] workbook = Fuzzing.corruptBytes(createWorkbook(new SheetXml("name='Data'", TABLE)), seed);

        Fuzzing.assertReadOrRejected(() -> readWorkbook(workbook, ""));
    }
}
