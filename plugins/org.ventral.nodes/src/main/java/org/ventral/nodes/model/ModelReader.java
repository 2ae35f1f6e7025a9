package org.ventral.nodes.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.function.IOSupplier;
import org.ventral.core.InputException;
import org.ventral.core.Progress;
import org.ventral.formats.hub.HubEnvironment;
import org.ventral.formats.hub.HubReference;
import org.ventral.model.ImportedModel;
import org.ventral.model.InputSettings;
import org.ventral.model.Model;
import org.ventral.model.NetworkModel;
import org.ventral.model.PixelModel;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.ArtifactSpec;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Location;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;

/** Outputs saved models and baseline models. */
public final class ModelReader implements Node<ModelReader.Settings> {
    static final String UNTRAINED = "Untrained network";
    static final String USES_UNTRAINED = "model=*untrained*|*calibrated:*";
    static final String IMPORTED = "ONNX or Deeplearning4j model";

    /** The values of the setting {@code pixel_range}. */
    public enum PixelRange {
        UNIT,
        BYTE
    }

    public record Settings(
            @Setting(
                    key = "model",
                    label = "Model",
                    help = "One or more of: a `.zip` from the Model Writer or from Deeplearning4j, an `.onnx` file,"
                            + " `untrained`, `pixels`, a Hugging Face repository as `hf:OWNER/NAME[@REVISION]`,"
                            + " or a local copy of one. The prefix `untrained:` or `calibrated:` names a"
                            + " network's control. Commas separate them.",
                    value = NetworkModel.UNTRAINED,
                    chooser = Setting.Chooser.FILE,
                    suggestions = {
                        NetworkModel.UNTRAINED,
                        PixelModel.NAME,
                        "hf:timm/resnet50.a1_in1k",
                        "hf:facebook/dinov2-small"
                    },
                    elementType = Location.class)
            Location model,

            @Setting(
                    key = "name",
                    label = "Name",
                    help = "The model's name in tables, or one name for each model. Empty keeps the stored names, and"
                            + " replaces those that occur twice with the file names.")
            String name,

            @Setting(
                    key = "seed",
                    label = "Seed",
                    help = "Seeds the weights, which equal the initial weights of a trainer with this seed.",
                    value = "1",
                    group = UNTRAINED,
                    visibleWhen = USES_UNTRAINED)
            int seed,

            @Setting(
                    key = "architecture",
                    label = ArchitectureSettings.ARCHITECTURE_LABEL,
                    help = ArchitectureSettings.ARCHITECTURE_HELP,
                    value = ArchitectureSettings.DEFAULT_ARCHITECTURE,
                    group = UNTRAINED,
                    visibleWhen = USES_UNTRAINED)
            ArchitectureSettings.Preset architecture,

            @Setting(
                    key = "maps",
                    label = "Maps",
                    help = ArchitectureSettings.MAPS_HELP,
                    value = StudyArchitecture.DEFAULT_FILTER_COUNTS,
                    group = UNTRAINED,
                    advanced = true,
                    elementType = int.class,
                    visibleWhen = {USES_UNTRAINED, ArchitectureSettings.IS_STUDY})
            List<String> maps,

            @Setting(
                    key = "strides",
                    label = "Strides",
                    help = ArchitectureSettings.STRIDES_HELP,
                    value = StudyArchitecture.DEFAULT_STRIDES,
                    group = UNTRAINED,
                    advanced = true,
                    elementType = int.class,
                    visibleWhen = {USES_UNTRAINED, ArchitectureSettings.IS_STUDY})
            List<String> strides,

            @Setting(
                    key = "dense_units",
                    label = "Dense units",
                    help = ArchitectureSettings.DENSE_UNITS_HELP,
                    value = StudyArchitecture.DEFAULT_DENSE_UNIT_COUNT,
                    min = 1,
                    group = UNTRAINED,
                    advanced = true,
                    visibleWhen = {USES_UNTRAINED, ArchitectureSettings.IS_STUDY})
            int denseUnits,

            @Setting(
                    key = "frame_stack",
                    label = "Frame stack",
                    help =
                            "The number of frames in the input, as in the agent for which this network is the control. A still stimulus is repeated through the stack.",
                    value = "1",
                    min = 1,
                    max = ArchitectureSettings.MAX_FRAME_STACK,
                    unit = "frames",
                    group = UNTRAINED,
                    advanced = true,
                    visibleWhen = USES_UNTRAINED)
            int frameStack,

            @Setting(
                    key = "outputs",
                    label = "Outputs",
                    help = "The number of units of the layer `output`.",
                    value = "10",
                    min = 1,
                    group = UNTRAINED,
                    advanced = true,
                    visibleWhen = USES_UNTRAINED)
            int outputCount,

            @Setting(
                    key = "input_size",
                    label = "Input size",
                    help = "The width and height of the input in pixels, if the file does not fix them. Empty means 224"
                            + " for ONNX; a Deeplearning4j model needs the size that it was trained with.",
                    min = 1,
                    max = 4096,
                    group = IMPORTED,
                    unit = "pixels",
                    visibleWhen = "model!=untrained|pixels")
            OptionalInt inputSize,

            @Setting(
                    key = "input_height",
                    label = "Input height",
                    help = "The height of an input that is not square. Empty means `input_size`.",
                    min = 1,
                    max = 4096,
                    group = IMPORTED,
                    advanced = true,
                    unit = "pixels",
                    visibleWhen = "model!=untrained|pixels")
            OptionalInt inputHeight,

            @Setting(
                    key = "pixel_range",
                    label = "Pixel range",
                    help = "The scale of the means and deviations. With `byte` they refer to pixels from 0 to 255, and"
                            + " default to 0 and 1. With `unit` they refer to pixels from 0 to 1.",
                    value = "unit",
                    group = IMPORTED,
                    visibleWhen = "model!=untrained|pixels")
            PixelRange pixelRange,

            @Setting(
                    key = "means",
                    label = "Means",
                    help =
                            "What is subtracted from each channel, on the scale of `pixel_range`. For ONNX, empty means ImageNet's"
                                    + " 0.485,0.456,0.406 for colour and 0 for grey, unless the graph scales its input itself"
                                    + " or Ventral saved the model.",
                    group = IMPORTED,
                    elementType = double.class,
                    visibleWhen = "model!=untrained|pixels")
            List<String> means,

            @Setting(
                    key = "deviations",
                    label = "Deviations",
                    help = "What each channel is then divided by, on the same scale. For ONNX, empty means ImageNet's"
                            + " 0.229,0.224,0.225 for colour and 1 for grey, unless the graph scales its input itself"
                            + " or Ventral saved the model.",
                    group = IMPORTED,
                    elementType = double.class,
                    visibleWhen = "model!=untrained|pixels")
            List<String> deviations,

            @Setting(
                    key = "channel_order",
                    label = "Channel order",
                    help =
                            "The order of the colour channels that the model was trained with. `auto` means RGB for ONNX, and"
                                    + " BGR for Deeplearning4j, as DataVec's image loaders produce. Means and deviations are always in"
                                    + " RGB order.",
                    value = "auto",
                    group = IMPORTED,
                    visibleWhen = "model!=untrained|pixels")
            InputSettings.ChannelOrder channelOrder,

            @Setting(
                    key = "center_crop",
                    label = "Centre crop",
                    help = "Also applies a repository's centre crop, which discards the border of the field of view."
                            + " Without it, the whole image is resized to the model's input, as in Brain-Score.",
                    value = "false",
                    advanced = true,
                    visibleWhen = "model!=untrained|pixels")
            boolean cropsCenter)
            implements ArchitectureSettings {}

