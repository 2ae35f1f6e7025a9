package org.ventral.nodes.train;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.ventral.core.InputException;
import org.ventral.learn.training.LearningRates;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.Snapshot;
import org.ventral.model.architecture.FineTuning;
import org.ventral.model.spec.Architecture;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;
import org.ventral.model.spec.Resampling;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Port;
import org.ventral.nodes.model.ArchitectureSettings;
import org.ventral.nodes.model.ModelArtifacts;

/**
 * The network with which a trainer starts: a preset, or the model on its optional input.
 *
 * @param weights their spec has the frozen layers, and takes images that {@code preprocessing} has already resized
 * @param preprocessing that of the trained model
 * @param description a noun phrase for the methods paragraph
 */
record InitialNetwork(Weights weights, Preprocessing preprocessing, String description) {
    static final String PORT_NAME = "initial_model";
    static final Port<Artifact> PORT = Port.ofModel(
                    PORT_NAME,
                    "A network to fine-tune, in place of a new one of the chosen architecture. Its output layer is replaced unless it has the same outputs.")
            .asOptional();
    static final String FROZEN_LAYERS_HELP =
            "Layers whose weights and batch norm statistics stay fixed. A name such as `layer1` includes its submodules, but not the layers before it.";

    /** The outputs that a trainer needs, and the number of frames in its observations. */
    record Task(List<String> outputNames, StudyArchitecture.Head head, int frameCount) {}

    /** Validates the settings, and returns the trained model's layers. They are empty if they are not known yet. */
    static List<String> configure(
            ArchitectureSettings settings, List<String> frozenLayers, Configuration configuration) {
        if (configuration.getSpecs(PORT).isEmpty()) {
            ModelSpec spec =
                    settings.createArchitecture(1, StudyArchitecture.Head.PLAIN).toSpec();
            return FineTuning.freezeModules(spec, frozenLayers).getLayerNames().getAll();
        }
        ModelArtifacts.checkSingleModel(configuration, PORT);
        if (settings.architecture() != ArchitectureSettings.Preset.STUDY) {
            configuration.warn("'architecture' is ignored, because the initial model determines the network.");
        }
        return configuration.findArtifactSpec(PORT).map(ArtifactSpec::layers).orElse(List.of());
    }

    static InitialNetwork create(
            ArchitectureSettings settings, List<String> frozenLayers, int seed, Task task, Execution execution)
            throws IOException {
        Optional<Artifact> source = execution.find(PORT);
        Weights weights;
        String description;
        if (source.isEmpty()) {
            Architecture architecture = settings.createArchitecture(task.outputNames.size(), task.head);
            weights = architecture.initializeWeights(architecture.toSpec().withFrameCount(task.frameCount), seed);
            description = architecture.describe();
        } else {
            NetworkModel model = NetworkModel.requireNetwork(ModelArtifacts.readModel(source.get()), "for fine-tuning");
            checkInput(model, task, execution);
            weights = FineTuning.convertFrameCount(model.getLatestSnapshot().loadWeights(), task.frameCount);
            description = "initialised from the model '" + model.description().name() + "'";
            if (!FineTuning.hasMatchingHead(model, task.outputNames, task.head)) {
                weights = FineTuning.replaceHead(weights, task.outputNames.size(), task.head, seed);
                description += ", with a new output layer";
            }
        }
        Preprocessing preprocessing = weights.spec().getPreprocessing();
        ModelSpec trainingSpec = FineTuning.freezeModules(weights.spec(), frozenLayers)
                .withPreprocessing(preprocessing.withResampling(Resampling.BILINEAR));
        return new InitialNetwork(
                weights.withSpec(trainingSpec),
                preprocessing,
                description
                        + (frozenLayers.isEmpty()
                                ? ""
                                : "; the layers " + String.join(", ", frozenLayers) + " were frozen"));
    }

    /** For an agent, which sees its whole frame whatever crop the initial model had. */
    InitialNetwork withoutResampling() {
        return new InitialNetwork(weights, getSpec().getPreprocessing(), description);
    }

    ModelSpec getSpec() {
        return weights.spec();
    }

    /** The trained model, in which no layer is frozen. {@code snapshots} have {@link #getSpec()}. */
    NetworkModel createModel(ModelDescription modelDescription, List<String> outputNames, List<Snapshot> snapshots) {
        ModelSpec spec = getSpec().withFrozenLayers(List.of()).withPreprocessing(preprocessing);
        return new NetworkModel(
                modelDescription,
                spec,
                outputNames,
                snapshots.stream()
                        .map(snapshot -> new Snapshot(
                                snapshot.step(), () -> snapshot.loadWeights().withSpec(spec)))
                        .toList());
    }

    /** Formats sentences for the methods paragraph. */
    String formatMethod(LearningRates rates) {
        return "The network was " + description + ". Adam's learning rate was " + Trainers.formatNumber(rates.general())
                + (getSpec().findHiddenDenseLayer().isEmpty()
                        ? ""
                        : " (" + Trainers.formatNumber(rates.dense())
                                + " for the dense matrix, whose inputs were centred in each update)")
                + " and fell to zero by the end.";
    }

    private static void checkInput(NetworkModel model, Task task, Execution execution) {
        Preprocessing input = model.preprocessing();
        if (input.width() != input.height()) {
            throw new InputException("The initial model's input is " + input.width() + " x " + input.height()
                    + " pixels, but the trainers need a square one.");
        }
        if (input.getFrameCount() > task.frameCount) {
            execution.warn("The initial model reads stacks of " + input.getFrameCount()
                    + " frames, but this network reads " + task.frameCount
                    + ". It starts with the same response to still images, and none to motion.");
        }
    }
}
