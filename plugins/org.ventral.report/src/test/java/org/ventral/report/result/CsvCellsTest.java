package org.ventral.report.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.csv.CSVParser;
import org.ventral.core.table.Column;

class CsvCellsTest {
    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.strings()
                .withChars("=+-@'\",;\t\r\n #\\a1é")
                .ofMaxLength(5)
                .injectNull(0.1)
                .list()
                .ofSize(3);
    }

    @Property(seed = "1", tries = 2000)
    void textRoundTripsAndNeverStartsFormula(@ForAll("texts") List<String> texts) throws IOException {
        StringBuilder line = new StringBuilder();
        CsvCells.writeRow(texts, line);

        String[] fields = CSVParser.parse(line.toString(), CsvCells.QUOTED)
                .getRecords()
                .get(0)
                .values();

        assertThat(Arrays.stream(fields).map(field -> CsvCells.parseCell(field, Column.Type.TEXT)))
                .isEqualTo(texts);
        assertThat(fields).noneMatch(field -> field != null && field.matches("(?s)\\s*([=+@]|-(?!1+$)).*"));
    }
}