    public static final Port<Artifact> MODEL =
            Port.ofModel("model", "The model or models, with their layers and provenance.");

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "ModelReader",
                        "Model Reader",
                        NodeDeclaration.Category.MODELS,
                        "Reads a Ventral, Hugging Face, ONNX or Deeplearning4j model, or makes the untrained or pixel baseline.",
                        """
                        `untrained` is the chosen architecture as PyTorch would initialise it. `pixels` is Brain-Score's \
                        baseline: the RGB values of the image, resized to 256 x 256 with a bicubic filter.

                        `hf:timm/resnet50.a1_in1k` is downloaded once, into the hub's cache, and brings its own \
                        preprocessing. ResNet, VGG, ConvNeXt, ViT, DeiT, DINOv2 and CLIP are read from safetensors, \
                        and other repositories from their ONNX file.

                        An ONNX model must take one batch of grey or colour images, and any of its inner tensors can \
                        be read. A graph that scales its input itself gets the range that it expects. For any other, \
                        give the means and deviations if they were not ImageNet's, because ONNX does not record them.

                        A Deeplearning4j `MultiLayerNetwork` or `ComputationGraph` gets the normaliser in its file. Without one, \
                        give the means and deviations; give the input size unless the layers determine it.

                        Reading a file runs no code from it.
                        """)
                .outputs(MODEL)
                .keywords(
                        "load",
                        "Hugging Face",
                        "pretrained",
                        "ONNX",
                        "Deeplearning4j",
                        "baseline",
                        "untrained",
                        "pixels")
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) throws IOException {
        List<ArtifactSpec> specs = new ArrayList<>();
        List<Location> references = ModelReferences.splitList(settings.model(), configuration::resolve);
        ModelReferences reader = createReader(settings, location -> configuration.resolveExisting(location, "model"));
        for (Location reference : references) {
            specs.add(reader.readSpec(reference));
        }
        List<String> names = selectNames(settings, references, specs);
        for (int i = 0; i < specs.size(); i++) {
            specs.set(i, ModelArtifacts.withName(specs.get(i), names.get(i)));
        }
        configuration.declareOutput(MODEL, ModelArtifacts.mergeSpecs(specs));
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        List<Location> references = ModelReferences.splitList(settings.model(), execution::resolve);
        ModelReferences reader = createReader(settings, execution::resolve);
        List<ArtifactSpec> specs = new ArrayList<>();
        for (Location reference : references) {
            specs.add(reader.readSpec(reference));
        }
        List<String> names = selectNames(settings, references, specs);
        List<String> recordedReferences = new ArrayList<>();
        // One model at a time is in the heap.
        Path directory = execution.createTemporaryDirectory();
        List<ModelArtifacts.StoredModel> models = new ArrayList<>();
        for (int i = 0; i < references.size(); i++) {
            Progress progress = execution
                    .getProgress()
                    .createSubrange((double) i / references.size(), (i + 1.0) / references.size());
            progress.report(0, "reading " + names.get(i));
            Model model = reader.readModel(references.get(i), execution, progress);
            model = model.withDescription(model.description().withName(names.get(i)));
            recordOrigin(settings, references.get(i), model, execution);
            recordedReferences.add(ModelReferences.formatReference(references.get(i), model));
            if (references.size() == 1) {
                execution.set(MODEL, ModelArtifacts.createArtifact(model, execution));
            } else {
                models.add(ModelArtifacts.StoredModel.write(model, directory.resolve(i + ".zip")));
            }
        }
        execution.recordSetting("model", String.join(",", recordedReferences));
        if (references.size() > 1) {
            execution.set(MODEL, ModelArtifacts.createArtifact(models, execution));
        }
    }

    /** The files and directories that the list {@code models} may name, without the prefixes of controls. */
    public static List<Location> listLocalPaths(Location models, Function<Location, Path> resolver) {
        return ModelReferences.splitList(models, resolver).stream()
                .map(ModelControl::removePrefix)
                .filter(reference -> !HubReference.hasPrefix(reference.text()))
                .toList();
    }

    private static ModelReferences createReader(Settings settings, Function<Location, Path> resolver) {
        return new ModelReferences(
                reference -> readModel(settings, reference, resolver),
                reference -> readSpec(settings, reference, resolver),
                reference -> isBuiltInModel(reference)
                        ? Optional.empty()
                        : ModelRepositories.findDirectory(resolver.apply(reference)),
                new ModelRepositories(new HubEnvironment(System.getenv()), settings.cropsCenter()),
                toInputSettings(settings),
                settings.seed());
    }

    /** The spec of a built-in model or a file, with its stored name. */
    private static ArtifactSpec readSpec(Settings settings, Location reference, Function<Location, Path> resolver)
            throws IOException {
        IOSupplier<ArtifactSpec> reader = () -> ModelArtifacts.createSpec(readModel(settings, reference, resolver));
        return isBuiltInModel(reference)
                ? reader.get()
                : ModelSpecCache.getSpec(resolver.apply(reference), settings, reader);
    }

    private static List<String> selectNames(Settings settings, List<Location> references, List<ArtifactSpec> specs) {
        List<String> names = ModelNames.parseNames(settings.name(), references.size());
        if (names.isEmpty()) {
            return ModelNames.makeDistinct(
                    specs.stream().map(ModelArtifacts::getName).toList(), references);
        }
        Set<List<String>> namesAndSeeds = new HashSet<>();
        for (int i = 0; i < names.size(); i++) {
            if (!namesAndSeeds.add(List.of(names.get(i), specs.get(i).facts().getOrDefault("seed", "")))) {
                throw ModelNames.createDuplicateError(names.get(i));
            }
        }
        return names;
    }

    private static void recordOrigin(Settings settings, Location reference, Model model, Execution execution) {
        ModelReferences.describeMethod(reference, model).ifPresent(execution::recordMethod);
        if (model instanceof ImportedModel imported) {
            imported.findInputWarning().ifPresent(execution::warn);
        } else if (isBuiltInModel(reference, NetworkModel.UNTRAINED)) {
            execution.recordMethod("The model '" + model.description().name()
                    + "' was initialised as in PyTorch, with seed " + settings.seed() + ", and not trained.");
        }
    }

    /** Reads a built-in model or a file, with its stored name. */
    private static Model readModel(Settings settings, Location reference, Function<Location, Path> resolver)
            throws IOException {
        if (isBuiltInModel(reference, NetworkModel.UNTRAINED)) {
            return NetworkModel.createUntrained(
                    settings.createArchitecture(settings.outputCount(), StudyArchitecture.Head.PLAIN),
                    settings.frameStack(),
                    settings.seed());
        }
        Model model = isBuiltInModel(reference, PixelModel.NAME)
                ? new PixelModel()
                : ModelFormats.read(resolver.apply(reference));
        return model instanceof ImportedModel imported ? imported.withInput(toInputSettings(settings)) : model;
    }

    private static boolean isBuiltInModel(Location reference, String modelName) {
        return reference.text().equalsIgnoreCase(modelName);
    }

    private static boolean isBuiltInModel(Location reference) {
        return isBuiltInModel(reference, NetworkModel.UNTRAINED) || isBuiltInModel(reference, PixelModel.NAME);
    }

    private static InputSettings toInputSettings(Settings settings) {
        boolean isByteRange = settings.pixelRange() == PixelRange.BYTE;
        return new InputSettings(
                settings.inputSize(),
                settings.inputHeight().isPresent() ? settings.inputHeight() : settings.inputSize(),
                isByteRange
                        ? parseByteValues(settings.means(), "means", 0)
                        : parseUnitValues(settings.means(), "means"),
                isByteRange
                        ? parseByteValues(settings.deviations(), "deviations", 1)
                        : parseUnitValues(settings.deviations(), "deviations"),
                settings.channelOrder());
    }

    private static List<Double> parseByteValues(List<String> texts, String key, double defaultValue) {
        List<Double> values =
                texts.isEmpty() ? List.of(defaultValue) : ModelArtifacts.parseNumbers(texts, key, Double::valueOf);
        return values.stream().map(value -> value / 255).toList();
    }

    /** Rejects values on the scale of 0 to 255, because one setting does not show which scale the other is on. */
    private static List<Double> parseUnitValues(List<String> texts, String key) {
        List<Double> values = ModelArtifacts.parseNumbers(texts, key, Double::valueOf);
        if (values.stream().anyMatch(value -> Math.abs(value) > 1)) {
            throw new InputException("'" + key + "' is " + ModelArtifacts.formatList(texts)
                    + ", but pixels are on a scale of 0 to 1. Set pixel_range=byte if 'means' and 'deviations' are on"
                    + " the scale of 0 to 255.");
        }
        return values;
    }
}
