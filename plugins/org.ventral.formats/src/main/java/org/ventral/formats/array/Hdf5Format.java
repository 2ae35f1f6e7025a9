package org.ventral.formats.array;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.ventral.formats.OpenFiles;

/** HDF5, and NetCDF-4, which is a convention on top of it. */
final class Hdf5Format implements ArrayFormat {
    private static final String SIGNATURE = "\u0089HDF";
    private static final int USER_BLOCK_BYTES = 512;

    static boolean hasSignature(String header) {
        return header.startsWith(SIGNATURE) || header.startsWith(SIGNATURE, USER_BLOCK_BYTES);
    }

    @Override
    public List<String> getExtensions() {
        return List.of("h5", "hdf5", "nc");
    }

    @Override
    public boolean canRead(Path file, String header) {
        return hasSignature(header);
    }

    @Override
    public List<ArrayVariable> readVariables(Path file, OpenFiles openFiles) throws IOException {
        return Hdf5Reader.readVariables(Hdf5Object.openRoot(file, openFiles));
    }
}
