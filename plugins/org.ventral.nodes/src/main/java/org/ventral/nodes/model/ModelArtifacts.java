package org.ventral.nodes.model;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.ventral.core.InputException;
import org.ventral.core.Provenance;
import org.ventral.learn.extraction.FilterRenderer;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Picture;
import org.ventral.node.api.Port;

/** Converts models to and from the artifacts of model ports. */
public final class ModelArtifacts {
    /** The facts that only the spec of a port with several models has. */
    private static final String MODEL_COUNT_KEY = "model_count";

    private static final String MODELS_KEY = "models";

    /** A model that has been written to {@code file}. */
    record StoredModel(Path file, ArtifactSpec spec, Provenance provenance) {
        static StoredModel write(Model model, Path file) throws IOException {
            ModelFormats.VENTRAL_ZIP.write(model, new BufferedOutputStream(Files.newOutputStream(file)));
            return new StoredModel(file, createSpec(model), model.description().provenance());
        }
    }

    private ModelArtifacts() {}

    /** Stores a model for an output port, and records its hash. */
    public static Artifact createArtifact(Model model, Execution execution) throws IOException {
        StoredModel stored = StoredModel.write(model, execution.allocateFile());
        execution.recordFact("model_sha256", computeSha256(stored.file));
        Picture filters = model instanceof NetworkModel network
                ? FilterRenderer.render(network.getLatestSnapshot().loadWeights())
                        .map(Picture::of)
                        .orElse(null)
                : null;
        return new Artifact(stored.spec, stored.file, filters, stored.provenance);
    }

    /** Stores several models for one output port, and records their hashes. */
    static Artifact createArtifact(List<StoredModel> models, Execution execution) throws IOException {
        Path archive = execution.allocateFile();
        ModelArchive.write(models.stream().map(StoredModel::file).toList(), archive);
        List<String> hashes = new ArrayList<>();
        for (StoredModel model : models) {
            hashes.add(computeSha256(model.file));
        }
        execution.recordFact("model_sha256", formatList(hashes));
        return new Artifact(
                mergeSpecs(models.stream().map(StoredModel::spec).toList()),
                archive,
                null,
                models.stream().map(StoredModel::provenance).reduce(Provenance.EMPTY, Provenance::merge));
    }

    /** The spec of a port that carries the models of {@code specs}. It has no layers unless all models' are known. */
    static ArtifactSpec mergeSpecs(List<ArtifactSpec> specs) {
        if (specs.size() == 1) {
            return specs.get(0);
        }
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(MODEL_COUNT_KEY, Integer.toString(specs.size()));
        facts.put(
                MODELS_KEY,
                formatList(specs.stream().map(ModelArtifacts::getName).toList()));
        Stream<String> layers = specs.stream().anyMatch(spec -> spec.layers().isEmpty())
                ? Stream.empty()
                : specs.stream().flatMap(spec -> spec.layers().stream());
        return new ArtifactSpec(facts, layers.distinct().toList());
    }

    /** The port spec that a trainer can declare before execution. */
    public static ArtifactSpec createSpec(ModelDescription description, List<String> layers) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("name", description.name());
        if (description.seed() != null) {
            facts.put("seed", description.seed().toString());
        }
        facts.putAll(description.facts());
        return new ArtifactSpec(facts, layers);
    }

    static ArtifactSpec createSpec(Model model) {
        Map<String, String> facts = new LinkedHashMap<>(
                createSpec(model.description(), model.getLayerNames()).facts());
        facts.put(
                "input",
                model.preprocessing().width() + " x " + model.preprocessing().height());
        if (model instanceof NetworkModel network) {
            StudyArchitecture.findFor(network.spec()).ifPresent(architecture -> {
                facts.put("maps", formatList(architecture.filterCounts()));
                facts.put("strides", formatList(architecture.strides()));
                facts.put("dense_units", Integer.toString(architecture.denseUnitCount()));
            });
            facts.put(
                    "outputs",
                    network.outputNames().isEmpty()
                            ? Integer.toString(network.spec().getOutputCount())
                            : formatList(network.outputNames()));
            facts.put("updates", formatList(network.getSteps()));
        }
        return new ArtifactSpec(facts, model.getLayerNames());
    }

    static String getName(ArtifactSpec spec) {
        return spec.facts().getOrDefault("name", "");
    }

    static ArtifactSpec withName(ArtifactSpec spec, String name) {
        Map<String, String> facts = new LinkedHashMap<>(spec.facts());
        facts.put("name", name);
        return new ArtifactSpec(facts, spec.layers());
    }

    /** For a node that takes one model: throws {@link InputException} if {@code port} is known to carry several. */
    public static void checkSingleModel(Configuration configuration, Port<Artifact> port) {
        configuration.findArtifactSpec(port).ifPresent(ModelArtifacts::checkSingleModel);
    }

    /** Throws {@link InputException} if the port carries several models. */
    public static Model readModel(Artifact artifact) throws IOException {
        checkSingleModel(artifact.spec());
        return ModelFormats.VENTRAL_ZIP.read(getFile(artifact));
    }

    /** One file in Ventral's zip format for each model of the port, valid until the execution ends. */
    public static List<Path> listModelFiles(Artifact artifact, Execution execution) throws IOException {
        return listModelFiles(artifact, execution.createTemporaryDirectory());
    }

    /** Several models are copied into {@code directory}. */
    static List<Path> listModelFiles(Artifact artifact, Path directory) throws IOException {
        return artifact.spec().facts().containsKey(MODEL_COUNT_KEY)
                ? ModelArchive.extractAll(getFile(artifact), directory)
                : List.of(getFile(artifact));
    }

    static String computeSha256(Path file) throws IOException {
        return new DigestUtils("SHA-256").digestAsHex(file);
    }

    private static void checkSingleModel(ArtifactSpec spec) {
        if (spec.facts().containsKey(MODEL_COUNT_KEY)) {
            throw new InputException("This node takes one model, but its input carries "
                    + spec.facts().get(MODEL_COUNT_KEY) + ": " + spec.facts().get(MODELS_KEY)
                    + ". Connect a Model Reader that names one.");
        }
    }

    private static Path getFile(Artifact artifact) {
        return Optional.ofNullable(artifact.file())
                .orElseThrow(() -> new InputException(
                        "The model port's file is missing. Execute the node that created it again."));
    }

    /** Parses a list setting such as {@code maps} or {@code strides}. */
    static <T> List<T> parseNumbers(List<String> texts, String settingKey, Function<String, T> parse) {
        try {
            return texts.stream().map(String::strip).map(parse).toList();
        } catch (NumberFormatException e) {
            throw new InputException(
                    "'" + settingKey + "' cannot be '" + formatList(texts)
                            + "'. Give a comma-separated list of numbers.",
                    e);
        }
    }

    static String formatList(List<?> values) {
        return values.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }
}
