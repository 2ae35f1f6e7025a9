package org.ventral.model.pretrained;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ventral.core.RgbImage;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.Snapshot;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Preprocessing;

/** Reads a repository in the layout that timm or Transformers saves. It never reads a pickle, and runs no code from it. */
public final class PretrainedReader {
    private static final String CONFIG_NAME = "config.json";

    /** The files that stand for their whole repository. */
    public static final Set<String> ENTRY_FILE_NAMES =
            Set.of(CONFIG_NAME, SafetensorsReader.FILE_NAME, SafetensorsReader.INDEX_NAME);

    private final RepositoryFiles files;
    private final boolean cropsCenter;

    /** {@code cropsCenter} keeps the repository's centre crop; without it, the whole image is resized to the input. */
    public PretrainedReader(RepositoryFiles files, boolean cropsCenter) {
        this.files = files;
        this.cropsCenter = cropsCenter;
    }

    /**
     * Requests the weights' file only once the configuration is known to be supported, and reads only its header. The
     * values are read by {@link Snapshot#loadWeights}.
     *
     * @throws UnsupportedModelException if the repository has no supported network
     */
    public NetworkModel readNetwork(ModelDescription description) throws IOException {
        JsonConfig config = JsonConfig.find(files, CONFIG_NAME)
                .orElseThrow(() -> new UnsupportedModelException("There is no " + CONFIG_NAME + "."));
        NetworkImporter importer = TimmConfig.findIn(config)
                .map(TimmConfig::createImporter)
                .or(() -> TransformersConfig.findIn(config).map(TransformersConfig::createImporter))
                .orElseThrow(() -> new UnsupportedModelException(
                        CONFIG_NAME + " has neither timm's key 'architecture' nor Transformers' key 'model_type'."));
        Preprocessing preprocessing = findPreprocessing()
                .orElseThrow(() -> new UnsupportedModelException("There is no " + ImageProcessorConfig.FILE_NAME
                        + ", so the preprocessing is unknown. Save the image processor beside the model."));
        StateDict tensors = new StateDict(
                SafetensorsReader.findTensors(files)
                        .orElseThrow(
                                () -> new UnsupportedModelException(
                                        "There is no " + SafetensorsReader.FILE_NAME
                                                + ". Ventral never reads a pickle such as pytorch_model.bin, because that can run code. Convert the weights to safetensors.")));
        ModelSpec.Builder builder = new ModelSpec.Builder(preprocessing);
        importer.addLayers(builder, tensors);
        ModelSpec spec = builder.build();
        return new NetworkModel(description, spec, List.of(), List.of(new Snapshot(0, tensors.createLoader(spec))));
    }

    /** Empty if the repository does not record its preprocessing. */
    public Optional<Preprocessing> findPreprocessing() throws IOException {
        Optional<JsonConfig> config = JsonConfig.find(files, CONFIG_NAME);
        Optional<Preprocessing> preprocessing =
                config.flatMap(TimmConfig::findIn).map(TimmConfig::readPreprocessing);
        if (preprocessing.isEmpty()) {
            String modelType = config.flatMap(TransformersConfig::findIn)
                    .map(TransformersConfig::modelType)
                    .orElse("");
            preprocessing = ImageProcessorConfig.find(files, modelType).map(ImageProcessorConfig::readPreprocessing);
        }
        return preprocessing.map(this::adaptPreprocessing);
    }

    private Preprocessing adaptPreprocessing(Preprocessing preprocessing) {
        int channelCount = preprocessing.mean().size();
        if (channelCount != 1 && channelCount != RgbImage.CHANNEL_COUNT) {
            throw new UnsupportedModelException(
                    "The input has " + channelCount + " channels, and only grey and RGB are supported.");
        }
        return cropsCenter
                ? preprocessing
                : preprocessing.withResampling(preprocessing.getResampling().withoutCrop());
    }
}
