package org.ventral.formats.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;
import org.ventral.core.TestData;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.stimuli.PairingOptions;
import org.ventral.formats.stimuli.StimulusSet;

/** Reads the files that {@code generate_recording_fixtures.py} writes, and builds requests for them. */
final class RecordingFixtures {
    String variable = "";
    List<String> axes = List.of();
    List<String> regions = List.of();
    RecordingsRequest.TimeWindow window = RecordingsRequest.TimeWindow.UNBOUNDED;
    TimeBinning binning = TimeBinning.AVERAGE;
    TrialOptions trialOptions = TrialOptions.DEFAULT;
    Optional<Path> mask = Optional.empty();
    Optional<Path> events = Optional.empty();
    NiftiOptions.Volumes volumes = NiftiOptions.Volumes.AUTO;
    double delay = 4;
    OptionalDouble repetitionTime = OptionalDouble.empty();
    boolean standardize = true;
    StimulusSet stimuli = StimulusSet.NONE;

    /** @param images the presented images by id */
    record Contents(RecordingsSource source, List<RecordingsSource.Trial> trials, Map<String, RgbImage> images) {
        List<String> getIds() {
            return trials.stream().map(RecordingsSource.Trial::stimulus).toList();
        }

        List<String> getNeuroidNames() {
            return source.neuroids().stream().map(Neuroid::getColumnName).toList();
        }

        List<Object> getMetadata(String name) {
            return trials.stream().map(trial -> trial.metadata().get(name)).toList();
        }

        double[][] getResponses() {
            return trials.stream().map(RecordingsSource.Trial::responses).toArray(double[][]::new);
        }
    }

    static Path getPath(String name) {
        return TestData.getRepositoryPath("plugins/org.ventral.formats/src/test/resources/recordings/" + name);
    }

    static Path copyFixture(String name, Path target) throws IOException {
        return SampleFiles.writeFile(target, Files.readAllBytes(getPath(name)));
    }

    static double[][] readExpected(String name) throws IOException {
        return Files.readAllLines(getPath(name + ".expected.csv")).stream()
                .map(line -> Stream.of(line.replace("nan", "NaN").split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
    }

    static void assertClose(double[][] actual, double[][] expected) {
        assertThat(actual.length).isEqualTo(expected.length);
        for (int row = 0; row < expected.length; row++) {
            assertThat(actual[row]).as("row " + row).containsExactly(expected[row], within(1e-6));
        }
    }

    RecordingsRequest createRequest() {
        return new RecordingsRequest(
                variable,
                axes,
                regions,
                window,
                List.of(),
                List.of(),
                PairingOptions.DEFAULT,
                "",
                binning,
                trialOptions,
                new NiftiOptions(mask, Optional.empty(), events, volumes, delay, repetitionTime, standardize));
    }

    Contents read(Path location) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            Experiment experiment = RecordingsFormats.DEFAULT.open(location, createRequest(), stimuli, openFiles);
            List<RecordingsSource.Trial> trials = new ArrayList<>();
            experiment.readTrials(Progress.NONE, trials::add);
            Map<String, RgbImage> images = new LinkedHashMap<>();
            experiment
                    .getPresentedStimuli()
                    .stimuli()
                    .forEach(stimulus -> images.put(stimulus.id(), stimulus.readImage()));
            return new Contents(experiment.getRecordings(), trials, images);
        }
    }

    void assertRejected(Path location, String... messageParts) {
        assertThatThrownBy(() -> read(location))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(messageParts);
    }
}
