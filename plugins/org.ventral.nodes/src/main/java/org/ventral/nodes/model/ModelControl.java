package org.ventral.nodes.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.ventral.backend.onnx.OnnxCalibration;
import org.ventral.core.InputException;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.Snapshot;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.pretrained.DeadLeavesImages;
import org.ventral.model.pretrained.UntrainedWeights;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;
import org.ventral.node.api.Location;
import org.ventral.node.api.SettingField;

/** The controls of a network, which a prefix of its reference names: {@code untrained:hf:timm/resnet50.a1_in1k}. */
enum ModelControl {
    /** The same architecture and preprocessing with random weights. */
    UNTRAINED,
    /** {@link #UNTRAINED}, with the batch-norm statistics of generated images. */
    CALIBRATED;

    private static final String FACT_KEY = "control";

    static Optional<ModelControl> findIn(Location reference) {
        return Stream.of(values())
                .filter(control -> reference.text().toLowerCase(Locale.ROOT).startsWith(control.getPrefix()))
                .findFirst();
    }

    /** The reference of the network itself. */
    static Location removePrefix(Location reference) {
        return findIn(reference)
                .map(control -> new Location(
                        reference.text().substring(control.getPrefix().length()).strip()))
                .orElse(reference);
    }

    String getPrefix() {
        return SettingField.toKey(this) + ":";
    }

    /** Draws and calibrates the weights only when they are loaded. It never loads those of {@code model}. */
    NetworkModel createModel(Model model, int seed) {
        ModelDescription original = model.description();
        if (!(model instanceof NetworkModel network)) {
            throw new InputException(
                    "The model '" + original.name() + "' has no " + SettingField.toKey(this)
                            + " control, because Ventral did not build its layers. Controls need a Ventral network or a repository with safetensors.");
        }
        ModelSpec spec = network.spec();
        if (this == CALIBRATED
                && spec.getLayers().stream().noneMatch(layer -> layer.operation() instanceof BatchNorm)) {
            throw new InputException("The model '" + original.name()
                    + "' has no batch norm to calibrate. Its control has the prefix '" + UNTRAINED.getPrefix() + "'.");
        }
        Map<String, String> facts = new LinkedHashMap<>(original.facts());
        facts.put(FACT_KEY, SettingField.toKey(this));
        // The Model Reader loads a port's weights twice: for its file, and for its preview.
        Map<Integer, Weights> weightsBySeed = new ConcurrentHashMap<>();
        Snapshot snapshot = new Snapshot(
                0, () -> weightsBySeed.computeIfAbsent(seed, key -> createWeights(spec, isPretrained(model), key)));
        return new NetworkModel(
                new ModelDescription(formatName(original.name()), seed, facts),
                spec,
                network.outputNames(),
                List.of(snapshot));
    }

    String formatName(String modelName) {
        return modelName + "-" + SettingField.toKey(this);
    }

    /** The predicate of the methods sentence, for a model from {@link #createModel}. */
    String describeMethod(Model control) {
        return "was initialised as in " + (isPretrained(control) ? "torchvision and timm" : "the trainers")
                + ", with seed "
                + control.description().seed() + ", and not trained."
                + (this == CALIBRATED
                        ? " Its batch-norm statistics were those of " + OnnxCalibration.BATCH_SIZE
                                + " dead-leaves images."
                        : "");
    }

    private Weights createWeights(ModelSpec spec, boolean isPretrained, int seed) {
        Weights weights = isPretrained ? UntrainedWeights.draw(spec, seed) : initializeAsTrainer(spec, seed);
        return this == CALIBRATED
                ? OnnxCalibration.calibrateBatchNorm(weights, DeadLeavesImages.createImages(OnnxCalibration.BATCH_SIZE))
                : weights;
    }

    /** A network does not store its preset, but a preset's first layer identifies it. */
    private static Weights initializeAsTrainer(ModelSpec spec, int seed) {
        return Stream.of(ArchitectureSettings.Preset.values())
                .map(preset -> preset.createArchitecture(1, StudyArchitecture.Head.PLAIN))
                .filter(preset -> preset.toSpec()
                        .getLayers()
                        .get(0)
                        .equals(spec.getLayers().get(0)))
                .findFirst()
                .map(preset -> preset.initializeWeights(spec, seed))
                .orElseGet(() -> Weights.initialize(spec, seed));
    }

    /** A trainer's own networks only divide by 255, so this holds for a fine-tuned network too. */
    private static boolean isPretrained(Model model) {
        return model.description().facts().containsKey(ModelRepositories.REPOSITORY_KEY)
                || !model.preprocessing().isPlain();
    }
}
