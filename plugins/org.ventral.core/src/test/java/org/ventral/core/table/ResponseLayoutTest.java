package org.ventral.core.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ventral.core.table.ResponseLayout.NeuroidKey;

class ResponseLayoutTest {
    @Test
    void vectorColumnsKeepRegionsSubjectsAndIds() {
        List<NeuroidKey> neuroids = List.of(
                new NeuroidKey("S1", "V4", "a,\"1\""),
                new NeuroidKey("S2", "V4", "7"),
                new NeuroidKey("S1", "V4", "b"));
        ResponseLayout layout = new ResponseLayout(neuroids, ResponseLayout.needsVectors(neuroids));
        Object[] cells = new Object[3];

        layout.fillCells(cells, 1, new double[] {Double.NaN, Double.NaN, 3});

        assertThat(layout.getColumns()).extracting(Column::name).containsExactly("V4:* (S1)", "V4:* (S2)");
        assertThat(ResponseColumn.parse(layout.getColumns().getFirst()))
                .contains(new ResponseColumn("V4", "S1", List.of("a,\"1\"", "b")));
        assertThat(cells).isEqualTo(new Object[] {null, new float[] {Float.NaN, 3}, null});
    }

    @Test
    void fewNeuroidsGetNumberColumns() {
        List<NeuroidKey> neuroids = List.of(new NeuroidKey("", "V4", "1"), new NeuroidKey("", "", "unit2"));
        ResponseLayout layout = new ResponseLayout(neuroids, ResponseLayout.needsVectors(neuroids));
        Object[] cells = new Object[2];

        layout.fillCells(cells, 0, new double[] {0.1, 0.2});

        assertThat(layout.getColumns()).containsExactly(Columns.createNeuroid("V4:1"), Columns.createNeuroid("unit2"));
        assertThat(cells).containsExactly(0.1, 0.2);
    }
}
