package org.ventral.nodes.read;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.formats.NameStrings;
import org.ventral.formats.nifti.VoxelGrid;
import org.ventral.formats.recordings.Experiment;
import org.ventral.formats.recordings.Neuroid;
import org.ventral.formats.recordings.RecordingsRequest;
import org.ventral.formats.recordings.RecordingsSource;
import org.ventral.formats.recordings.RegionSelection;
import org.ventral.formats.stimuli.Stimulus;
import org.ventral.formats.stimuli.StimulusContent;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.MetadataField;
import org.ventral.neuro.simulation.GeneratedImage;
import org.ventral.neuro.simulation.SimulatedRecordings;
import org.ventral.neuro.simulation.SimulatedVoxels;
import org.ventral.node.api.Location;

/** Generated images and simulated recordings, as the types that the file readers return. */
final class SimulatedInputs {
    static final String SIMULATED = "simulated";
    static final String SIMULATED_FMRI = "simulated-fmri";
    static final String GENERATED = "generated";

    /**
     * Fixed, so that all models are scored on the same stimuli and neurons. No other generated images use this seed.
     */
    private static final int SEED = 0;

    private SimulatedInputs() {}

    static boolean isKeyword(Location location, String keyword) {
        return location.text().equalsIgnoreCase(keyword);
    }

    static boolean isSimulation(Location recordings) {
        return isKeyword(recordings, SIMULATED) || isKeyword(recordings, SIMULATED_FMRI);
    }

    /** Labelled shapes, each rendered when it is read. */
    static StimulusSet generateImages(int seed, int count) {
        List<String> ids = NameStrings.createNumberedNames(GENERATED + seed + "_", count);
        List<Stimulus> stimuli = IntStream.range(0, count)
                .mapToObj(index -> {
                    String id = ids.get(index);
                    Map<String, Object> metadata = Map.of(
                            MetadataField.LABEL.name(), getCategory(index), MetadataField.SIMULATED.name(), true);
                    return new Stimulus(
                            id,
                            id,
                            metadata,
                            new StimulusContent.Computed(
                                    () -> GeneratedImage.of(seed, index).image()));
                })
                .toList();
        return new StimulusSet(stimuli, List.of(MetadataField.LABEL, MetadataField.SIMULATED), List.of());
    }

    static StimulusSet generateStimuli() {
        return generateImages(SEED, SimulatedRecordings.DEFAULT_STIMULUS_COUNT);
    }

    /** Simulates responses to {@code userStimuli}, or to generated images if that set is empty. */
    static Experiment createExperiment(Location recordings, StimulusSet userStimuli, RecordingsRequest request) {
        boolean isFmri = isKeyword(recordings, SIMULATED_FMRI);
        if (isFmri && request.binning().isKept()) {
            throw new InputException(
                    SIMULATED_FMRI + " has no time bins. Use " + SIMULATED + ", or set time_bins to average.");
        }
        Function<RecordingsSource.Trial, List<RecordingsSource.Trial>> splitTrial =
                request.binning().isKept() ? new SimulatedTimeBins(request, SEED)::splitTrial : List::of;
        StimulusSet generated = generateStimuli();
        StimulusSet presentedStimuli = userStimuli.stimuli().isEmpty()
                ? generated.withField(MetadataField.STRATUM, SimulatedInputs::getCategory)
                : userStimuli.withField(MetadataField.SIMULATED, index -> true);
        List<Stimulus> stimuli = presentedStimuli.stimuli();
        RegionSelection selection = RegionSelection.select(
                (isFmri ? SimulatedVoxels.getNeuroids() : SimulatedRecordings.NEUROIDS)
                        .stream().map(Neuroid::parse).toList(),
                request.regions(),
                "the simulation");
        RecordingsSource.TrialReader trials = (progress, action) -> {
            IntFunction<RgbImage> images = index -> stimuli.get(index).readImage();
            double[][][] responses = isFmri
                    ? SimulatedVoxels.simulate(SEED, stimuli.size(), images, progress)
                    : SimulatedRecordings.simulate(SEED, stimuli.size(), images, progress)
                            .responses();
            for (int index = 0; index < responses.length; index++) {
                for (int repetition = 0; repetition < responses[index].length; repetition++) {
                    var trial = new RecordingsSource.Trial(
                            stimuli.get(index).id(),
                            Map.of(MetadataField.REPETITION.name(), repetition),
                            responses[index][repetition]);
                    for (RecordingsSource.Trial row : splitTrial.apply(trial)) {
                        action.accept(new RecordingsSource.Trial(
                                row.stimulus(), row.metadata(), selection.selectResponses(row.responses())));
                    }
                }
            }
        };
        String method = "The recordings were simulated: " + (isFmri ? "voxels that pool the " : "")
                + "Poisson spike counts of model neurons, not data from a brain.";
        VoxelGrid grid = VoxelGrid.createAligned(
                SimulatedVoxels.getShape(), SimulatedVoxels.VOXEL_SIZE, SimulatedVoxels.getOrigin());
        return new Experiment(
                new RecordingsSource(
                        Stream.concat(Stream.of(MetadataField.REPETITION), request.binning().getFields().stream())
                                .toList(),
                        selection.neuroids(),
                        List.of(),
                        method,
                        trials,
                        isFmri ? Map.of(VoxelGrid.FACT_KEY, grid.toJson()) : Map.of()),
                presentedStimuli);
    }

    private static String getCategory(int index) {
        return GeneratedImage.CATEGORIES.get(index % GeneratedImage.CATEGORIES.size());
    }
}
