package org.ventral.nodes.results;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.ventral.core.InputException;
import org.ventral.neuro.comparison.NetworkId;

/**
 * Distinguishes the snapshots of one model from different models with the same name and seed. A source is a model hash,
 * or an input table whose rows have no hash. All sources of one model must end at the same step, at which their
 * predictions are compared.
 */
final class ModelSources {
    private static final int UNKNOWN_STEP = -1;

    /** The last step of each source, by name and seed; the keys have no step. */
    private final Map<NetworkId, Map<Object, Integer>> lastSteps = new LinkedHashMap<>();

    void addSource(NetworkId network, Object source) {
        lastSteps
                .computeIfAbsent(new NetworkId(network.model(), network.seed(), null), key -> new HashMap<>())
                .merge(source, Objects.requireNonNullElse(network.step(), UNKNOWN_STEP), Math::max);
    }

    /** @throws InputException if two sources with one name and seed end at different steps */
    void checkSources() {
        lastSteps.forEach((network, bySource) -> {
            Collection<Integer> steps = Set.copyOf(bySource.values());
            if (steps.size() > 1) {
                throw new InputException("Different models are named " + network + ": their last steps are "
                        + String.join(
                                " and ",
                                steps.stream()
                                        .sorted()
                                        .map(step -> step == UNKNOWN_STEP ? "unknown" : step.toString())
                                        .toList())
                        + ". Give each model its own name, or each run its own seed.");
            }
        });
    }
}
