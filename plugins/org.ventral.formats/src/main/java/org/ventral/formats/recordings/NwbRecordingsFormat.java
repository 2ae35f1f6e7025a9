package org.ventral.formats.recordings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.Hdf5Tree;
import org.ventral.formats.nwb.NwbPresentations;
import org.ventral.formats.nwb.NwbUnits;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.TrialTable;

/** Spike counts from the sorted units of an NWB 2 file. */
public final class NwbRecordingsFormat implements RecordingsFormat {
    /** Opening reads a series that stores a frame for each presentation. */
    private static final long MAX_CHEAP_BYTES = 64 << 20;

    @Override
    public List<String> getExtensions() {
        return List.of("nwb");
    }

    @Override
    public boolean isCheapToOpen(Path file, OpenFiles openFiles) throws IOException {
        return Files.size(file) < MAX_CHEAP_BYTES;
    }

    @Override
    public Experiment open(Path path, RecordingsRequest request, StimulusSet stimuli, OpenFiles openFiles) {
        Hdf5Tree file = Hdf5Tree.open(path, openFiles);
        NwbUnits units = new NwbUnits(file);
        NwbPresentations presentations =
                NwbPresentations.read(file, request.variable(), request.trials().stimulusColumn());
        List<String> ids = units.getIds();
        List<String> regions = units.readRegions();
        RegionSelection selection = ArrayNeuroids.of(IntStream.range(0, ids.size())
                        .mapToObj(unit -> new Neuroid(regions.get(unit), ids.get(unit)))
                        .toList())
                .selectRegions(request.regions(), file.getName());
        SpikeCounts counts = new SpikeCounts(
                units,
                presentations,
                selection.indices(),
                request,
                "'" + presentations.path() + "' in " + file.getName());
        TrialTable trials = presentations.trials();
        RecordingsSource recordings = new RecordingsSource(
                Stream.concat(request.binning().getFields().stream(), trials.getFields().stream())
                        .toList(),
                selection.neuroids(),
                trials.getIds(),
                counts.describeMethod(),
                counts::readTrials);
        return stimuli.stimuli().isEmpty()
                ? new Experiment(recordings, presentations.images())
                : StackIndexing.createExperiment(recordings, stimuli, Pairing.BY_ID, file.getName(), request.pairing());
    }
}
