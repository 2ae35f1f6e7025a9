package org.ventral.formats.array;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.ventral.formats.OpenFiles;

/** MAT-files saved with {@code -v7.3}. They are HDF5 files, so this format precedes {@link Hdf5Format}. */
final class MatlabV73Format implements ArrayFormat {

    @Override
    public List<String> getExtensions() {
        return List.of("mat");
    }

    @Override
    public boolean canRead(Path file, String header) {
        return header.startsWith("MATLAB") && Hdf5Format.hasSignature(header);
    }

    @Override
    public List<ArrayVariable> readVariables(Path file, OpenFiles openFiles) throws IOException {
        return MatlabV73Reader.readVariables(Hdf5Object.openRoot(file, openFiles));
    }
}
