package org.ventral.formats.nifti;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.core.InputException;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.array.ElementType;

/**
 * The header of a single-file NIfTI-1 or NIfTI-2 image.
 *
 * @param timeStep the interval between volumes in seconds; NaN unless the header gives it with a unit of time
 * @param slope with {@code intercept}, maps a stored value to the voxel's value
 */
record NiftiHeader(
        VoxelGrid grid,
        int volumeCount,
        ElementType element,
        long dataOffset,
        double slope,
        double intercept,
        double timeStep) {
    private static final int FLOAT32_CODE = 16;

    /** NumPy's name of each real datatype, by NIfTI's code. */
    private static final Map<Integer, String> DATATYPES = Map.of(
            2,
            "u1",
            4,
            "i2",
            8,
            "i4",
            FLOAT32_CODE,
            "f4",
            64,
            "f8",
            256,
            "i1",
            512,
            "u2",
            768,
            "u4",
            1024,
            "i8",
            1280,
            "u8");

    /** Seconds per unit, by the time bits of {@code xyzt_units}. */
    private static final Map<Integer, Double> TIME_UNITS = Map.of(8, 1.0, 16, 1e-3, 24, 1e-6);

    /** The byte offsets of the fields. The sform follows the qform. */
    private enum Layout {
        VERSION_1(348, "n+1\0", 344, 70, 40, 76, 108, 112, 123, 252, 256),
        VERSION_2(540, "n+2\0\r\n\032\n", 4, 12, 16, 104, 168, 176, 500, 344, 352);

        final int size;
        final String magicText;
        final int magic;
        final int datatype;
        final int dim;
        final int pixdim;
        final int voxOffset;
        final int slope;
        final int units;
        final int formCodes;
        final int qform;

        Layout(int size, String magicText, int... offsets) {
            this.size = size;
            this.magicText = magicText;
            magic = offsets[0];
            datatype = offsets[1];
            dim = offsets[2];
            pixdim = offsets[3];
            voxOffset = offsets[4];
            slope = offsets[5];
            units = offsets[6];
            formCodes = offsets[7];
            qform = offsets[8];
        }

        double[] readReals(ByteBuffer header, int offset, int count) {
            return IntStream.range(0, count)
                    .mapToDouble(
                            i -> this == VERSION_1 ? header.getFloat(offset + 4 * i) : header.getDouble(offset + 8 * i))
                    .map(value -> Double.isFinite(value) ? value : 0)
                    .toArray();
        }

        void writeReals(ByteBuffer header, int offset, double... values) {
            for (int i = 0; i < values.length; i++) {
                if (this == VERSION_1) {
                    header.putFloat(offset + 4 * i, (float) values[i]);
                } else {
                    header.putDouble(offset + 8 * i, values[i]);
                }
            }
        }
    }

    /** Reads the header from the start of {@code in}, which is already decompressed. */
    static NiftiHeader read(InputStream in, String name) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(Layout.VERSION_2.size), Layout.VERSION_2.size));
        for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
            for (Layout layout : Layout.values()) {
                String magic = new String(
                        header.array(), layout.magic, layout.magicText.length(), StandardCharsets.ISO_8859_1);
                if (header.order(order).getInt(0) == layout.size && magic.equals(layout.magicText)) {
                    return parse(header, layout, name);
                }
            }
        }
        throw new InputException(
                name
                        + " has no NIfTI-1 or NIfTI-2 header. Save it as .nii or .nii.gz. If it is a Git LFS or git-annex pointer, fetch its content.");
    }

    /** A little-endian header of one float32 volume, followed by the flag for no extensions. */
    static byte[] encode(VoxelGrid grid) {
        boolean isVersion1 = grid.version() == 1;
        Layout layout = isVersion1 ? Layout.VERSION_1 : Layout.VERSION_2;
        ByteBuffer header = ByteBuffer.allocate(layout.size + 4).order(ByteOrder.LITTLE_ENDIAN);
        header.putInt(0, layout.size)
                .put(layout.magic, layout.magicText.getBytes(StandardCharsets.ISO_8859_1))
                .putShort(layout.datatype, (short) FLOAT32_CODE)
                .putShort(layout.datatype + 2, (short) Float.SIZE)
                .put(layout.units, (byte) grid.unitCode());
        int[] dim = {3, grid.shape()[0], grid.shape()[1], grid.shape()[2], 1, 1, 1, 1};
        if (isVersion1) {
            IntStream.range(0, dim.length).forEach(i -> header.putShort(layout.dim + 2 * i, (short) dim[i]));
            header.putFloat(layout.voxOffset, header.capacity())
                    .putShort(layout.formCodes, (short) grid.qformCode())
                    .putShort(layout.formCodes + 2, (short) grid.sformCode());
        } else {
            IntStream.range(0, dim.length).forEach(i -> header.putLong(layout.dim + 8 * i, dim[i]));
            header.putLong(layout.voxOffset, header.capacity())
                    .putInt(layout.formCodes, grid.qformCode())
                    .putInt(layout.formCodes + 4, grid.sformCode());
        }
        layout.writeReals(header, layout.pixdim, ArrayUtils.addAll(grid.pixdim(), 1, 1, 1, 1));
        layout.writeReals(header, layout.slope, 1, 0);
        layout.writeReals(header, layout.qform, ArrayUtils.addAll(grid.qform(), grid.sform()));
        return header.array();
    }

    private static NiftiHeader parse(ByteBuffer header, Layout layout, String name) {
        boolean isVersion1 = layout == Layout.VERSION_1;
        int[] dim = readDimensions(header, layout, name);
        String datatype = DATATYPES.get((int) header.getShort(layout.datatype));
        if (datatype == null) {
            throw new InputException(name + " has the unsupported NIfTI datatype " + header.getShort(layout.datatype)
                    + ", such as complex or RGB. Save it as float32.");
        }
        double[] pixdim = layout.readReals(header, layout.pixdim, 5);
        double[] spatialPixdim = IntStream.range(0, 4)
                .mapToDouble(i -> pixdim[i] == 0 ? 1 : i == 0 ? Math.signum(pixdim[i]) : Math.abs(pixdim[i]))
                .toArray();
        double[] forms = layout.readReals(header, layout.qform, 18);
        int units = isVersion1 ? header.get(layout.units) : header.getInt(layout.units);
        VoxelGrid grid = new VoxelGrid(
                isVersion1 ? 1 : 2,
                Arrays.copyOf(dim, 3),
                spatialPixdim,
                units & 0x07,
                isVersion1 ? header.getShort(layout.formCodes) : header.getInt(layout.formCodes),
                Arrays.copyOf(forms, 6),
                isVersion1 ? header.getShort(layout.formCodes + 2) : header.getInt(layout.formCodes + 4),
                Arrays.copyOfRange(forms, 6, 18));
        long dataOffset = isVersion1 ? (long) header.getFloat(layout.voxOffset) : header.getLong(layout.voxOffset);
        double[] scaling = layout.readReals(header, layout.slope, 2);
        return new NiftiHeader(
                grid,
                dim[3],
                new ElementType(datatype.charAt(0), datatype.charAt(1) - '0', header.order()),
                Math.max(dataOffset, layout.size + 4),
                scaling[0] == 0 ? 1 : scaling[0],
                scaling[0] == 0 ? 0 : scaling[1],
                pixdim[4] > 0 ? pixdim[4] * TIME_UNITS.getOrDefault(units & 0x38, Double.NaN) : Double.NaN);
    }

    /** The three spatial lengths and the volume count. AFNI stores the volumes along the fifth axis. */
    private static int[] readDimensions(ByteBuffer header, Layout layout, String name) {
        long[] dim = IntStream.range(0, 8)
                .mapToLong(i -> layout == Layout.VERSION_1
                        ? header.getShort(layout.dim + 2 * i)
                        : header.getLong(layout.dim + 8 * i))
                .toArray();
        long[] lengths =
                IntStream.range(1, 8).mapToLong(i -> i <= dim[0] ? dim[i] : 1).toArray();
        double voxelCount = (double) lengths[0] * lengths[1] * lengths[2];
        if (dim[0] < 1
                || dim[0] > 7
                || Arrays.stream(lengths).anyMatch(length -> length < 1 || length > ReadLimits.MAX_AXIS_LENGTH)) {
            throw new InputException(
                    name + " has the invalid dimensions " + Arrays.toString(dim) + ". Copy or save it again.");
        } else if (Arrays.stream(lengths, 3, 7).filter(length -> length > 1).count() > 1) {
            throw new InputException(
                    name + " has the dimensions " + Arrays.toString(lengths) + ", of which only one may follow the"
                            + " three spatial ones. Save it as a 4-D volume or, if it is CIFTI, its matrix as .npy.");
        }
        ReadLimits.checkMemory("one volume of " + name, 16 * voxelCount);
        return new int[] {
            (int) lengths[0],
            (int) lengths[1],
            (int) lengths[2],
            (int) Arrays.stream(lengths, 3, 7).max().orElseThrow()
        };
    }
}
