package org.ventral.formats.recordings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.nifti.BidsRuns;
import org.ventral.formats.nifti.EventTables;
import org.ventral.formats.nifti.NiftiImage;
import org.ventral.formats.nifti.VoxelGrid;
import org.ventral.formats.nifti.VoxelRegions;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.TrialTable;

/** NIfTI trial estimates or time series, in one file or a directory of them. */
public final class NiftiRecordingsFormat implements RecordingsFormat {
    /** Without a mask, opening reads a whole file. */
    private static final long MAX_CHEAP_BYTES = 16 << 20;

    @Override
    public List<String> getExtensions() {
        return NiftiImage.EXTENSIONS;
    }

    @Override
    public boolean canReadDirectory(Path directory) throws IOException {
        return !NiftiImage.listDirectory(directory).isEmpty();
    }

    @Override
    public boolean isCheapToOpen(Path file, OpenFiles openFiles) throws IOException {
        return !Files.isDirectory(file) && Files.size(file) < MAX_CHEAP_BYTES;
    }

    @Override
    public boolean supportsMask() {
        return true;
    }

    @Override
    public Experiment open(Path location, RecordingsRequest request, StimulusSet stimuli, OpenFiles openFiles)
            throws IOException {
        String name = NameStrings.getFileName(location);
        BidsRuns runs = BidsRuns.open(location, request.variable());
        NiftiOptions options = request.nifti();
        NiftiImage first = runs.images().get(0);
        VoxelRegions regions = options.mask().isPresent()
                ? VoxelRegions.read(options.mask().get(), options.atlasLabels(), first)
                : VoxelRegions.findNonZero(first);
        RegionSelection voxels = selectVoxels(
                regions,
                first.getGrid(),
                request.regions(),
                options.mask().map(NameStrings::getFileName).orElse(name));

        List<Path> tables = findEventTables(location, runs, options);
        TrialTable trials;
        Pairing pairing;
        RecordingsSource.TrialReader reader;
        String method = regions.method();
        if (tables.isEmpty()) {
            pairing = pairByPosition(runs, name, request, stimuli);
            trials = new TrialTable(pairing.ids(), Map.of(), name);
            reader = createEstimateReader(runs, trials, voxels.indices(), request, name);
        } else {
            EventTables events = EventTables.read(tables, request.trials().stimulusColumn());
            trials = events.trials();
            String source = "the column '" + events.stimulusColumn() + "' of " + NameStrings.getFileName(tables.get(0))
                    + (tables.size() > 1 ? " and " + (tables.size() - 1) + " more events tables" : "");
            pairing = new Pairing(
                    List.of(),
                    "The stimulus ids of " + trials.getIds().size() + " trials were read from " + source + ".",
                    Pairing.Kind.ID);
            if (isTimeSeries(runs, tables, events, options.volumes(), name)) {
                BoldTimeSeries series = new BoldTimeSeries(runs.images(), events, request);
                reader = (progress, action) -> series.readTrials(voxels.indices(), progress, action);
                method += " " + series.describeMethod();
            } else {
                reader = createEstimateReader(runs, trials, voxels.indices(), request, name);
                method += " Each volume was the estimate of one trial, in the order of the events.";
            }
        }
        RecordingsSource recordings = new RecordingsSource(
                Stream.concat(request.binning().getFields().stream(), trials.getFields().stream())
                        .toList(),
                voxels.neuroids(),
                trials.getIds(),
                method,
                reader,
                Map.of(VoxelGrid.FACT_KEY, first.getGrid().toJson()));
        return StackIndexing.createExperiment(recordings, stimuli, pairing, name, request.pairing());
    }

    /** In the result, {@link RegionSelection#indices} holds storage indices. */
    private static RegionSelection selectVoxels(
            VoxelRegions regions, VoxelGrid grid, List<String> requestedRegions, String source) {
        Map<String, int[]> voxelsByRegion = new LinkedHashMap<>(regions.voxelsByRegion());
        if (!requestedRegions.isEmpty() && !voxelsByRegion.containsKey("")) {
            RegionSelection.checkRegionsExist(requestedRegions, voxelsByRegion.keySet(), source);
            voxelsByRegion.keySet().removeIf(region -> requestedRegions.stream().noneMatch(region::equalsIgnoreCase));
        }
        int[] indices =
                voxelsByRegion.values().stream().flatMapToInt(Arrays::stream).toArray();
        if (indices.length > ReadLimits.MAX_NEUROID_COUNT) {
            throw new InputException(
                    source + " has more than a million voxels. Set mask to a smaller mask, or set region.");
        }
        List<Neuroid> neuroids = new ArrayList<>();
        voxelsByRegion.forEach((region, voxels) ->
                Arrays.stream(voxels).forEach(voxel -> neuroids.add(new Neuroid(region, grid.formatVoxelId(voxel)))));
        return new ArrayNeuroids(neuroids, indices, "").selectRegions(requestedRegions, source);
    }

