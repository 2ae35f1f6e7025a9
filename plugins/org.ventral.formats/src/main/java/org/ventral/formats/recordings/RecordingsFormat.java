package org.ventral.formats.recordings;

import java.io.IOException;
import java.nio.file.Path;
import org.ventral.formats.FileFormat;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.stimuli.StimulusSet;

/** A file format that stores neural responses. {@link RecordingsFormats} is the registry. */
public interface RecordingsFormat extends FileFormat {
    default boolean canRead(Path file) throws IOException {
        return hasExtension(file);
    }

    default boolean canReadDirectory(Path directory) throws IOException {
        return false;
    }

    /** Whether {@link #open} applies the files of {@link RecordingsRequest#nifti}. */
    default boolean supportsMask() {
        return false;
    }

    /** Whether {@link #open} is fast enough to run while a node is configured. */
    default boolean isCheapToOpen(Path file, OpenFiles openFiles) throws IOException {
        return true;
    }

    /**
     * Determines the neuroids and the metadata fields. The responses should be read lazily, from files that are
     * registered in {@code openFiles}.
     *
     * @param stimuli the user's images; if empty, a format may supply those that the file contains
     */
    Experiment open(Path file, RecordingsRequest request, StimulusSet stimuli, OpenFiles openFiles) throws IOException;
}
