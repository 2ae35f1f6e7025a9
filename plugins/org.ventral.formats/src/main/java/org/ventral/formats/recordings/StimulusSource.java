package org.ventral.formats.recordings;

import java.io.IOException;
import java.nio.file.Path;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.array.Hdf5Tree;
import org.ventral.formats.nwb.NwbImages;
import org.ventral.formats.stimuli.ImageArray;
import org.ventral.formats.stimuli.ImageLayout;
import org.ventral.formats.stimuli.StimulusSet;

/**
 * Where a reader's stimuli are stored.
 *
 * @param variable the array, worksheet or NWB collection, if the file holds several
 */
public record StimulusSource(Path location, String variable, ImageLayout layout) {
    /** As {@link StimulusSet#open}, with support for NWB files, the Algonauts 2023 kit and Kay et al.'s files. */
    public StimulusSet open(OpenFiles openFiles) throws IOException {
        if (NwbImages.isNwbFile(location)) {
            return NwbImages.read(Hdf5Tree.open(location, openFiles), variable);
        } else if (Algonauts2023.isSubjectDirectory(location)) {
            return Algonauts2023.openStimuli(location, openFiles);
        } else if (!variable.isEmpty() || !isArray()) {
            return StimulusSet.open(location, variable, layout, openFiles);
        }
        ArrayFile file = ArrayFormats.DEFAULT.open(location, openFiles);
        return Kay2008.readStimuli(file).orElseGet(() -> ImageArray.read(file, variable, layout));
    }

    boolean isArray() {
        return ArrayFormats.DEFAULT.isArrayFile(location);
    }
}
