package org.ventral.formats.array;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ventral.formats.OpenFiles;

/** MAT-files up to {@code -v7}. */
final class MatlabV5Format implements ArrayFormat {
    private static final int MAX_CHEAP_BYTES = 16 << 20;

    @Override
    public List<String> getExtensions() {
        return List.of("mat");
    }

    @Override
    public boolean canRead(Path file, String header) {
        return header.startsWith("MATLAB 5.0");
    }

    /** The format has no index, so opening a file reads all of it. */
    @Override
    public boolean isCheapToOpen(Path file) throws IOException {
        return Files.size(file) < MAX_CHEAP_BYTES;
    }

    @Override
    public List<ArrayVariable> readVariables(Path file, OpenFiles openFiles) throws IOException {
        return MatlabV5Reader.read(file);
    }
}
