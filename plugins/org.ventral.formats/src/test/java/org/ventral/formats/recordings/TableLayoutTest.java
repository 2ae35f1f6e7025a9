package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.InputException;
import org.ventral.formats.stimuli.PairingOptions;

/** In each case, {@code rows} follows {@code stimulus_id,} and has semicolons for line breaks. */
class TableLayoutTest {
    private static ReadResult readTable(String rows, String setting) throws IOException {
        RecordingsRequest request = new RecordingsRequest(
                "",
                List.of(),
                getValues(setting, "region="),
                RecordingsRequest.TimeWindow.UNBOUNDED,
                getValues(setting, "metadata="),
                getValues(setting, "neuroid_columns="),
                PairingOptions.DEFAULT);
        return ReadResult.of(
                "r.csv", ("stimulus_id," + rows.replace(';', '\n')).getBytes(StandardCharsets.UTF_8), request);
    }

    private static List<String> getValues(String setting, String prefix) {
        return setting != null && setting.startsWith(prefix)
                ? List.of(setting.substring(prefix.length()).split(","))
                : List.of();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unit0,unit1,licks;s,1,2,9                    |                   | licks unit0 unit1     | s 9 [1.0, 2.0]
            unit0,unit1,RT: ms;s,1,2,9                   |                   | rt:_ms unit0 unit1    | s 9 [1.0, 2.0]
            V4_1,IT_1;s,1,2                              | region=IT         | IT:IT_1               | s [2.0]
            V4_1,IT_1;s,1,2                              |                   | V4:V4_1 IT:IT_1       | s [1.0, 2.0]
            site,unit0,unit1;s,9,1,2                     |                   | site unit0 unit1      | s 9 [1.0, 2.0]
            site,response,n0,n1;s,A,9,1,2                |                   | site response n0 n1   | s A 9 [1.0, 2.0]
            site,Fz,Cz;s,A,1,2                           | neuroid_columns=* | site Fz Cz            | s A [1.0, 2.0]
            site,n0;s,A,1;s,B,2                          | metadata=site     | site n0               | s A [1.0];s B [2.0]
            area,n0;s,V4,1                               | region=v4         | area v4:n0            | s V4 [1.0]
            neuroid_id,response,pc1,pc2;s,7,1,8,9        |                   | pc1 pc2 all:7         | s 8 9 [1.0]
            V4:1,v4:2;s,1,2                              |                   | V4:1 V4:2             | s [1.0, 2.0]
            area,unit,rate;s,it.,1,5;s,IT,2,6;s,IT,3,7   |                   | IT:1 IT:2 IT:3        | s [5.0, 6.0, 7.0]
            channel,unit,rate;s,3,1,5;s,4,1,6            |                   | all:3/1 all:4/1       | s [5.0, 6.0]
            channel,unit,rate;s,3,1,5;s,4,2,6            |                   | all:1 all:2           | s [5.0, 6.0]
            subject,voxel,beta;s,a,1,5;s,b,1,6           |                   | all:a/1 all:b/1       | s [5.0, 6.0]
            unit,response,rate;s,1,left,5                |                   | response all:1        | s left [5.0]
            unit,response,rate;s,1,0,5                   | metadata=response | response all:1        | s 0 [5.0]
            """)
    void readsNeuroidColumns(String rows, String setting, String expectedColumns, String expectedTrials)
            throws IOException {
        ReadResult read = readTable(rows, setting);

        assertThat(String.join(" ", read.columns())).isEqualTo(expectedColumns);
        assertThat(String.join(";", read.trials())).isEqualTo(expectedTrials);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            V4_1,V4_2;s,1,2                        | region=IT | no region 'IT'
            area,n0;s,V4,1                         | region=IT | 'V4' in column 'area' contradicts region=IT
            area,n0;s,V4,1;s,IT,2                  |           | line 3: 'IT' in column 'area' differs from 'V4'
            site,n0;s,A,1;s,B,2                    |           | line 3: 'B' in column 'site' differs from 'A'
            time_bin,n0;s,0,1;s,1,2                |           | average over time bins
            unit,time_s,rate;s,u,0,1;s,u,0.1,2     |           | average over time bins
            unit,response,rate;s,u,0,5             |           | may hold the responses: response, rate
            site,response,x1,x2;s,A,0,1,2          |           | may be a long table
            unit,dff;s,u,1                         |           | none named response
            n0,n1;s,1,broken                       |           | 'broken' in column 'n1' is not a number
            n0;#REF!,1                             |           | is a spreadsheet error value
            """)
    void rejectsAmbiguousTable(String rows, String setting, String expectedMessage) {
        assertThatThrownBy(() -> readTable(rows, setting))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(expectedMessage);
    }
}
