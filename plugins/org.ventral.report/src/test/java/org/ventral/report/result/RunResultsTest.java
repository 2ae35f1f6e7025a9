package org.ventral.report.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.core.table.Column;

class RunResultsTest {
    @TempDir
    Path directory;

    /** The names are literals, because results that are already stored have them. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            summary     | model,region,raw                             | a,V4,0.3                 | a reaches r &#x3D; 0.300
            best_layers | model,layer,region,raw                       | a,fc,V4,0.3              | 0.300 at fc
            scores      | model,layer,region,raw                       | a,fc,V4,0.3              | 0.300 at fc
            comparison  | model,baseline,region,difference,low,high    | a,b,V4,0.2,0.1,0.3       | a (+0.200) is reliably higher
            similarity  | model,layer,region,rsa                       | a,fc,V4,0.3              | RSA &#x3D; 0.300
            edges       | source,target,probability,selected           | V1,V2,0.9,true           | V1–V2 (0.90)
            methods     | method,test_r,test_mse,mse_gap,mse_gap_error | learned,0.5,0.7,0,0      | error of 0.7000
            episodes    | episode,return,policy                        | 1,5,noop                 | noop: the return of one episode was 5.0
            metrics     | split,label,images,accuracy                  | test,all classes,10,0.5  | 50.0% of 10 test images
            curve       | updates,steps,loss                           | 1,100,0.5                | Learning curves
            curve       | updates,images_seen,loss                     | 1,100,0.5                | Learning curves
            confusion   | split,label,predicted_cat                    | test,cat,3               | Confusion between classes
            """)
    void storedTableNamesSelectTheirSection(String origin, String header, String line, String expected)
            throws IOException {
        List<Object> cells = Stream.of(line.split(","))
                .<Object>map(field -> field.matches("[.\\d]+") ? Double.valueOf(field) : field)
                .toList();
        String[] names = header.split(",");
        List<Column> columns = IntStream.range(0, names.length)
                .mapToObj(i -> cells.get(i) instanceof Double ? Column.ofDouble(names[i]) : Column.ofText(names[i]))
                .toList();
        ResultTable table =
                new ResultTable("renamed", origin, columns, Provenance.EMPTY, 1, () -> Stream.of(cells::get));
        writeResults("first", List.of(table));

        Path report = writeResults("second", ResultReader.readTables(directory.resolve("first")));

        assertThat(Files.readString(report)).contains(expected);
    }

    private Path writeResults(String name, List<ResultTable> tables) throws IOException {
        return new RunResults(tables, List.of())
                .write(directory.resolve(name), "Title", "runner", List.of(), Progress.NONE)
                .reportFile();
    }
}
