package org.ventral.formats.features;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.NameStrings;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.StimulusNames;
import org.ventral.formats.stimuli.TrainTestIds;

/** The features of a training and a test set, from separate files or arrays. Layers correspond by position. */
public final class TrainTestFeatures implements FeatureFile {
    private final FeatureFile train;
    private final FeatureFile test;
    private final List<Pairing> pairings;
    private final List<String> prefixes;

    /** See {@link TrainTestIds#choosePrefixes}. */
    public TrainTestFeatures(FeatureFile train, FeatureFile test, List<StimulusNames> stimuli, boolean isShared) {
        this.train = train;
        this.test = test;
        pairings = Stream.of(train, test)
                .map(part -> part.getPairings().stream().findFirst().orElse(Pairing.BY_ID))
                .toList();
        prefixes = TrainTestIds.choosePrefixes(stimuli, pairings, isShared);
    }

    @Override
    public Optional<String> describeColumns() {
        return train.describeColumns();
    }

    @Override
    public List<String> getWarnings() {
        return Stream.concat(train.getWarnings().stream(), test.getWarnings().stream())
                .distinct()
                .toList();
    }

    @Override
    public List<Pairing> getPairings() {
        return List.of(TrainTestIds.concatenate(pairings, prefixes));
    }

    @Override
    public void read(Progress progress, Consumer<FeatureRow> action) throws IOException {
        Map<String, Integer> featureCounts = new LinkedHashMap<>();
        Set<String> trainIds = new HashSet<>();
        train.read(progress.createSubrange(0, 0.9), row -> {
            featureCounts.putIfAbsent(row.layer(), row.values().length);
            trainIds.add(prefixes.get(0) + row.stimulus());
            action.accept(new FeatureRow(row.layer(), prefixes.get(0) + row.stimulus(), row.values()));
        });
        List<String> trainLayers = List.copyOf(featureCounts.keySet());
        Map<String, String> layersByTestName = new HashMap<>();
        test.read(progress.createSubrange(0.9, 1), row -> {
            String id = prefixes.get(1) + row.stimulus();
            int position = Math.min(layersByTestName.size(), trainLayers.size() - 1);
            String layer = layersByTestName.computeIfAbsent(
                    row.layer(), name -> trainLayers.contains(name) ? name : trainLayers.get(position));
            if (trainIds.contains(id)) {
                throw TrainTestIds.createOverlapError(id);
            } else if (!Objects.equals(featureCounts.get(layer), row.values().length)) {
                throw new InputException("Layer '" + NameStrings.abbreviate(layer) + "' has " + featureCounts.get(layer)
                        + " features in the training set, and " + row.values().length
                        + " in the test set. Check axes and test_variable.");
            }
            action.accept(new FeatureRow(layer, id, row.values()));
        });
        if (layersByTestName.size() != trainLayers.size()
                || !layersByTestName.values().containsAll(trainLayers)) {
            throw new InputException("The training set has the layers " + NameStrings.formatList(trainLayers)
                    + ", and the test set has " + NameStrings.formatList(layersByTestName.keySet())
                    + ". Give test_variable one array for each entry of variable.");
        }
    }
}
