package org.ventral.formats.nifti;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.ventral.core.Progress;
import org.ventral.formats.FileArchive;
import org.ventral.formats.NameStrings;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ElementType;

/** A {@code .nii} or {@code .nii.gz} file, which is read one volume at a time. */
public final class NiftiImage {
    public static final List<String> EXTENSIONS = List.of("nii", "nii.gz");

    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.nii(\\.gz)?$");
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path file;
    private final String name;
    private final NiftiHeader header;

    /** Reads the header of {@code file}. {@code name} is its name in messages. */
    public NiftiImage(Path file, String name) {
        this.file = file;
        this.name = name;
        header = ArrayFile.translateErrors(name, () -> {
            try (InputStream in = openStream()) {
                return NiftiHeader.read(in, name);
            }
        });
    }

    static String removeExtension(String fileName) {
        return EXTENSION.matcher(fileName).replaceFirst("");
    }

    public static boolean hasNiftiName(String path) {
        return EXTENSION.matcher(path).find();
    }

    /**
     * The NIfTI files at any depth of the directory {@code location}, as relative paths in natural order.
     */
    public static List<String> listDirectory(Path location) throws IOException {
        return FileArchive.listDirectory(location).stream()
                .filter(member -> hasNiftiName(member.path()) && !member.isSystemFile())
                .map(FileArchive.Member::path)
                .sorted(NameStrings.NATURAL_ORDER)
                .toList();
    }

    /** Writes {@code volume}, in storage order, as a gzip-compressed float32 image on {@code grid}. */
    public static void writeVolume(VoxelGrid grid, float[] volume, OutputStream out) throws IOException {
        ByteBuffer data = ByteBuffer.allocate(Float.BYTES * volume.length).order(ByteOrder.LITTLE_ENDIAN);
        data.asFloatBuffer().put(volume);
        try (OutputStream compressed = new GZIPOutputStream(CloseShieldOutputStream.wrap(out), BUFFER_BYTES)) {
            compressed.write(NiftiHeader.encode(grid));
            compressed.write(data.array());
        }
    }

    public Path getFile() {
        return file;
    }

    public String getName() {
        return name;
    }

    /** The file name without its directory and extension. */
    public String getStem() {
        return removeExtension(NameStrings.getFileName(file));
    }

    public VoxelGrid getGrid() {
        return header.grid();
    }

    public int getVolumeCount() {
        return header.volumeCount();
    }

    /** The header's interval between volumes in seconds; NaN if it has none, or no unit. */
    double getTimeStep() {
        return header.timeStep();
    }

    /** Throws unless {@code other} has the shape and the affine of this image. */
    public void requireSameGrid(NiftiImage other) {
        getGrid().requireSameGrid(name, other.getGrid(), other.name);
    }

    /** Calls {@code action} with each volume's values at the storage indices {@code voxels}, and the volume's index. */
    public void readVolumes(int[] voxels, Progress progress, ObjIntConsumer<double[]> action) throws IOException {
        ElementType element = header.element();
        double[] volume = new double[getGrid().getVoxelCount()];
        byte[] bytes = new byte[Math.multiplyExact(volume.length, element.byteCount())];
        try (InputStream in = openStream()) {
            for (int index = 0; index < getVolumeCount(); index++) {
                progress.report((double) index / getVolumeCount(), "reading " + name);
                readVolume(in, index, bytes);
                element.decode(ByteBuffer.wrap(bytes), volume, volume.length);
                double[] values = new double[voxels.length];
                for (int i = 0; i < values.length; i++) {
                    values[i] = volume[voxels[i]] * header.slope() + header.intercept();
                }
                action.accept(values, index);
            }
        }
    }

    private void readVolume(InputStream in, int index, byte[] destination) {
        ArrayFile.translateErrors(name, () -> {
            in.skipNBytes(index == 0 ? header.dataOffset() : 0);
            IOUtils.readFully(in, destination);
            // gzip verifies its checksum only at the end of the stream.
            return index == getVolumeCount() - 1 ? in.read() : 0;
        });
    }

    private InputStream openStream() throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            return NameStrings.getExtension(NameStrings.getFileName(file)).equals("gz")
                    ? new GZIPInputStream(in, BUFFER_BYTES)
                    : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }
}
