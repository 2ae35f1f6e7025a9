package org.ventral.nodes.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ventral.core.InputException;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.nifti.NiftiImage;
import org.ventral.formats.recordings.Experiment;
import org.ventral.formats.recordings.NiftiOptions;
import org.ventral.formats.recordings.RecordingsFormats;
import org.ventral.formats.recordings.RecordingsRequest;
import org.ventral.formats.recordings.StimulusSource;
import org.ventral.formats.recordings.TimeBinning;
import org.ventral.formats.recordings.TrainTestStimuli;
import org.ventral.formats.recordings.TrialOptions;
import org.ventral.formats.stimuli.ImageLayout;
import org.ventral.formats.stimuli.PairingOptions;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.node.api.Location;

/** Opens the user's own files that the settings of a Neural Data Reader name. */
record RecordingsFiles(NeuralDataReader.Settings settings, Function<Location, Path> resolver) {
    /** The files other than the recordings that {@code settings} names, by the setting's key. */
    static Map<String, Location> listOtherLocations(NeuralDataReader.Settings settings) {
        Map<String, Location> locations = new LinkedHashMap<>();
        locations.put("stimuli", settings.stimuli());
        locations.put("mask", settings.mask());
        locations.put("atlas_labels", settings.atlasLabels());
        locations.put("events", settings.events());
        locations.put("test_recordings", settings.testRecordings());
        locations.put("test_stimuli", settings.testStimuli());
        locations.values().removeIf(Location::isBlank);
        return locations;
    }

    Experiment openExperiment(OpenFiles openFiles) throws IOException {
        Optional<StimulusSource> stimuli = findPath(settings.stimuli())
                .map(path -> new StimulusSource(
                        path,
                        settings.stimuliVariable(),
                        new ImageLayout(settings.imageShape(), settings.pixelOrder())));
        TestSetSettings testSet = settings.getTestSet();
        if (!testSet.isEnabled("test_recordings")) {
            StimulusSet images = stimuli.isPresent() ? stimuli.get().open(openFiles) : StimulusSet.NONE;
            return open(settings.recordings(), createRequest(), images, openFiles);
        }
        if (findPath(settings.events()).filter(Files::isRegularFile).isPresent()) {
            throw new InputException(
                    "One events table cannot describe both the training and the test recordings. Set events"
                            + " to a directory with a table for each, or leave it empty.");
        }
        TrainTestStimuli images = TrainTestStimuli.open(stimuli, testSet.findStimuli(stimuli, resolver), openFiles);
        RecordingsRequest trainRequest =
                createRequest(settings.variable(), TestSetSettings.selectIdVariable(settings.idVariable(), 0));
        RecordingsRequest testRequest = createRequest(
                settings.testVariable().isEmpty() ? settings.variable() : settings.testVariable(),
                TestSetSettings.selectIdVariable(settings.idVariable(), 1));
        return images.concatenate(List.of(
                open(settings.recordings(), trainRequest, images.sets().get(0), openFiles),
                open(
                        testSet.getData(settings.recordings()),
                        testRequest,
                        images.sets().get(1),
                        openFiles)));
    }

    /** Whether the responses may depend on files that no setting names, such as runs and their events. */
    boolean hasSeveralFiles() {
        return !SimulatedInputs.isSimulation(settings.recordings())
                && (NiftiImage.hasNiftiName(settings.recordings().text())
                        || Files.isDirectory(resolver.apply(settings.recordings())));
    }

    RecordingsRequest createRequest() {
        return createRequest(settings.variable(), settings.idVariable());
    }

    private Experiment open(Location recordings, RecordingsRequest request, StimulusSet stimuli, OpenFiles openFiles)
            throws IOException {
        if (SimulatedInputs.isSimulation(recordings)) {
            request.nifti().requireNoFiles("The simulation");
            return SimulatedInputs.createExperiment(recordings, stimuli, request);
        }
        return RecordingsFormats.DEFAULT.open(resolver.apply(recordings), request, stimuli, openFiles);
    }

    private RecordingsRequest createRequest(String variable, String idVariable) {
        RecordingsRequest.TimeWindow window = new RecordingsRequest.TimeWindow(
                settings.windowStart().orElse(RecordingsRequest.TimeWindow.UNBOUNDED.start()),
                settings.windowEnd().orElse(RecordingsRequest.TimeWindow.UNBOUNDED.end()));
        return new RecordingsRequest(
                variable,
                settings.axes(),
                settings.region(),
                window,
                settings.metadata(),
                settings.neuroidColumns(),
                new PairingOptions(idVariable, settings.imageOrder(), settings.indexBase()),
                settings.subjectVariable(),
                new TimeBinning(settings.timeBins(), settings.binWidth()),
                new TrialOptions(settings.stimulusColumn(), settings.windowLimit()),
                new NiftiOptions(
                        findPath(settings.mask()),
                        findPath(settings.atlasLabels()),
                        findPath(settings.events()),
                        settings.volumes(),
                        settings.hrfDelay(),
                        settings.repetitionTime(),
                        settings.standardizeRuns()));
    }

    private Optional<Path> findPath(Location location) {
        return location.isBlank() ? Optional.empty() : Optional.of(resolver.apply(location));
    }
}
