package org.ventral.runner.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ventral.core.RgbImage;
import org.ventral.core.table.Column;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Row;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;

class FileTableTest {
    private static final TableSpec EVERY_TYPE = new TableSpec(Arrays.stream(Column.Type.values())
            .map(type -> new Column(type.name(), type))
            .toList());

    @TempDir
    Path directory;

    @Test
    void roundTripsEveryTypeAcrossBlockBoundaries() throws IOException {
        RgbImage image = new RgbImage(1, 2, new byte[] {1, 2, 3, 4, 5, -6});
        Table table;
        try (FileTable.Writer writer = new FileTable.Writer(directory.resolve("table"))) {
            for (int i = 0; i < 40; i++) {
                writer.addRow("é" + i, -i, 1L << 40, i / 3.0, i % 2 == 0, Picture.of(image), createVector(i));
                writer.addRow(new Object[7]);
            }
            table = writer.finish(EVERY_TYPE);
        }

        List<Row> rows = new ArrayList<>();
        table.forEach(rows::add);

        assertThat(rows).hasSize((int) table.size()).hasSize(80);
        for (int i = 0; i < 40; i++) {
            Row row = rows.get(2 * i);
            assertThat(List.of(row.get(0), row.get(1), row.get(2), row.get(3), row.get(4)))
                    .containsExactly("é" + i, -i, 1L << 40, i / 3.0, i % 2 == 0);
            assertThat(row.getPicture(5).toImage().rgb()).isEqualTo(image.rgb());
            assertThat(Arrays.equals(row.getVector(6), createVector(i))).isTrue();
            assertThat(rows.get(2 * i + 1).get(i % 7)).isNull();
        }
    }

    @Test
    void emptyTableHasNoRows() throws IOException {
        try (FileTable.Writer writer = new FileTable.Writer(directory.resolve("table"));
                Table.RowCursor rows = writer.finish(EVERY_TYPE).openCursor()) {
            assertThat(rows.hasNext()).isFalse();
        }
    }

    private static float[] createVector(int i) {
        float[] vector = new float[i * 7919 % 100_000];
        Arrays.fill(vector, i + 0.5f);
        return vector;
    }
}