    /** One table for each image, one for all of them, or none. */
    private static List<Path> findEventTables(Path location, BidsRuns runs, NiftiOptions options) throws IOException {
        Path events = options.events().orElse(null);
        if (events != null && !Files.isDirectory(events)) {
            return List.of(events);
        }
        List<Path> tables = runs.findEventTables(
                events != null ? events : runs.root(), events != null || Files.isDirectory(location));
        if (tables.isEmpty() && events != null) {
            throw new InputException(NameStrings.getFileName(events) + " has no events table that is named after "
                    + runs.images().get(0).getName() + ". Set events to the table itself.");
        }
        // A series of 3-D files shares one table.
        boolean isShared =
                Set.copyOf(tables).size() == 1 && runs.images().get(0).getVolumeCount() == 1;
        return isShared ? tables.subList(0, 1) : tables;
    }

    /** Under {@code AUTO}, the file names and the row counts must agree. */
    private static boolean isTimeSeries(
            BidsRuns runs, List<Path> tables, EventTables events, NiftiOptions.Volumes volumes, String name) {
        boolean hasTablePerRun = tables.size() == runs.images().size();
        Optional<String> mismatch = IntStream.range(0, tables.size())
                .mapToObj(index -> {
                    int volumeCount = hasTablePerRun ? runs.images().get(index).getVolumeCount() : countVolumes(runs);
                    return volumeCount == events.countRows(index)
                            ? ""
                            : (hasTablePerRun ? runs.images().get(index).getName() : name) + " has " + volumeCount
                                    + " volumes, and " + NameStrings.getFileName(tables.get(index)) + " has "
                                    + events.countRows(index) + " rows";
                })
                .filter(text -> !text.isEmpty())
                .findFirst();
        boolean isNamedBold = runs.images().stream().allMatch(BidsRuns::hasBoldSuffix);
        boolean isTimeSeries =
                volumes == NiftiOptions.Volumes.AUTO ? isNamedBold : volumes == NiftiOptions.Volumes.TIME_SERIES;
        if (volumes == NiftiOptions.Volumes.AUTO && isNamedBold && mismatch.isEmpty()) {
            throw new InputException(name + " is named like a time series, but has one volume for each row of the"
                    + " events. Set volumes to estimates or to time_series.");
        } else if (!isTimeSeries && mismatch.isPresent()) {
            throw new InputException(
                    mismatch.get()
                            + ". Trial estimates need one row for each volume. For a raw time series, set volumes to time_series.");
        } else if (isTimeSeries && !hasTablePerRun) {
            throw new InputException(name + " has " + runs.images().size() + " files, and a time series needs an events"
                    + " table for each. Set events to their directory, and save each run as one 4-D file.");
        }
        return isTimeSeries;
    }

    private static Pairing pairByPosition(BidsRuns runs, String name, RecordingsRequest request, StimulusSet stimuli) {
        NiftiOptions.Volumes volumes = request.nifti().volumes();
        if (volumes == NiftiOptions.Volumes.TIME_SERIES
                || (volumes == NiftiOptions.Volumes.AUTO
                        && runs.images().stream().anyMatch(BidsRuns::hasBoldSuffix))) {
            throw new InputException(
                    name + " is a time series without an events table. Set events to a table with the"
                            + " columns onset, duration and stimulus_id. If each volume is one trial, set volumes to estimates.");
        }
        int volumeCount = countVolumes(runs);
        if (!stimuli.stimuli().isEmpty() && stimuli.stimuli().size() != volumeCount) {
            throw new InputException(name + " has " + volumeCount + " volumes, and there are "
                    + stimuli.stimuli().size() + " images. Set events to a table with the stimulus_id of each volume.");
        }
        return Pairing.pairByPosition(name, volumeCount, stimuli.getNames(), request.pairing(), List.of());
    }

    private static RecordingsSource.TrialReader createEstimateReader(
            BidsRuns runs, TrialTable trials, int[] voxels, RecordingsRequest request, String name) {
        request.requireNoTimeSettings(name);
        return (progress, action) -> {
            int[] trialIndices = new int[countVolumes(runs)];
            Arrays.fill(trialIndices, -1);
            IntStream.range(0, trials.getIds().size())
                    .forEach(trial -> trialIndices[trials.getRowIndex(trial)] = trial);
            int nextRow = 0;
            for (NiftiImage image : runs.images()) {
                int firstRow = nextRow;
                nextRow += image.getVolumeCount();
                Progress imageProgress = progress.createSubrange(
                        (double) firstRow / trialIndices.length, (double) nextRow / trialIndices.length);
                image.readVolumes(voxels, imageProgress, (values, volume) -> {
                    int trial = trialIndices[firstRow + volume];
                    if (trial >= 0) {
                        action.accept(new RecordingsSource.Trial(
                                trials.getIds().get(trial), trials.getMetadata(trial), values));
                    }
                });
            }
        };
    }

    private static int countVolumes(BidsRuns runs) {
        return runs.images().stream().mapToInt(NiftiImage::getVolumeCount).sum();
    }
}
