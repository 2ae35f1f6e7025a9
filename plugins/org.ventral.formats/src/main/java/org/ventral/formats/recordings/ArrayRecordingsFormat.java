package org.ventral.formats.recordings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.StimulusSet;

/** BrainIO assemblies, plain arrays and Kay et al.'s files, in any of {@code arrayFormats}. */
public record ArrayRecordingsFormat(ArrayFormats arrayFormats) implements RecordingsFormat {
    @Override
    public List<String> getExtensions() {
        return arrayFormats.getExtensions();
    }

    @Override
    public boolean canRead(Path file) throws IOException {
        return arrayFormats.canRead(file);
    }

    @Override
    public boolean isCheapToOpen(Path file, OpenFiles openFiles) throws IOException {
        return arrayFormats.isCheapToOpen(file);
    }

    @Override
    public Experiment open(Path file, RecordingsRequest request, StimulusSet stimuli, OpenFiles openFiles)
            throws IOException {
        ArrayFile arrays = arrayFormats.open(file, openFiles);
        Optional<RecordingsSource> kay = Kay2008.readRecordings(arrays, request);
        if (kay.isPresent()) {
            String description = "The training and test rows of " + arrays.name()
                    + " were paired by position with the training and test images.";
            return new Experiment(
                    kay.get(),
                    stimuli.stimuli().isEmpty() ? Kay2008.readStimuli(arrays).orElse(stimuli) : stimuli,
                    new Pairing(kay.get().knownStimulusIds(), description, Pairing.Kind.POSITION));
        }
        ArrayRecordings.Result result = ArrayRecordings.read(arrays, request, stimuli.getNames());
        return StackIndexing.createExperiment(
                result.recordings(), stimuli, result.pairing(), arrays.name(), request.pairing());
    }
}
