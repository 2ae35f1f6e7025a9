package org.ventral.nodes.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.ModelSummary;
import org.ventral.core.Progress;
import org.ventral.core.table.Columns;
import org.ventral.learn.extraction.ActivationCache;
import org.ventral.learn.extraction.ActivationExtraction;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.format.VentralZipFormat;
import org.ventral.node.api.Artifact;
import org.ventral.node.api.Configuration;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Node;
import org.ventral.node.api.NodeDeclaration;
import org.ventral.node.api.Port;
import org.ventral.node.api.Setting;
import org.ventral.node.api.Table;
import org.ventral.node.api.TableSpec;
import org.ventral.node.api.TableWriter;
import org.ventral.report.findings.ProseFormat;

/** Runs a model on images and writes the activations of its layers. */
public final class ActivationExtractor implements Node<ActivationExtractor.Settings> {
    public record Settings(
            @Setting(
                    key = "layers",
                    label = "Layers",
                    help =
                            "The layers to read. Empty means a model's default layers, which `ventral layers` marks. Of several"
                                    + " models, each reads the named layers that it has, or its default layers if it has none.",
                    chooser = Setting.Chooser.LAYERS,
                    port = "model")
            List<String> layers,

            @Setting(
                    key = "degrees",
                    label = "Field of view",
                    help = StimulusIterator.DEGREES_HELP,
                    value = StimulusIterator.DEFAULT_DEGREES,
                    min = 0.1,
                    max = 360,
                    unit = "degrees")
            double degrees,

            @Setting(
                    key = "pool",
                    label = "Pool maps to",
                    help = "Average-pools each feature map to this height and width. Empty keeps full layers, as"
                            + " Brain-Score does.",
                    min = 1)
            OptionalInt pooledSize,

            @Setting(
                    key = "snapshots",
                    label = "Include snapshots",
                    help = "Also reads the model's training snapshots. The `step` column identifies them.",
                    value = "true")
            boolean includesSnapshots,

            @Setting(
                    key = "backend",
                    label = Backends.LABEL,
                    help = Backends.HELP,
                    value = BackendSelector.AUTO,
                    advanced = true)
            Backends.Choice backend,

            @Setting(
                    key = "cache",
                    label = "Cache",
                    help =
                            "Whether activations are kept on disk for later runs. `auto` keeps those that take much longer"
                                    + " to compute than to write. `never` neither reads nor writes the cache.",
                    value = "auto",
                    advanced = true)
            CachePolicy cachePolicy) {}

    /** The values of the setting {@code cache}. */
    public enum CachePolicy {
        AUTO,
        ALWAYS,
        NEVER
    }

    public static final Port<Artifact> MODEL = Port.ofModel("model", "The model or models to run.");
    public static final Port<Table> IMAGES =
            Port.ofTable("images", "`stimulus_id` and `image`, and `degrees` where their size is known.");
    public static final Port<Table> FEATURES = Port.ofTable(
                    "features",
                    "Precomputed activations. If the table has rows, it is output instead, and no model runs.")
            .asOptional();
    public static final Port<Table> ACTIVATIONS =
            Port.ofTable("activations", "A vector for each model, layer and stimulus, ordered by model and layer.");

    /** The values that each output row copies from the images table. */
    private record StimulusMetadata(String id, boolean simulated) {}

    @Override
    public NodeDeclaration getDeclaration() {
        return NodeDeclaration.of(
                        "ActivationExtractor",
                        "Activation Extractor",
                        NodeDeclaration.Category.MODELS,
                        "Runs a model on images and outputs the activations of its layers.",
                        """
                        Each image is placed in the model's field of view by its `degrees` and resized to the model's \
                        input, both as Brain-Score does it. The model runs in evaluation mode, so an image's \
                        activations do not depend on the other images or on their order.

                        A layer is flattened in the order of its axes. The study's network has the layers `conv1` to \
                        `conv4` and `fc`, each read after its ReLU, and `output`. The table need not fit in memory.
                        """)
                .inputs(MODEL, IMAGES, FEATURES)
                .outputs(ACTIVATIONS)
                .keywords("features", "layers", "embedding", "ONNX", "forward pass")
                .cpuIntensive()
                .build();
    }

    @Override
    public Class<Settings> getSettingsType() {
        return Settings.class;
    }

    @Override
    public void configure(Settings settings, Configuration configuration) {
        configuration
                .findArtifactSpec(MODEL)
                .filter(model -> !model.layers().isEmpty())
                .ifPresent(model -> new LayerSelection(settings.layers()).checkLayers(model.layers()));
        configuration.findTableSpec(IMAGES).ifPresent(images -> {
            images.requireColumn(Columns.STIMULUS_ID, "images");
            StimulusIterator.checkColumns(images);
            if (configuration.getSpecs(FEATURES).isEmpty()) {
                configuration.declareOutput(ACTIVATIONS, createOutputSpec(images));
            }
        });
    }

