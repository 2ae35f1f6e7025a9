package org.ventral.formats.recordings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ventral.formats.FileFormat;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.stimuli.StimulusSet;

/** The registry of recordings file formats. The first of {@code formats} that accepts a file reads it. */
public record RecordingsFormats(List<RecordingsFormat> formats) {
    /** The array format accepts any HDF5 file, so a format that is based on HDF5 must precede it. */
    public static final RecordingsFormats DEFAULT = new RecordingsFormats(List.of(
            new TableRecordingsFormat(),
            new Algonauts2023(),
            new NiftiRecordingsFormat(),
            new NwbRecordingsFormat(),
            new ArrayRecordingsFormat(ArrayFormats.DEFAULT)));

    /** See {@link RecordingsFormat#open}. */
    public Experiment open(Path file, RecordingsRequest request, StimulusSet stimuli, OpenFiles openFiles)
            throws IOException {
        RecordingsFormat format = requireFormat(file);
        if (!format.supportsMask()) {
            request.nifti().requireNoFiles(NameStrings.getFileName(file));
        }
        return format.open(file, request, stimuli, openFiles);
    }

    /** See {@link RecordingsFormat#isCheapToOpen}. */
    public boolean isCheapToOpen(Path file, OpenFiles openFiles) throws IOException {
        return requireFormat(file).isCheapToOpen(file, openFiles);
    }

    private RecordingsFormat requireFormat(Path file) throws IOException {
        for (RecordingsFormat format : formats) {
            if (Files.isDirectory(file) ? format.canReadDirectory(file) : format.canRead(file)) {
                return format;
            }
        }
        throw FileFormat.createUnsupportedError(file, FileFormat.collectExtensions(formats));
    }
}
