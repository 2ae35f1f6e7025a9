package org.ventral.nodes.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ventral.core.Progress;
import org.ventral.core.Provenance;
import org.ventral.core.table.Column;
import org.ventral.core.table.Columns;
import org.ventral.formats.nifti.NiftiImage;
import org.ventral.formats.nifti.VoxelGrid;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TestHost;

class BrainMapsTest {
    private static final VoxelGrid GRID = VoxelGrid.createAligned(new int[] {3, 2, 2}, 2, new double[] {-3, 4, 5});
    private static final TableSpec SPEC = TableSpec.of(
            Columns.MODEL,
            Columns.LAYER,
            Columns.REGION,
            Column.ofText("neuroid"),
            Columns.RAW,
            Columns.CEILING,
            Column.ofBoolean("significant"),
            Columns.TIME_START);

    @TempDir
    Path directory;

    private TestHost writeResults(Object[]... rows) {
        Provenance provenance = new Provenance(List.of(new Provenance.Step(
                "Neural Data Reader", "0", Map.of(), Map.of(VoxelGrid.FACT_KEY, GRID.toJson()), "", List.of())));
        TestHost host = new TestHost(directory);
        host.createCall(new ResultWriter(), Map.of("out", "out"))
                .with(ResultWriter.TABLES, TestHost.createTable(SPEC.withMetadata("voxels", provenance), List.of(rows)))
                .run();
        return host;
    }

    private static Object[] createRow(String model, String neuroid, double raw, Double time) {
        return new Object[] {model, "conv.1", "", neuroid, raw, null, raw > 0.3, time};
    }

    private double[] readMap(String name) throws IOException {
        NiftiImage image = new NiftiImage(directory.resolve("out/maps/" + name + ".nii.gz"), name);
        assertThat(image.getGrid().computeAffine()).isDeepEqualTo(GRID.computeAffine());
        List<double[]> volumes = new ArrayList<>();
        image.readVolumes(new int[] {0, 1, 2 + 3 * (1 + 2)}, Progress.NONE, (values, index) -> volumes.add(values));
        return volumes.get(0);
    }

    @Test
    void writesAMapOfEachValueAndArchivesItWithItsRun() throws IOException {
        writeResults(
                createRow("a", "V1:0_0_0", 0.25, null),
                createRow("a", "V2:2_1_1", 0.5, null),
                createRow("a", "V3:2_1_1", 0.75, null),
                createRow("../A", "V1:1_0_0", 0.125, null));

        assertThat(directory.resolve("out/maps").toFile().list())
                .containsExactlyInAnyOrder(
                        "a_conv-1_raw.nii.gz",
                        "a_conv-1_significant.nii.gz",
                        "A_conv-1_raw-2.nii.gz",
                        "A_conv-1_significant-2.nii.gz");
        assertThat(readMap("a_conv-1_raw")).containsExactly(0.25, Double.NaN, 0.5);
        assertThat(readMap("a_conv-1_significant")).containsExactly(0, Double.NaN, 1);
        assertThat(directory.resolve("out/report.html")).content().contains("Voxel map: a, conv.1");

        writeResults(createRow("b", "V1:0_0_0", 0.5, 0.0), createRow("b", "V1:0_0_0", 0.25, 50.0));

        assertThat(readMap("b_conv-1_time_start-50_raw")).startsWith(0.25);
        assertThat(directory.resolve("out/earlier/1/maps/a_conv-1_raw.nii.gz")).isNotEmptyFile();
    }

    @ParameterizedTest
    @CsvSource({"V1:0_0_0,has two rows with the same labels", "V1:3_0_0,is not a voxel of the recordings"})
    void rowsThatFormNoMapGiveAWarningAndKeepTheTable(String neuroid, String message) {
        TestHost host = writeResults(createRow("a", "V1:0_0_0", 0.25, null), createRow("a", neuroid, 0.5, null));

        assertThat(host.warnings).singleElement().asString().contains("No NIfTI maps were written for voxels", message);
        assertThat(directory.resolve("out/voxels.csv")).isNotEmptyFile();
        assertThat(directory.resolve("out/maps")).doesNotExist();
    }
}