    @Override
    public void execute(Settings settings, Execution execution) throws IOException {
        if (execution.find(FEATURES).filter(features -> features.size() > 0).isPresent()) {
            execution.forwardTable(FEATURES, ACTIVATIONS);
            return;
        }
        List<Path> modelFiles = ModelArtifacts.listModelFiles(execution.get(MODEL), execution);
        List<List<String>> layersByModel = new ArrayList<>();
        List<ModelSummary> summaries = new ArrayList<>();
        for (Path file : modelFiles) {
            Model model = ModelFormats.VENTRAL_ZIP.read(file);
            layersByModel.add(new LayerSelection(settings.layers()).selectLayers(model));
            summaries.add(ModelSummaries.createSummary(model, layersByModel.get(summaries.size())));
        }
        Table images = execution.get(IMAGES);
        List<TableWriter> writers = execution.createPartitionWriters(
                ACTIVATIONS,
                createOutputSpec(images.spec()),
                layersByModel.stream().mapToInt(List::size).sum());
        ContentHashes hashes = new ContentHashes();
        int writerIndex = 0;
        for (int i = 0; i < modelFiles.size(); i++) {
            List<String> layers = layersByModel.get(i);
            extractModel(
                    modelFiles.get(i),
                    new ActivationExtraction(
                            layers,
                            settings.degrees(),
                            settings.pooledSize().orElse(Integer.MAX_VALUE),
                            settings.backend().toSelector()),
                    settings,
                    images,
                    hashes,
                    writers.subList(writerIndex, writerIndex + layers.size()),
                    execution
                            .getProgress()
                            .createSubrange((double) i / modelFiles.size(), (i + 1.0) / modelFiles.size()));
            writerIndex += layers.size();
        }
        execution.recordFact(
                "layers",
                String.join(
                        "; ",
                        layersByModel.stream().map(ModelArtifacts::formatList).toList()));
        execution.recordFact(ModelSummary.FACT_KEY, ModelSummary.toJson(summaries));
        execution.recordMethod(formatMethod(settings, images.size()));
    }

    private static void extractModel(
            Path modelFile,
            ActivationExtraction extraction,
            Settings settings,
            Table images,
            ContentHashes hashes,
            List<TableWriter> layerWriters,
            Progress progress)
            throws IOException {
        Model model = ModelFormats.VENTRAL_ZIP.read(modelFile);
        List<Model.Version> versions = model.getVersions();
        if (!settings.includesSnapshots()) {
            versions = versions.subList(versions.size() - 1, versions.size());
        }
        List<StimulusMetadata> stimulusMetadata = readMetadata(images);
        int columnCount = createOutputSpec(images.spec()).columns().size();
        String modelHash = ContentHashes.toModelHash(ModelArtifacts.computeSha256(modelFile));
        ActivationExtraction.Caching caching = createCaching(settings.cachePolicy(), model, modelFile);
        ModelDescription description = model.description();
        for (int i = 0; i < versions.size(); i++) {
            Model.Version version = versions.get(i);
            ActivationExtraction.ActivationSink sink = (layer, stimulus, values) -> {
                StimulusMetadata metadata = stimulusMetadata.get(stimulus);
                @Nullable
                Object[] cells = {
                    description.name(),
                    extraction.layers().get(layer),
                    metadata.id,
                    values,
                    description.seed(),
                    version.step(),
                    modelHash,
                    hashes.getImageHash(metadata.id),
                    metadata.simulated
                };
                layerWriters.get(layer).addRow(Arrays.copyOf(cells, columnCount));
            };
            try (StimulusIterator stimuli = new StimulusIterator(images)) {
                extraction.run(
                        version,
                        hashes.hashOnDecode(stimuli),
                        stimulusMetadata.size(),
                        sink,
                        caching,
                        progress.withSubject(description.name())
                                .createSubrange((double) i / versions.size(), (i + 1.0) / versions.size()));
            }
        }
    }

    private static ActivationExtraction.@Nullable Caching createCaching(CachePolicy policy, Model model, Path modelFile)
            throws IOException {
        Optional<ActivationCache> cache =
                policy == CachePolicy.NEVER ? Optional.empty() : ActivationCache.openDefault();
        return cache.isEmpty()
                ? null
                : new ActivationExtraction.Caching(
                        cache.get(),
                        VentralZipFormat.computeContentHash(model, modelFile),
                        policy == CachePolicy.ALWAYS);
    }

    private static TableSpec createOutputSpec(TableSpec images) {
        TableSpec columns = TableSpec.of(
                Columns.MODEL,
                Columns.LAYER,
                Columns.STIMULUS_ID,
                Columns.ACTIVATION,
                Columns.SEED,
                Columns.STEP,
                Columns.MODEL_HASH,
                Columns.IMAGE_HASH);
        return images.findColumn(Columns.SIMULATED.name()).isPresent()
                ? columns.withColumns(Columns.SIMULATED)
                : columns;
    }

    private static List<StimulusMetadata> readMetadata(Table images) {
        int id = images.spec().requireColumn(Columns.STIMULUS_ID, "images");
        OptionalInt simulated = images.spec().findColumn(Columns.SIMULATED.name());
        List<StimulusMetadata> stimulusMetadata = new ArrayList<>();
        Set<String> seenIds = new HashSet<>();
        images.forEach(row -> {
            if (!seenIds.add(row.getText(id))) {
                throw new InputException(
                        "Two images have the stimulus_id '" + row.getText(id) + "'. Make the ids unique.");
            }
            stimulusMetadata.add(new StimulusMetadata(row.getText(id), row.getBoolean(simulated)));
        });
        return stimulusMetadata;
    }

    private static String formatMethod(Settings settings, long imageCount) {
        String pooling = settings.pooledSize().isPresent()
                ? "Feature maps were averaged down to " + settings.pooledSize().getAsInt() + " cells a side."
                : "Layers were read whole.";
        return "Each model was shown " + ProseFormat.formatCount(imageCount, "image")
                + ". Those of known size were placed in a field of view of " + settings.degrees()
                + " degrees, and all were resized and standardised as in the table of models. " + pooling;
    }
}
