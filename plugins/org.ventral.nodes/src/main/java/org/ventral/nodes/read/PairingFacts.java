package org.ventral.nodes.read;

import java.util.List;
import java.util.stream.Collectors;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.node.api.Execution;

/** States how a reader paired rows with stimuli: on the console, in the methods paragraph and in the provenance. */
public final class PairingFacts {
    /** The fact that marks a reader's ids as generated positions. Its value is the length of the stimulus axis. */
    public static final String NUMBERED_STIMULUS_COUNT = "numbered_stimulus_count";

    static final String GROUP = "Pairing";

    static final String ID_VARIABLE_HELP =
            "The vector of stimulus ids in an array file. Empty detects it by its name or"
                    + " its values. `none` pairs the rows by position. With a test set, it may name two vectors: `train_ids,test_ids`.";

    static final String IMAGE_ORDER_HELP = "How image names are sorted for an array without ids. `natural` puts `img2`"
            + " before `img10`; `text` compares character codes, as Python's `sorted` does. `auto` is an error where"
            + " the two differ, unless the names differ only in one number.";

    static final String INDEX_BASE_HELP = "The id, 0 or 1, of the first stimulus of an array or image stack that has no"
            + " ids. Empty infers it from the integer ids of the other input, and is an error if both values fit.";

    private PairingFacts() {}

    static void recordAll(List<Pairing> pairings, Execution execution) {
        String description = pairings.stream()
                .map(Pairing::description)
                .filter(sentence -> !sentence.isEmpty())
                .distinct()
                .collect(Collectors.joining(" "));
        if (!description.isEmpty()) {
            execution.printResult(description);
            execution.recordMethod(description);
            execution.recordFact("pairing", description);
        }
        pairings.stream()
                .filter(pairing -> pairing.kind() == Pairing.Kind.NUMBERED)
                .forEach(pairing -> execution.recordFact(
                        NUMBERED_STIMULUS_COUNT, pairing.ids().size()));
    }
}
