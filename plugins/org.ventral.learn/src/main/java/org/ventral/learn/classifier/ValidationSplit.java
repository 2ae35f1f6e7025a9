package org.ventral.learn.classifier;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ventral.learn.classifier.ImageDataset.Example;

/** The training images, and the validation images that select the best epoch. */
record ValidationSplit(List<Example> training, List<Example> validation) {
    /**
     * Holds out about {@code fraction} of each class, and at least one image of a class that has two. Duplicates of an
     * image stay in the same subset, because they would otherwise leak into the validation accuracy.
     */
    static ValidationSplit createStratified(List<Example> examples, double fraction, Random random) {
        Map<String, List<String>> hashesByLabel = examples.stream()
                .collect(Collectors.groupingBy(
                        Example::label, TreeMap::new, Collectors.mapping(Example::hash, Collectors.toList())));
        Set<String> heldOut = new HashSet<>();
        for (List<String> classHashes : hashesByLabel.values()) {
            List<String> hashes =
                    new ArrayList<>(classHashes.stream().distinct().toList());
            Collections.shuffle(hashes, random);
            long heldOutCount = fraction == 0 ? 0 : Math.max(1, Math.round(fraction * hashes.size()));
            heldOut.addAll(hashes.subList(0, (int) Math.min(heldOutCount, hashes.size() - 1L)));
        }
        return new ValidationSplit(
                examples.stream()
                        .filter(example -> !heldOut.contains(example.hash()))
                        .toList(),
                examples.stream()
                        .filter(example -> heldOut.contains(example.hash()))
                        .toList());
    }
}
