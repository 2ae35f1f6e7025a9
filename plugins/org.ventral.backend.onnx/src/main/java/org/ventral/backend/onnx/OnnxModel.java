package org.ventral.backend.onnx;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.model.ImportedModel;
import org.ventral.model.InputSettings;
import org.ventral.model.ModelDescription;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.backend.LayerOutput;
import org.ventral.model.backend.PerImageSession;
import org.ventral.model.spec.Preprocessing;

/** An imported ONNX image model, with the preprocessing that it expects. */
public record OnnxModel(ModelDescription description, Preprocessing preprocessing, OnnxGraph graph)
        implements ImportedModel {
    /** In the graph's metadata, so that the stored model keeps it. */
    private static final String CHANNEL_ORDER_KEY = "ventral.channel_order";

    public OnnxModel {
        OnnxInput input = graph.getInput();
        if (preprocessing.mean().size() != input.channelCount()) {
            throw new InputException("The model's input has " + input.channelCount() + " channels, but there are "
                    + preprocessing.mean().size() + " means. Give one mean and one deviation per channel.");
        }
        if ((input.width() != 0 && input.width() != preprocessing.width())
                || (input.height() != 0 && input.height() != preprocessing.height())) {
            throw new InputException("The model's input is fixed at " + input.width() + " x " + input.height()
                    + " pixels. Leave input_size empty.");
        }
        if (input.isUint8()
                && !preprocessing.equals(Preprocessing.createByteRange(
                        preprocessing.width(), preprocessing.height(), input.channelCount()))) {
            throw new InputException("The model's input is uint8. Leave 'means' and 'deviations' empty.");
        }
        if (graph.findImageNodes().isEmpty()) {
            throw new InputException("No tensor of the ONNX model depends on its image input. Export it again.");
        }
    }

    @Override
    public OnnxModel withDescription(ModelDescription newDescription) {
        return new OnnxModel(newDescription, preprocessing, graph);
    }

    @Override
    public OnnxModel withPreprocessing(Preprocessing newPreprocessing) {
        return new OnnxModel(description, newPreprocessing, graph);
    }

    @Override
    public OnnxModel withInput(InputSettings settings) {
        InputSettings.ChannelOrder order = settings.channelOrder();
        boolean changesOrder = order != InputSettings.ChannelOrder.AUTO
                && graph.getInput().channelCount() == RgbImage.CHANNEL_COUNT
                && isBgr() != (order == InputSettings.ChannelOrder.BGR);
        return new OnnxModel(
                description,
                settings.applyTo(preprocessing),
                changesOrder ? graph.withMetadata(CHANNEL_ORDER_KEY, isBgr() ? "rgb" : "bgr") : graph);
    }

    @Override
    public String describeInputConversion() {
        return isBgr() ? " The channels were passed in BGR order." : "";
    }

    public OnnxLayers getLayers() {
        return new OnnxLayers(graph);
    }

    /** Runs the model once, and returns the shape of each of {@code layers} as the graph computes it. */
    public List<long[]> measureShapes(List<String> layers) throws IOException {
        return OnnxSession.measureShapes(
                graph, getTensors(layers), preprocessing.height(), preprocessing.width(), createNoise());
    }

    @Override
    public List<String> getLayerNames() {
        return getLayers().getNames();
    }

    @Override
    public List<String> getDefaultLayerNames() {
        return getLayers().getDefaultNames();
    }

    @Override
    public List<Version> getVersions() {
        return List.of(new Version(null, (backends, layerNames) -> {
            backends.checkAllows(OnnxBackend.NAME);
            return openSession(layerNames);
        }));
    }

    @Override
    public String getFormatName() {
        return OnnxFormat.NAME;
    }

    @Override
    public String getRuntimeName() {
        return "ONNX Runtime";
    }

    @Override
    public int getByteCount() {
        return graph.getByteCount();
    }

    @Override
    public void writeBytes(OutputStream out) throws IOException {
        graph.writeTo(out);
    }

    InferenceSession openSession(List<String> layers) throws IOException {
        List<String> tensorNames = getTensors(layers);
        SpatialAxes axes = new SpatialAxes(graph, preprocessing.height(), preprocessing.width());
        TokenLayout tokens = new TokenLayout(graph, preprocessing.height(), preprocessing.width());
        Function<RgbImage, float[]> preprocessor = createPreprocessor();
        OnnxSession session =
                new OnnxSession(graph, tensorNames, preprocessing.height(), preprocessing.width(), createNoise());
        return new PerImageSession(
                image -> {
                    List<OnnxSession.Tensor> tensors = session.run(preprocessor.apply(image));
                    return IntStream.range(0, layers.size())
                            .mapToObj(i -> tokens.findTokens(tensorNames.get(i), tensors.get(i))
                                    .orElseGet(() -> toFeatureMaps(tensorNames.get(i), tensors.get(i), axes)))
                            .toList();
                },
                session::close);
    }

    private List<String> getTensors(List<String> layers) {
        return layers.stream().map(getLayers()::getTensor).toList();
    }

    private boolean isBgr() {
        return graph.findMetadata(CHANNEL_ORDER_KEY).equals(Optional.of("bgr"));
    }

    private float[] createNoise() {
        RgbImage noise = RgbImage.createBlack(preprocessing.width(), preprocessing.height());
        new Random(0).nextBytes(noise.rgb());
        return createPreprocessor().apply(noise);
    }

    private Function<RgbImage, float[]> createPreprocessor() {
        boolean isChannelsLast = graph.getInput().isChannelsLast();
        Function<RgbImage, float[]> rgb = image -> preprocessing.apply(image, isChannelsLast);
        return isBgr() ? rgb.andThen(values -> swapRedAndBlue(values, isChannelsLast)) : rgb;
    }

    private static float[] swapRedAndBlue(float[] values, boolean isChannelsLast) {
        int pixelCount = values.length / RgbImage.CHANNEL_COUNT;
        int pixelStride = isChannelsLast ? RgbImage.CHANNEL_COUNT : 1;
        int blueOffset = isChannelsLast ? 2 : 2 * pixelCount;
        for (int red = 0; red < pixelCount * pixelStride; red += pixelStride) {
            float value = values[red];
            values[red] = values[red + blueOffset];
            values[red + blueOffset] = value;
        }
        return values;
    }

    private static LayerOutput toFeatureMaps(String layer, OnnxSession.Tensor tensor, SpatialAxes axes) {
        long[] shape = tensor.shape();
        OptionalInt firstAxis = axes.findFirstAxis(layer, shape);
        if (firstAxis.isEmpty()) {
            return new LayerOutput(tensor.values(), 1, 1);
        }
        int axis = firstAxis.getAsInt();
        int pixelStride = axis + 2 < shape.length ? (int) shape[axis + 2] : 1;
        return new LayerOutput(tensor.values(), (int) shape[axis], (int) shape[axis + 1], pixelStride);
    }
}
