package org.ventral.formats.array;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ventral.formats.FileArchive;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;

/** NumPy's .npy format: one array, named after the file. */
final class NpyFormat implements ArrayFormat {

    @Override
    public List<String> getExtensions() {
        return List.of("npy");
    }

    @Override
    public boolean canRead(Path file, String header) {
        return header.startsWith(NpyReader.MAGIC);
    }

    @Override
    public List<ArrayVariable> readVariables(Path file, OpenFiles openFiles) throws IOException {
        return List.of(NpyReader.read(FileArchive.Member.of(NameStrings.getFileName(file), file, Files.size(file))));
    }
}
