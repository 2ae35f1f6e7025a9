package org.ventral.nodes.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ventral.backend.onnx.OnnxModel;
import org.ventral.core.ModelSummary;
import org.ventral.core.RgbImage;
import org.ventral.model.Model;
import org.ventral.model.NetworkModel;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.backend.LayerOutput;
import org.ventral.node.api.Artifact;

/**
 * The layers of one model, for {@code ventral layers}.
 *
 * @param omittedCount the number of ONNX tensors that are not in {@code layers}
 */
public record LayerListing(ModelSummary model, List<LayerShape> layers, int omittedCount) {
    /** {@code dimensions} are those for one image. */
    public record LayerShape(String name, List<Long> dimensions, boolean isDefault) {}

    /**
     * Lists each model of {@code port}.
     *
     * @param includesTensors whether an ONNX model that has module names lists its other tensors too
     */
    public static List<LayerListing> listAll(Artifact port, boolean includesTensors, Path temporaryDirectory)
            throws IOException {
        List<LayerListing> listings = new ArrayList<>();
        for (Path file : ModelArtifacts.listModelFiles(port, temporaryDirectory)) {
            listings.add(of(ModelFormats.VENTRAL_ZIP.read(file), includesTensors));
        }
        return listings;
    }

    private static LayerListing of(Model model, boolean includesTensors) throws IOException {
        List<String> defaults = model.getDefaultLayerNames();
        List<String> modules =
                model instanceof OnnxModel onnx ? onnx.getLayers().getModuleNames() : List.of();
        List<String> names = model.getLayerNames().stream()
                .filter(name ->
                        includesTensors || modules.isEmpty() || modules.contains(name) || defaults.contains(name))
                .toList();
        List<long[]> shapes = measureShapes(model, names);
        List<LayerShape> layers = IntStream.range(0, names.size())
                .mapToObj(i -> new LayerShape(
                        names.get(i), Arrays.stream(shapes.get(i)).boxed().toList(), defaults.contains(names.get(i))))
                .toList();
        return new LayerListing(
                ModelSummaries.createSummary(model, defaults),
                layers,
                model.getLayerNames().size() - names.size());
    }

    private static List<long[]> measureShapes(Model model, List<String> names) throws IOException {
        if (model instanceof NetworkModel network) {
            return names.stream()
                    .map(name -> network.spec()
                            .getShape(network.spec().getLayerNames().resolveAlias(name)))
                    .map(shape -> shape.getDimensions().stream()
                            .mapToLong(size -> size)
                            .toArray())
                    .toList();
        } else if (model instanceof OnnxModel onnx) {
            int batchSize = onnx.graph().getInput().batchSize();
            return onnx.measureShapes(names).stream()
                    .map(shape -> shape.length > 1 && shape[0] == batchSize
                            ? Arrays.copyOfRange(shape, 1, shape.length)
                            : shape)
                    .toList();
        }
        long[][] shapes = new long[names.size()][];
        try (InferenceSession session =
                model.getVersions().get(0).sessionFactory().openSession(Backends.Choice.AUTO.toSelector(), names)) {
            session.run(
                    1, index -> RgbImage.createBlack(1, 1), (index, layer, output) -> shapes[layer] = getShape(output));
        }
        return List.of(shapes);
    }

    private static long[] getShape(LayerOutput output) {
        int channelCount = output.values().length / (output.height() * output.width());
        if (channelCount == output.values().length) {
            return new long[] {channelCount};
        }
        return output.pixelStride() > 1
                ? new long[] {output.height(), output.width(), channelCount}
                : new long[] {channelCount, output.height(), output.width()};
    }
}
