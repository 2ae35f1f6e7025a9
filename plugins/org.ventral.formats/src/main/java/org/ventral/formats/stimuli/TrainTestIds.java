package org.ventral.formats.stimuli;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/** Keeps the stimulus ids of separately stored training and test sets distinct, in the same way for every reader. */
public final class TrainTestIds {
    /** The values of the column {@code split}. */
    public static final List<String> SPLITS = List.of("train", "test");

    private TrainTestIds() {}

    /**
     * The prefix of each split's ids: {@code train} for generated numbers, {@code train/} where two separate sets of
     * stimuli have an id in common, and otherwise none.
     *
     * @param stimuli of the training and the test set; equal if they share one set
     * @param pairings likewise
     */
    public static List<String> choosePrefixes(List<StimulusNames> stimuli, List<Pairing> pairings, boolean isShared) {
        boolean collides = !isShared
                && !Collections.disjoint(
                        new HashSet<>(stimuli.get(0).ids()), stimuli.get(1).ids());
        return IntStream.range(0, SPLITS.size())
                .mapToObj(part -> {
                    boolean isNumbered = stimuli.get(part).ids().isEmpty()
                            ? pairings.get(part).kind() != Pairing.Kind.ID
                            : !isShared && stimuli.get(part).origin().kind() == StimulusOrigin.Kind.NUMBERED_STACK;
                    return isNumbered ? SPLITS.get(part) : collides ? SPLITS.get(part) + "/" : "";
                })
                .toList();
    }

    /** One pairing for both splits, whose ids get {@code prefixes}. */
    public static Pairing concatenate(List<Pairing> pairings, List<String> prefixes) {
        List<String> ids = IntStream.range(0, pairings.size())
                .boxed()
                .flatMap(part -> pairings.get(part).ids().stream().map(id -> prefixes.get(part) + id))
                .toList();
        String description = Stream.concat(
                        pairings.stream().map(Pairing::description).distinct(),
                        Stream.of(
                                String.join("", prefixes).isEmpty()
                                        ? ""
                                        : "The ids of the training and test stimuli got the prefixes '"
                                                + prefixes.get(0) + "' and '" + prefixes.get(1) + "'."))
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "));
        boolean isUniform = pairings.get(0).kind() == pairings.get(1).kind();
        return new Pairing(ids, description, isUniform ? pairings.get(0).kind() : Pairing.Kind.POSITION);
    }

    /** The error for a stimulus that is in both splits. */
    public static InputException createOverlapError(String id) {
        return new InputException(
                "The stimulus '" + NameStrings.abbreviate(id) + "' is in both the training and the test"
                        + " set. Give the test stimuli their own ids, or set test_stimuli to their images.");
    }
}
