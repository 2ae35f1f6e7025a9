package org.ventral.nodes.brain;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.neuro.split.Split;
import org.ventral.neuro.split.SplitDesign;
import org.ventral.node.api.Execution;

/** Reports the copies of stimuli that the splits kept together or removed. */
final class CopyReport {
    private final Map<String, String> originals = new TreeMap<>();
    private final Set<String> removed = new TreeSet<>();

    /** @param ids of the stimuli that {@code design} splits */
    void addDesign(SplitDesign design, List<String> ids) {
        IntStream.range(0, ids.size())
                .filter(i -> design.copies().getOriginal(i) != i)
                .forEach(i -> originals.put(ids.get(i), ids.get(design.copies().getOriginal(i))));
        Split split = design.splits().get(0);
        Set<Integer> test = IntStream.of(split.test()).boxed().collect(Collectors.toSet());
        IntStream.of(split.getNonTrainingIndices(ids.size()))
                .filter(i -> !test.contains(i))
                .forEach(i -> removed.add(ids.get(i)));
    }

    void recordCopies(SplitStrategy splitStrategy, Execution execution) {
        if (!originals.isEmpty()) {
            String summary = "Copies of one image or feature vector (" + originals.size() + ") were "
                    + (splitStrategy.kind() == SplitStrategy.SplitType.FIXED
                            ? "removed from the training set if one was in the test set."
                            : "kept with their originals in every split.");
            execution.recordMethod(summary);
            execution.printResult(summary);
            execution.recordFact(
                    "copies",
                    originals.entrySet().stream()
                            .map(copy -> copy.getKey() + " = " + copy.getValue())
                            .collect(Collectors.joining(", ")));
        }
        ExclusionWarnings.warnExcluded(execution, "training stimuli that are copies of test stimuli", removed);
    }
}
