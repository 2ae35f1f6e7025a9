package org.ventral.formats.array;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.ventral.core.InputException;
import org.ventral.formats.FileFormat;
import org.ventral.formats.OpenFiles;

/** A file format that stores named arrays. {@link ArrayFormats} is the registry. */
public interface ArrayFormat extends FileFormat {
    /** The number of leading bytes that {@link #canRead} receives. */
    int HEADER_BYTES = 1024;

    /** {@code header} has the file's first {@link #HEADER_BYTES} bytes, or all if fewer, decoded as ISO 8859-1. */
    boolean canRead(Path file, String header);

    /** Whether {@link #readVariables} is fast enough to run while a node is configured. */
    default boolean isCheapToOpen(Path file) throws IOException {
        return true;
    }

    /**
     * Lists the variables. Their values should be read lazily, from files that are registered in {@code openFiles}.
     * Any exception other than an {@link InputException} is reported as a corrupt file.
     */
    List<ArrayVariable> readVariables(Path file, OpenFiles openFiles) throws IOException;
}
