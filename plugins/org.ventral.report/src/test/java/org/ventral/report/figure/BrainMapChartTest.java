package org.ventral.report.figure;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ventral.report.chart.Figure;
import org.ventral.report.chart.SlicePanel;

class BrainMapChartTest {
    /** The voxel axes i, j and k point inferior, left and anterior. */
    private static final double[][] AFFINE = {{0, -2, 0, 10}, {0, 0, 2, -20}, {-3, 0, 0, 30}};

    @Test
    void slicesAreAxialAndNeurologicalForAnyVoxelOrder() {
        float[] volume = new float[2 * 3 * 4];
        Arrays.fill(volume, Float.NaN);
        volume[1 + 2 * (2 + 3 * 3)] = 0.75f; // Most inferior, left and anterior.
        volume[0] = 0.25f; // Most superior, right and posterior.

        List<SlicePanel.Slice> slices = new BrainMapChart(volume, new int[] {2, 3, 4}, AFFINE).extractSlices();

        assertThat(slices).extracting(SlicePanel.Slice::label).containsExactly("z = 27", "z = 30");
        assertThat(slices.get(0).values()).hasDimensions(4, 3);
        assertThat(slices.get(0).values()[0][0]).isEqualTo(0.75);
        assertThat(slices.get(1).values()[3][2]).isEqualTo(0.25);
    }

    @Test
    void singleSliceDeterminesTheOrientation() {
        Figure figure = Figure.unpack(new BrainMapChart(new float[20], new int[] {4, 1, 5}, AFFINE)
                .createChart("model", "r")
                .toPng());

        assertThat(figure.caption()).startsWith("Sagittal slices");
        assertThat(figure.format()).isEqualTo(Figure.Format.SVG);
        assertThat(new String(figure.content(), StandardCharsets.UTF_8)).contains("x &#x3D; 10");
    }
}
