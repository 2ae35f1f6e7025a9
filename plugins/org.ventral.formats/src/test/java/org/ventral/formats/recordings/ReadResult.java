package org.ventral.formats.recordings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ventral.core.Progress;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.SampleFiles;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.MetadataField;

/** The contents of a recordings file in comparable form: the column names, and a line per trial. */
public record ReadResult(List<String> columns, List<String> trials, StimulusSet presentedStimuli) {
    public static final RecordingsRequest DEFAULT_REQUEST =
            new RecordingsRequest("", List.of(), List.of(), RecordingsRequest.TimeWindow.UNBOUNDED, List.of());

    public static ReadResult of(Experiment experiment) throws IOException {
        List<MetadataField> fields = experiment.getTrialFields();
        List<String> trials = new ArrayList<>();
        experiment.readTrials(
                Progress.NONE,
                trial -> trials.add(trial.stimulus() + " "
                        + fields.stream()
                                .map(field -> trial.metadata().get(field.name()) + " ")
                                .collect(Collectors.joining())
                        + Arrays.toString(trial.responses())));
        List<String> columns = Stream.concat(
                        fields.stream().map(MetadataField::name),
                        experiment.getRecordings().neuroids().stream().map(Neuroid::getColumnName))
                .toList();
        return new ReadResult(columns, trials, experiment.getPresentedStimuli());
    }

    static ReadResult of(Path file, RecordingsRequest request, StimulusSet stimuli) throws IOException {
        try (OpenFiles openFiles = new OpenFiles()) {
            return of(RecordingsFormats.DEFAULT.open(file, request, stimuli, openFiles));
        }
    }

    static ReadResult of(String name, byte[] content, RecordingsRequest request) throws IOException {
        return SampleFiles.withFile(name, content, file -> of(file, request, StimulusSet.NONE));
    }
}
