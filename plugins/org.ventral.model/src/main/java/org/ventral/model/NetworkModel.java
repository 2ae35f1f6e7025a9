package org.ventral.model;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.ventral.core.InputException;
import org.ventral.model.backend.AliasedSession;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.spec.Architecture;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;

/**
 * A {@link ModelSpec} with its weights.
 *
 * @param outputNames the actions or classes; empty if the outputs have no meaning
 * @param snapshots in order of their steps; the last is the model itself
 */
public record NetworkModel(
        ModelDescription description, ModelSpec spec, List<String> outputNames, List<Snapshot> snapshots)
        implements Model {
    public static final String UNTRAINED = "untrained";

    public NetworkModel {
        outputNames = List.copyOf(outputNames);
        snapshots = List.copyOf(snapshots);
        checkConsistency(
                spec, outputNames, snapshots.stream().map(Snapshot::step).toList());
    }

    public static void checkConsistency(ModelSpec spec, List<String> outputNames, List<Integer> steps) {
        if (!outputNames.isEmpty() && outputNames.size() != spec.getOutputCount()) {
            throw new IllegalArgumentException(
                    "Got " + outputNames.size() + " names for " + spec.getOutputCount() + " outputs");
        }
        if (steps.isEmpty() || !steps.equals(steps.stream().sorted().distinct().toList())) {
            throw new IllegalArgumentException("The snapshots' steps must be strictly increasing, but are " + steps);
        }
    }

    /** The network with which a trainer of this seed starts. */
    public static NetworkModel createUntrained(Architecture architecture, int frameCount, int seed) {
        ModelSpec spec = architecture.toSpec().withFrameCount(frameCount);
        return new NetworkModel(
                new ModelDescription(UNTRAINED, seed, Map.of()),
                spec,
                List.of(),
                List.of(new Snapshot(0, () -> architecture.initializeWeights(spec, seed))));
    }

    /**
     * Casts {@code model}, or throws {@link InputException}.
     *
     * @param purpose what a network is needed for, such as {@code to play Doom}
     */
    public static NetworkModel requireNetwork(Model model, String purpose) {
        if (model instanceof NetworkModel network) {
            return network;
        }
        throw new InputException("The model '" + model.description().name() + "' is not one of Ventral's own networks,"
                + " which is needed " + purpose + ". Use a model from a trainer.");
    }

    /** The model itself, as opposed to the snapshots before it. */
    public Snapshot getLatestSnapshot() {
        return snapshots.get(snapshots.size() - 1);
    }

    public List<Integer> getSteps() {
        return snapshots.stream().map(Snapshot::step).toList();
    }

    /** Opens the latest snapshot for {@link InferenceSession#predict}. */
    public InferenceSession openOutputSession(BackendSelector backends) throws IOException {
        return backends.selectForInference(spec)
                .openSession(
                        getLatestSnapshot().loadWeights(),
                        List.of(spec.getOutputLayer().name()));
    }

    @Override
    public NetworkModel withDescription(ModelDescription newDescription) {
        return new NetworkModel(newDescription, spec, outputNames, snapshots);
    }

    @Override
    public Preprocessing preprocessing() {
        return spec.getPreprocessing();
    }

    @Override
    public List<String> getLayerNames() {
        return spec.getLayerNames().getAll();
    }

    @Override
    public List<String> getDefaultLayerNames() {
        return spec.getLayerNames().getDefaults();
    }

    @Override
    public List<Version> getVersions() {
        return snapshots.stream()
                .map(snapshot -> new Version(
                        snapshot.step(),
                        (backends, layerNames) -> new AliasedSession(
                                backends.selectForInference(spec), snapshot.loadWeights(), layerNames)))
                .toList();
    }
}
