package org.ventral.report.figure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ventral.report.chart.Chart;
import org.ventral.report.chart.SlicePanel;

/**
 * Slices through a volume of scores, in neurological orientation and cropped to the scored voxels. Voxel axes are
 * assigned to the nearest anatomical axes; an oblique volume is not resampled.
 */
public final class BrainMapChart {
    private static final int MAX_SLICE_COUNT = 12;
    private static final int MARGIN_VOXELS = 2;

    /** By the world axis that is normal to the slices. */
    private static final List<String> ORIENTATIONS = List.of(
            "Sagittal slices, with anterior on the right and superior at the top",
            "Coronal slices, with the subject's left on the left and superior at the top",
            "Axial slices, with the subject's left on the left and anterior at the top");

    private final float[] volume;
    private final int[] shape;
    private final double[][] affine;

    /** The voxel axis that is nearest to each of the world axes x, y and z. */
    private final int[] voxelAxes = new int[3];

    /** For each voxel axis, the indices that have a score. */
    private final BitSet[] scored = {new BitSet(), new BitSet(), new BitSet()};

    /**
     * @param volume in NIfTI's storage order, NaN where there is no score; at least one value is a number
     * @param affine the 3 x 4 matrix from voxel indices to right-anterior-superior coordinates
     */
    public BrainMapChart(float[] volume, int[] shape, double[][] affine) {
        this.volume = volume;
        this.shape = shape;
        this.affine = affine;
        List<Integer> unassigned = new ArrayList<>(List.of(0, 1, 2));
        for (int world = 2; world >= 0; world--) {
            double[] row = affine[world];
            Integer nearest = Collections.max(
                    unassigned, Comparator.comparingDouble(axis -> Math.abs(row[axis]) / computeVoxelSize(axis)));
            unassigned.remove(/* element */ nearest);
            voxelAxes[world] = nearest;
        }
        for (int index = 0; index < volume.length; index++) {
            if (!Float.isNaN(volume[index])) {
                scored[0].set(index % shape[0]);
                scored[1].set(index / shape[0] % shape[1]);
                scored[2].set(index / shape[0] / shape[1]);
            }
        }
    }

    /** {@code subject} names the map, such as its model and layer. */
    public Chart createChart(String subject, String valueLabel) {
        int normal = findNormalAxis();
        double aspectRatio = computeExtent(normal == 2 ? 1 : 2) / computeExtent(normal == 0 ? 1 : 0);
        return new Chart("brain_map", "Voxel map: " + subject)
                .caption(ORIENTATIONS.get(normal)
                        + ". Gray voxels were not scored. The directory maps has the NIfTI files.")
                .add(new SlicePanel(valueLabel, extractSlices(), aspectRatio));
    }

    /** At most {@link #MAX_SLICE_COUNT}, evenly spaced among those that have a score. */
    List<SlicePanel.Slice> extractSlices() {
        int normal = findNormalAxis();
        int horizontal = normal == 0 ? 1 : 0;
        int vertical = normal == 2 ? 1 : 2;
        int[] columns = listIndices(horizontal);
        int[] rows = listIndices(vertical);
        int[] positions = Arrays.stream(listIndices(normal))
                .filter(scored[voxelAxes[normal]]::get)
                .toArray();
        int sliceCount = Math.min(MAX_SLICE_COUNT, positions.length);
        List<SlicePanel.Slice> slices = new ArrayList<>();
        for (int slice = 0; slice < sliceCount; slice++) {
            int[] voxel = new int[3];
            voxel[voxelAxes[normal]] = positions[(2 * slice + 1) * positions.length / (2 * sliceCount)];
            double[][] values = new double[rows.length][columns.length];
            for (int row = 0; row < rows.length; row++) {
                for (int column = 0; column < columns.length; column++) {
                    voxel[voxelAxes[vertical]] = rows[rows.length - 1 - row];
                    voxel[voxelAxes[horizontal]] = columns[column];
                    values[row][column] = volume[voxel[0] + shape[0] * (voxel[1] + shape[1] * voxel[2])];
                }
            }
            voxel[voxelAxes[vertical]] = rows[rows.length / 2];
            voxel[voxelAxes[horizontal]] = columns[columns.length / 2];
            double coordinate = affine[normal][3]
                    + IntStream.range(0, 3)
                            .mapToDouble(axis -> affine[normal][axis] * voxel[axis])
                            .sum();
            slices.add(new SlicePanel.Slice("xyz".charAt(normal) + " = " + Math.round(coordinate), values));
        }
        return slices;
    }

    /** The slices are axial, unless the volume is a single sagittal or coronal slice. */
    private int findNormalAxis() {
        return IntStream.of(2, 1, 0)
                .filter(world -> shape[voxelAxes[world]] == 1)
                .findFirst()
                .orElse(2);
    }

    /** The voxel indices of the cropped volume along the axis {@code world}, by increasing world coordinate. */
    private int[] listIndices(int world) {
        int axis = voxelAxes[world];
        int first = Math.max(0, scored[axis].nextSetBit(0) - MARGIN_VOXELS);
        int last = Math.min(shape[axis], scored[axis].length() + MARGIN_VOXELS) - 1;
        return IntStream.rangeClosed(first, last)
                .map(index -> affine[world][axis] < 0 ? first + last - index : index)
                .toArray();
    }

    private double computeExtent(int world) {
        return listIndices(world).length * computeVoxelSize(voxelAxes[world]);
    }

    /** 1 for an axis that a degenerate affine maps to 0. */
    private double computeVoxelSize(int axis) {
        double size = Math.hypot(Math.hypot(affine[0][axis], affine[1][axis]), affine[2][axis]);
        return size > 0 ? size : 1;
    }
}
