package org.ventral.formats.array;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ventral.formats.FileFormat;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;

/** The registry of array file formats. The first of {@code formats} that accepts a file reads it. */
public record ArrayFormats(List<ArrayFormat> formats) {
    public static final ArrayFormats DEFAULT = new ArrayFormats(List.of(
            new NpyFormat(),
            new NpzFormat(),
            new MatlabV73Format(),
            new MatlabV5Format(),
            new Hdf5Format(),
            RejectedFormat.PICKLE,
            RejectedFormat.NET_CDF_3));

    public ArrayFile open(Path file, OpenFiles openFiles) throws IOException {
        ArrayFormat format =
                findFormat(file).orElseThrow(() -> FileFormat.createUnsupportedError(file, getExtensions()));
        String name = NameStrings.getFileName(file);
        return ArrayFile.translateErrors(name, () -> new ArrayFile(name, format.readVariables(file, openFiles)));
    }

    public boolean canRead(Path file) throws IOException {
        return findFormat(file).isPresent();
    }

    /** Also true of a directory, and of a file that is not an array file. */
    public boolean isCheapToOpen(Path file) throws IOException {
        Optional<ArrayFormat> format = findFormat(file);
        return format.isEmpty() || format.get().isCheapToOpen(file);
    }

    /** Whether {@code path} is named like an array file, which distinguishes an .npz file from a zip of images. */
    public boolean isArrayFile(Path path) {
        return formats.stream().anyMatch(format -> format.hasExtension(path)) && !Files.isDirectory(path);
    }

    public List<String> getExtensions() {
        return FileFormat.collectExtensions(formats);
    }

    private Optional<ArrayFormat> findFormat(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            String header = new String(in.readNBytes(ArrayFormat.HEADER_BYTES), StandardCharsets.ISO_8859_1);
            return formats.stream()
                    .filter(format -> format.canRead(file, header))
                    .findFirst();
        }
    }
}
