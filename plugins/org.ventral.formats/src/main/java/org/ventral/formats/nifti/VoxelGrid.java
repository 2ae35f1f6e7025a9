package org.ventral.formats.nifti;

import com.google.gson.Gson;
import com.google.gson.annotations.SerializedName;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/**
 * The shape of a volume and its position in space, as the fields of a NIfTI header. It is stored in the provenance.
 *
 * @param version the NIfTI version, 1 or 2
 * @param shape the lengths of the axes i, j and k
 * @param pixdim the sign of the qform's third axis, then the voxel size along i, j and k
 * @param unitCode NIfTI's code of the spatial unit
 * @param qform the quaternion's b, c and d, then the offset along x, y and z
 * @param sform the first three rows of the affine
 */
public record VoxelGrid(
        @SerializedName("version") int version,
        @SerializedName("shape") int[] shape,
        @SerializedName("pixdim") double[] pixdim,
        @SerializedName("unit_code") int unitCode,
        @SerializedName("qform_code") int qformCode,
        @SerializedName("qform") double[] qform,
        @SerializedName("sform_code") int sformCode,
        @SerializedName("sform") double[] sform) {
    /** The key of the provenance fact that holds {@link #toJson}. */
    public static final String FACT_KEY = "voxel_grid";

    /** In the affine's unit. It admits float32 rounding of a qform's rotation. */
    private static final double AFFINE_TOLERANCE = 1e-3;

    private static final Pattern VOXEL_ID = Pattern.compile("(\\d{1,9})_(\\d{1,9})_(\\d{1,9})");

    /** An axis-aligned grid in millimetres, with isotropic voxels, whose voxel (0, 0, 0) is at {@code origin}. */
    public static VoxelGrid createAligned(int[] shape, double voxelSize, double[] origin) {
        double[] sform = new double[12];
        for (int axis = 0; axis < 3; axis++) {
            sform[5 * axis] = voxelSize;
            sform[4 * axis + 3] = origin[axis];
        }
        double[] qform = {0, 0, 0, origin[0], origin[1], origin[2]};
        return new VoxelGrid(1, shape, new double[] {1, voxelSize, voxelSize, voxelSize}, 2, 2, qform, 2, sform);
    }

    public static VoxelGrid fromJson(String json) {
        String message = "The stored voxel grid is corrupt. Execute the Neural Data Reader again.";
        try {
            VoxelGrid grid = new Gson().fromJson(json, VoxelGrid.class);
            if (grid.shape.length == 3
                    && grid.pixdim.length == 4
                    && grid.qform.length == 6
                    && grid.sform.length == 12
                    && grid.getVoxelCount() > 0) {
                return grid;
            }
        } catch (RuntimeException e) {
            throw new InputException(message, e);
        }
        throw new InputException(message);
    }

    public String toJson() {
        return new Gson().toJson(this);
    }

    public int getVoxelCount() {
        return Arrays.stream(shape).reduce(1, Math::multiplyExact);
    }

    /**
     * The 3 x 4 matrix from voxel indices to world coordinates. As in nibabel, it is the sform, else the qform, else
     * the voxel sizes around the volume's centre with x reversed.
     */
    public double[][] computeAffine() {
        double[][] affine = new double[3][4];
        double[][] rotation = computeRotation();
        for (int row = 0; row < 3; row++) {
            if (sformCode != 0) {
                System.arraycopy(sform, 4 * row, affine[row], 0, 4);
            } else if (qformCode != 0) {
                for (int axis = 0; axis < 3; axis++) {
                    affine[row][axis] = rotation[row][axis] * pixdim[axis + 1] * (axis == 2 ? pixdim[0] : 1);
                }
                affine[row][3] = qform[3 + row];
            } else {
                affine[row][row] = pixdim[row + 1] * (row == 0 ? -1 : 1);
                affine[row][3] = -affine[row][row] * (shape[row] - 1) / 2;
            }
        }
        return affine;
    }

    /** The indices from 0, such as {@code 12_40_7}, of the voxel at {@code index} in storage order, where i varies fastest. */
    public String formatVoxelId(int index) {
        return index % shape[0] + "_" + index / shape[0] % shape[1] + "_" + index / shape[0] / shape[1];
    }

    /** The inverse of {@link #formatVoxelId}; empty unless {@code id} is that of a voxel of this grid. */
    public OptionalInt parseVoxelId(String id) {
        Matcher matcher = VOXEL_ID.matcher(id);
        if (!matcher.matches()) {
            return OptionalInt.empty();
        }
        int index = 0;
        for (int axis = 2; axis >= 0; axis--) {
            int coordinate = Integer.parseInt(matcher.group(axis + 1));
            if (coordinate >= shape[axis]) {
                return OptionalInt.empty();
            }
            index = index * shape[axis] + coordinate;
        }
        return OptionalInt.of(index);
    }

    /** The storage indices in the order of NumPy's {@code data[mask]}, where k varies fastest. */
    IntStream streamIndices() {
        return IntStream.range(0, getVoxelCount())
                .map(position -> position / shape[2] / shape[1]
                        + shape[0] * (position / shape[2] % shape[1] + shape[1] * (position % shape[2])));
    }

    /** Throws unless the file {@code otherName} with grid {@code other} has the grid of the file {@code name}. */
    void requireSameGrid(String name, VoxelGrid other, String otherName) {
        String prefix = otherName + " is on another grid than " + name + ": ";
        String advice = ". Resample it to that grid, with nearest-neighbour interpolation if it is a mask or an atlas.";
        if (!Arrays.equals(shape, other.shape)) {
            throw new InputException(
                    prefix + "it has " + other.formatShape() + " voxels, not " + formatShape() + advice);
        }
        double[][] affine = computeAffine();
        double[][] otherAffine = other.computeAffine();
        if (IntStream.range(0, 12)
                .anyMatch(i -> Math.abs(affine[i / 4][i % 4] - otherAffine[i / 4][i % 4]) > AFFINE_TOLERANCE)) {
            throw new InputException(
                    prefix + "its affine is " + formatAffine(otherAffine) + ", not " + formatAffine(affine) + advice);
        }
    }

    private String formatShape() {
        return shape[0] + " x " + shape[1] + " x " + shape[2];
    }

    private static String formatAffine(double[][] affine) {
        return Arrays.stream(affine)
                .map(row ->
                        Arrays.stream(row).mapToObj(NameStrings::formatNumber).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; ", "[", "]"));
    }

    /** The rotation matrix of the unit quaternion (a, b, c, d). */
    private double[][] computeRotation() {
        double b = qform[0];
        double c = qform[1];
        double d = qform[2];
        double remainder = 1 - b * b - c * c - d * d;
        // Below float32's precision, the remainder is the rounding error of a rotation by 180 degrees.
        double a = remainder < 3 * Math.ulp(1f) ? 0 : Math.sqrt(remainder);
        double scale = 2 / (a * a + b * b + c * c + d * d);
        return new double[][] {
            {1 - scale * (c * c + d * d), scale * (b * c - a * d), scale * (b * d + a * c)},
            {scale * (b * c + a * d), 1 - scale * (b * b + d * d), scale * (c * d - a * b)},
            {scale * (b * d - a * c), scale * (c * d + a * b), 1 - scale * (b * b + c * c)}
        };
    }
}
