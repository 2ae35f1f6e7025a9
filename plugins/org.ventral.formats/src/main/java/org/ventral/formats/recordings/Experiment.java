package org.ventral.formats.recordings;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.OpenFiles;
import org.ventral.formats.stimuli.ImageLayout;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.Stimulus;
import org.ventral.formats.stimuli.StimulusSet;
import org.ventral.formats.table.MetadataField;

/** Recordings and their stimuli, matched by id. Each trial inherits the metadata of its stimulus. */
public final class Experiment {
    private final RecordingsSource recordings;
    private final StimulusSet stimuli;
    private final Pairing pairing;
    private final IdMatcher matcher;

    /** By index in {@code stimuli}, under the id that the recordings use. Filled as the trials are read. */
    private final SortedMap<Integer, Stimulus> presentedStimuli = new TreeMap<>();

    /** {@code stimuli} may be {@link StimulusSet#NONE}. */
    public Experiment(RecordingsSource recordings, StimulusSet stimuli) {
        this(recordings, stimuli, Pairing.BY_ID);
    }

    Experiment(RecordingsSource recordings, StimulusSet stimuli, Pairing pairing) {
        this.recordings = recordings;
        this.stimuli = stimuli;
        this.pairing = pairing;
        matcher = stimuli.getNames().createMatcher();
        if (hasImages()) {
            checkNoUnmatchedIds(recordings.knownStimulusIds().stream()
                    .distinct()
                    .filter(id -> matcher.findIndex(id).isEmpty())
                    .toList());
        }
    }

    /** See {@link StimulusSource#open}. */
    public static StimulusSet openStimuli(Path location, String variable, OpenFiles openFiles) throws IOException {
        return new StimulusSource(location, variable, ImageLayout.AUTO).open(openFiles);
    }

    StimulusSet getStimuli() {
        return stimuli;
    }

    public RecordingsSource getRecordings() {
        return recordings;
    }

    public Pairing getPairing() {
        return pairing;
    }

    public Experiment withRecordings(RecordingsSource newRecordings) {
        return new Experiment(newRecordings, stimuli, pairing);
    }

    public Experiment withStimuli(UnaryOperator<StimulusSet> transform) {
        return new Experiment(recordings, transform.apply(stimuli), pairing);
    }

    /**
     * The trials' metadata fields. Numeric stimulus fields are omitted if neuroid columns have no region prefix,
     * because they would be classified as neuroids.
     */
    public List<MetadataField> getTrialFields() {
        boolean hasRegionPrefix = !recordings.neuroids().get(0).region().isEmpty();
        Set<String> recordingFieldNames =
                recordings.fields().stream().map(MetadataField::name).collect(Collectors.toSet());
        Stream<MetadataField> joined = stimuli.fields().stream()
                .filter(field -> !recordingFieldNames.contains(field.name()) && !field.equals(MetadataField.DEGREES))
                .filter(field -> hasRegionPrefix || !field.isNumber());
        return Stream.concat(recordings.fields().stream(), joined).toList();
    }

    public List<MetadataField> getStimulusFields() {
        Stream<MetadataField> degrees = recordings.fields().stream().filter(MetadataField.DEGREES::equals);
        return MetadataField.union(Stream.concat(stimuli.fields().stream(), degrees));
    }

    public void readTrials(Progress progress, Consumer<RecordingsSource.Trial> action) throws IOException {
        Set<String> unmatched = new LinkedHashSet<>();
        SymmetryCheck symmetry = new SymmetryCheck(recordings.neuroids().size());
        TriangularityCheck triangularity =
                new TriangularityCheck(recordings.neuroids().size());
        List<String> knownIds = recordings.knownStimulusIds();
        boolean mayBeSquare = knownIds.isEmpty()
                || Set.copyOf(knownIds).size() == recordings.neuroids().size();
        recordings.trials().read(progress, trial -> {
            checkFinite(trial);
            if (mayBeSquare) {
                symmetry.addTrial(trial);
                triangularity.addTrial(trial);
            }
            OptionalInt index = hasImages() ? matcher.findIndex(trial.stimulus()) : OptionalInt.empty();
            if (index.isPresent()) {
                Stimulus stimulus = stimuli.stimuli().get(index.getAsInt());
                String firstId = presentedStimuli
                        .computeIfAbsent(index.getAsInt(), key -> applyTrialMetadata(trial, stimulus))
                        .id();
                if (!firstId.equals(trial.stimulus())) {
                    throw IdMatcher.createCollisionError(firstId, trial.stimulus(), stimulus.id());
                }
                Map<String, Object> metadata = new HashMap<>(stimulus.metadata());
                metadata.putAll(trial.metadata());
                action.accept(new RecordingsSource.Trial(trial.stimulus(), metadata, trial.responses()));
            } else if (hasImages()) {
                unmatched.add(trial.stimulus());
            } else {
                action.accept(trial);
            }
        });
        checkNoUnmatchedIds(unmatched);
        symmetry.requireAsymmetric();
        triangularity.requireNonTriangular();
    }

    /** After {@link #readTrials}: the images that have recordings, under the recordings' ids, in their own order. */
    public StimulusSet getPresentedStimuli() {
        List<String> unused = IntStream.range(0, stimuli.stimuli().size())
                .filter(index -> !presentedStimuli.containsKey(index))
                .mapToObj(index -> stimuli.stimuli().get(index).id())
                .toList();
        StimulusSet used = stimuli.withStimuli(List.copyOf(presentedStimuli.values()));
        return unused.isEmpty()
                ? used
                : used.withWarning("Images without recordings were left out: " + NameStrings.formatList(unused) + ".");
    }

    private static Stimulus applyTrialMetadata(RecordingsSource.Trial trial, Stimulus stimulus) {
        Object degrees = trial.metadata().get(MetadataField.DEGREES.name());
        boolean hasOwnDegrees = stimulus.metadata().containsKey(MetadataField.DEGREES.name());
        return (hasOwnDegrees || degrees == null ? stimulus : stimulus.withMetadata(MetadataField.DEGREES, degrees))
                .withId(trial.stimulus());
    }

    private void checkFinite(RecordingsSource.Trial trial) {
        double[] responses = trial.responses();
        for (int i = 0; i < responses.length; i++) {
            if (Double.isInfinite(responses[i])) {
                throw new InputException("The response of "
                        + recordings.neuroids().get(i).getColumnName() + " to stimulus "
                        + NameStrings.abbreviate(trial.stimulus()) + " is infinite. Correct it, or make it NaN.");
            }
        }
    }

    private boolean hasImages() {
        return !stimuli.stimuli().isEmpty();
    }

    private void checkNoUnmatchedIds(Collection<String> unmatched) {
        if (!unmatched.isEmpty()) {
            boolean hasIdVector =
                    pairing.kind() == Pairing.Kind.ID && !pairing.ids().isEmpty();
            throw new InputException("The stimuli do not match the recordings: there is no image"
                    + " for " + NameStrings.formatList(unmatched) + ". The images have ids such as '"
                    + NameStrings.abbreviate(stimuli.stimuli().get(0).id()) + "'; choose those that were shown"
                    + (hasIdVector ? ", or set id_variable to another vector or to none." : "."));
        }
    }
}
