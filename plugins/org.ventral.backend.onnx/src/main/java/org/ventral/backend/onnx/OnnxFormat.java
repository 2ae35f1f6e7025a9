package org.ventral.backend.onnx;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.ventral.core.InputException;
import org.ventral.model.Model;
import org.ventral.model.ModelDescription;
import org.ventral.model.NetworkModel;
import org.ventral.model.format.Manifest;
import org.ventral.model.format.ModelFormat;
import org.ventral.model.spec.Preprocessing;

/** A model as an {@code .onnx} file. Those that Ventral exports carry their {@link Manifest} as metadata. */
public final class OnnxFormat implements ModelFormat.Writable, ModelFormat.Embeddable {
    static final String NAME = "onnx";

    static final String MANIFEST_KEY = "ventral";
    private static final int DEFAULT_INPUT_SIZE = 224;
    private static final List<Double> IMAGENET_MEAN = List.of(0.485, 0.456, 0.406);
    private static final List<Double> IMAGENET_DEVIATION = List.of(0.229, 0.224, 0.225);

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public String getExtension() {
        return ".onnx";
    }

    @Override
    public boolean canRead(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(getExtension());
    }

    @Override
    public OnnxModel restore(ModelDescription description, Preprocessing preprocessing, byte[] bytes)
            throws IOException {
        return new OnnxModel(description, preprocessing, OnnxGraph.of(bytes));
    }

    /** Exports the network without its earlier snapshots. */
    @Override
    public void write(Model model, OutputStream out) throws IOException {
        NetworkModel network = NetworkModel.requireNetwork(model, "to export ONNX");
        Manifest manifest = Manifest.of(new NetworkModel(
                network.description(), network.spec(), network.outputNames(), List.of(network.getLatestSnapshot())));
        OnnxExport.write(network.getLatestSnapshot().loadWeights(), Map.of(MANIFEST_KEY, manifest.toJson()), out);
    }

    /** ONNX does not record preprocessing. A colour model that does not scale its input gets ImageNet's, as in Brain-Score. */
    @Override
    public OnnxModel read(Path file) throws IOException {
        OnnxGraph graph = OnnxGraph.read(file);
        String fileName = String.valueOf(file.getFileName());
        Optional<Manifest> manifest = graph.findMetadata(MANIFEST_KEY).map(text -> Manifest.parse(text, fileName));
        return new OnnxModel(
                manifest.map(Manifest::description)
                        .orElse(new ModelDescription(FilenameUtils.getBaseName(fileName), null, Map.of())),
                manifest.isPresent() ? manifest.get().preprocessing() : inferPreprocessing(graph),
                graph);
    }

    @Override
    public boolean isWrittenByVentral(Path file) throws IOException {
        try {
            return OnnxGraph.read(file).findMetadata(MANIFEST_KEY).isPresent();
        } catch (InputException e) {
            return false;
        }
    }

    /** The files that may hold the external weights of {@code file}. Empty if it is not an ONNX file. */
    public static List<Path> listDataFiles(Path file) throws IOException {
        return new OnnxFormat().canRead(file) ? ExternalData.listCandidateFiles(file) : List.of();
    }

    private static Preprocessing inferPreprocessing(OnnxGraph graph) throws IOException {
        OnnxInput input = graph.getInput();
        int width = input.width() == 0 ? DEFAULT_INPUT_SIZE : input.width();
        int height = input.height() == 0 ? DEFAULT_INPUT_SIZE : input.height();
        int channelCount = input.channelCount();
        Optional<InputRange> range =
                input.isUint8() ? Optional.of(InputRange.ZERO_TO_255) : InputRange.detect(graph, height, width);
        if (range.isEmpty() && channelCount == IMAGENET_MEAN.size()) {
            return new Preprocessing(width, height, IMAGENET_MEAN, IMAGENET_DEVIATION);
        }
        return switch (range.orElse(InputRange.ZERO_TO_ONE)) {
            case ZERO_TO_255 -> Preprocessing.createByteRange(width, height, channelCount);
            case ZERO_TO_ONE -> Preprocessing.createUniform(width, height, channelCount, 0, 1);
            case MINUS_ONE_TO_ONE -> Preprocessing.createUniform(width, height, channelCount, 0.5, 0.5);
        };
    }
}
