package org.ventral.formats.recordings;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayFormats;
import org.ventral.formats.stimuli.ImageArray;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.Stimulus;
import org.ventral.formats.stimuli.StimulusNames;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.stimuli.TrainTestIds;
import org.ventral.formats.table.MetadataField;

/**
 * The stimuli of a training and a test set whose responses or features are stored separately.
 *
 * @param sets the training stimuli, then the test stimuli; may be empty
 * @param isShared whether both are one set, from which the rows select by id
 */
public record TrainTestStimuli(List<StimulusSet> sets, boolean isShared) {
    /** Two arrays of images get one scale. Without {@code test}, the field {@code split} of {@code train} divides it. */
    public static TrainTestStimuli open(
            Optional<StimulusSource> train, Optional<StimulusSource> test, OpenFiles openFiles) throws IOException {
        if (test.isEmpty()) {
            return divideBySplit(train.isPresent() ? train.get().open(openFiles) : StimulusSet.NONE);
        }
        StimulusSource trainSource =
                train.orElseThrow(() -> new InputException("test_stimuli is set, and stimuli is empty. Set both."));
        StimulusSource testSource = test.get();
        if (!trainSource.isArray() || !testSource.isArray()) {
            return new TrainTestStimuli(List.of(trainSource.open(openFiles), testSource.open(openFiles)), false);
        }
        List<ArrayFile> files = List.of(
                ArrayFormats.DEFAULT.open(trainSource.location(), openFiles),
                ArrayFormats.DEFAULT.open(testSource.location(), openFiles));
        return new TrainTestStimuli(
                ImageArray.readWithSharedScale(
                        files, List.of(trainSource.variable(), testSource.variable()), trainSource.layout()),
                false);
    }

    private static TrainTestStimuli divideBySplit(StimulusSet stimuli) {
        List<StimulusSet> sets = TrainTestIds.SPLITS.stream()
                .map(split -> stimuli.withStimuli(stimuli.stimuli().stream()
                        .filter(stimulus ->
                                stimulus.getMetadataText(MetadataField.SPLIT).equals(split))
                        .toList()))
                .toList();
        return sets.stream().anyMatch(set -> set.stimuli().isEmpty())
                ? new TrainTestStimuli(List.of(stimuli, stimuli), true)
                : new TrainTestStimuli(sets, false);
    }

    public List<StimulusNames> getNames() {
        return sets.stream().map(StimulusSet::getNames).toList();
    }

    /** Concatenates the training and the test experiment, which were opened with {@link #sets}, with a field {@code split}. */
    public Experiment concatenate(List<Experiment> parts) {
        List<Pairing> pairings = parts.stream().map(Experiment::getPairing).toList();
        List<String> prefixes = TrainTestIds.choosePrefixes(getNames(), pairings, isShared);
        StimulusSet stimuli = isShared
                ? parts.get(0).getStimuli()
                : StimulusSet.concatenate(IntStream.range(0, parts.size())
                        .mapToObj(part -> addPrefix(parts.get(part).getStimuli(), prefixes.get(part))
                                .withField(MetadataField.SPLIT, index -> TrainTestIds.SPLITS.get(part)))
                        .toList());
        return new Experiment(
                RecordingsSource.concatenateSplits(
                        parts.stream().map(Experiment::getRecordings).toList(), prefixes),
                stimuli,
                TrainTestIds.concatenate(pairings, prefixes));
    }

    private static StimulusSet addPrefix(StimulusSet set, String prefix) {
        return set.withStimuli(set.stimuli().stream()
                .map(stimulus -> new Stimulus(
                        prefix + stimulus.id(), prefix + stimulus.path(), stimulus.metadata(), stimulus.content()))
                .toList());
    }
}
