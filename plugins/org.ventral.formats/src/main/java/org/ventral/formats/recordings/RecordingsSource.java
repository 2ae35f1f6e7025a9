package org.ventral.formats.recordings;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.stimuli.TrainTestIds;
import org.ventral.formats.table.MetadataField;

/**
 * Responses whose columns are known, and whose values have not been read yet.
 *
 * @param fields the metadata of the trials
 * @param knownStimulusIds all stimulus ids; empty if they are known only after reading the trials
 * @param method how the values were derived from the file, for a methods paragraph; may be empty
 * @param facts for the provenance, by key
 */
public record RecordingsSource(
        List<MetadataField> fields,
        List<Neuroid> neuroids,
        List<String> knownStimulusIds,
        String method,
        TrialReader trials,
        Map<String, String> facts) {
    /**
     * One presentation of a stimulus, or the mean of several; or one time bin of either.
     *
     * @param metadata by the name of the field; a missing value has no entry
     * @param responses one for each neuroid, NaN where it is missing
     */
    public record Trial(String stimulus, Map<String, Object> metadata, double[] responses) {}

    /** Can be read once. */
    public interface TrialReader {
        void read(Progress progress, Consumer<Trial> action) throws IOException;
    }

    public RecordingsSource(
            List<MetadataField> fields,
            List<Neuroid> neuroids,
            List<String> knownStimulusIds,
            String method,
            TrialReader trials) {
        this(fields, neuroids, knownStimulusIds, method, trials, Map.of());
    }

    public RecordingsSource withTrials(String newMethod, TrialReader newTrials) {
        return new RecordingsSource(fields, neuroids, knownStimulusIds, newMethod, newTrials, facts);
    }

    /** The training trials, then the test trials, with a field {@code split}. Each part's ids get its prefix. */
    static RecordingsSource concatenateSplits(List<RecordingsSource> parts, List<String> prefixes) {
        RecordingsSource train = parts.get(0);
        RecordingsSource test = parts.get(1);
        if (!train.neuroids.equals(test.neuroids) || !train.facts.equals(test.facts)) {
            throw new InputException(
                    "The training recordings have " + train.neuroids.size() + " neuroids, and the test recordings have "
                            + test.neuroids.size() + (train.neuroids.size() == test.neuroids.size() ? " others" : "")
                            + ". Both need the same neuroids in the same order. Check axes and test_variable.");
        }
        TrialReader trials = (progress, action) -> {
            Map<String, String> splitsById = new HashMap<>();
            for (int part = 0; part < parts.size(); part++) {
                String split = TrainTestIds.SPLITS.get(part);
                String prefix = prefixes.get(part);
                parts.get(part)
                        .trials
                        .read(part == 0 ? progress.createSubrange(0, 0.9) : progress.createSubrange(0.9, 1), trial -> {
                            String id = prefix + trial.stimulus;
                            if (!splitsById.computeIfAbsent(id, key -> split).equals(split)) {
                                throw TrainTestIds.createOverlapError(id);
                            }
                            Map<String, Object> metadata = new HashMap<>(trial.metadata);
                            metadata.put(MetadataField.SPLIT.name(), split);
                            action.accept(new Trial(id, metadata, trial.responses));
                        });
            }
        };
        List<String> ids = train.knownStimulusIds.isEmpty() || test.knownStimulusIds.isEmpty()
                ? List.of()
                : IntStream.range(0, parts.size())
                        .boxed()
                        .flatMap(part ->
                                parts.get(part).knownStimulusIds.stream().map(id -> prefixes.get(part) + id))
                        .toList();
        return new RecordingsSource(
                MetadataField.union(Stream.of(List.of(MetadataField.SPLIT), train.fields, test.fields)
                        .flatMap(List::stream)),
                train.neuroids,
                ids,
                Stream.of(train.method, test.method)
                        .distinct()
                        .collect(Collectors.joining(" "))
                        .strip(),
                trials,
                train.facts);
    }
}
