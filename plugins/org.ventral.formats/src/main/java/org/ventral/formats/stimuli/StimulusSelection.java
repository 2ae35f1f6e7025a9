package org.ventral.formats.stimuli;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.table.MetadataField;

/**
 * Selects images from one or several datasets.
 *
 * @param split the split to take from a dataset that has several, such as {@code train} and {@code test}
 * @param classes the labels to keep; empty for all
 * @param count the sample size, balanced over the classes; empty for all
 */
public record StimulusSelection(String split, List<String> classes, OptionalInt count, int seed) {
    /** A dataset, and the name of its directory or file. */
    public record Source(String name, StimulusSet images) {}

    /** Preserves the order of the images. If ids collide, each is prefixed with its source's name. */
    public StimulusSet selectFrom(List<Source> sources) {
        List<StimulusSet> parts = sources.stream().map(this::selectSplit).toList();
        StimulusSet all = sources.size() == 1 ? parts.get(0) : mergeSources(sources, parts);
        Map<String, List<Stimulus>> byClass = all.stimuli().stream()
                .collect(Collectors.groupingBy(
                        s -> s.getMetadataText(MetadataField.LABEL), TreeMap::new, Collectors.toList()));
        List<String> requested =
                classes.stream().map(NameStrings::normalizeUnicode).toList();
        for (String label : requested) {
            if (label.isEmpty() || !byClass.containsKey(label)) {
                throw new InputException("There is no class '" + label + "'. "
                        + (all.hasField(MetadataField.LABEL)
                                ? "Choose from " + NameStrings.formatList(byClass.keySet()) + "."
                                : "The images are not in class directories."));
            }
        }
        if (!requested.isEmpty()) {
            byClass.keySet().retainAll(requested);
        }
        Set<String> sampledIds = sampleIds(byClass.values());
        return all.withStimuli(
                all.stimuli().stream().filter(s -> sampledIds.contains(s.id())).toList());
    }

    /** Merging all splits would leak test images into the training set. */
    private StimulusSet selectSplit(Source source) {
        StimulusSet set = source.images;
        Set<String> splits = set.stimuli().stream()
                .map(s -> s.getMetadataText(MetadataField.SPLIT))
                .collect(Collectors.toCollection(TreeSet::new));
        if (splits.size() < 2) {
            return set;
        } else if (!splits.contains(split)) {
            throw new InputException(source.name + " has no split named '" + split + "'. Set split to one of "
                    + NameStrings.formatList(splits) + ".");
        }
        return set.withStimuli(set.stimuli().stream()
                .filter(s -> s.getMetadataText(MetadataField.SPLIT).equals(split))
                .toList());
    }

    /** A source without class directories is one class. */
    private static StimulusSet mergeSources(List<Source> sources, List<StimulusSet> parts) {
        List<String> ids = StimulusSet.concatenate(parts).getIds();
        boolean hasDuplicateIds = new HashSet<>(ids).size() < ids.size();
        boolean hasDuplicateNames =
                sources.stream().map(Source::name).distinct().count() < sources.size();
        List<StimulusSet> named = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            String name = NameStrings.removeExtension(sources.get(i).name);
            String prefix = hasDuplicateIds ? name + (hasDuplicateNames ? "-" + (i + 1) : "") + "/" : "";
            StimulusSet part = parts.get(i).hasField(MetadataField.LABEL)
                    ? parts.get(i)
                    : parts.get(i).withField(MetadataField.LABEL, index -> name);
            named.add(part.withStimuli(
                    part.stimuli().stream().map(s -> s.withId(prefix + s.id())).toList()));
        }
        return StimulusSet.concatenate(named);
    }

    /** Samples round-robin over the classes; once a class is exhausted, the others supply the remainder. */
    private Set<String> sampleIds(Collection<List<Stimulus>> byClass) {
        int availableCount = byClass.stream().mapToInt(List::size).sum();
        int requested = count.orElse(availableCount);
        if (requested > availableCount) {
            throw new InputException(
                    "Cannot sample " + requested + " images from " + availableCount + ". Reduce count.");
        }
        // The algorithm of java.util.Random is specified, so a seed gives the same sample on every JVM.
        Random random = new Random(seed);
        byClass.forEach(members -> Collections.shuffle(members, random));
        Set<String> sampledIds = new HashSet<>();
        for (int round = 0; sampledIds.size() < requested && round < availableCount; round++) {
            for (List<Stimulus> members : byClass) {
                if (round < members.size() && sampledIds.size() < requested) {
                    sampledIds.add(members.get(round).id());
                }
            }
        }
        return sampledIds;
    }
}
