package org.ventral.backend.dl4j;

import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import org.ventral.core.InputException;
import org.ventral.core.RgbImage;
import org.ventral.model.ImportedModel;
import org.ventral.model.InputSettings;
import org.ventral.model.InputSettings.ChannelOrder;
import org.ventral.model.ModelDescription;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.backend.PerImageSession;
import org.ventral.model.spec.Preprocessing;

/**
 * A network that Deeplearning4j saved. An image passes {@link #preprocessing()}, the channel order and then the file's
 * normaliser.
 *
 * @param resolvedPreprocessing null until {@link #withInput} has supplied what the file does not record
 * @param isOrderAssumed whether {@link #withInput} chose the channel order itself
 */
record Dl4jModel(
        ModelDescription description,
        @Nullable Preprocessing resolvedPreprocessing,
        ImportedGraph graph,
        boolean isOrderAssumed)
        implements ImportedModel {
    /** The fact that stores a colour model's channel order: {@code RGB} or {@code BGR}. */
    private static final String CHANNEL_ORDER = "channel_order";

    @Override
    public Preprocessing preprocessing() {
        return resolvedPreprocessing != null
                ? resolvedPreprocessing
                : withInput(InputSettings.EMPTY).preprocessing();
    }

    @Override
    public Dl4jModel withDescription(ModelDescription newDescription) {
        return new Dl4jModel(newDescription, resolvedPreprocessing, graph, isOrderAssumed);
    }

    @Override
    public Dl4jModel withPreprocessing(Preprocessing preprocessing) {
        return new Dl4jModel(description, preprocessing, graph, isOrderAssumed);
    }

    @Override
    public Dl4jModel withInput(InputSettings settings) {
        InputLayout layout = InputLayout.infer(graph);
        Map<String, String> facts = new LinkedHashMap<>(description.facts());
        boolean isColor = layout.channelCount() > 1;
        boolean isAssumed =
                isColor && settings.channelOrder() == ChannelOrder.AUTO && !facts.containsKey(CHANNEL_ORDER);
        if (isAssumed || (isColor && settings.channelOrder() != ChannelOrder.AUTO)) {
            facts.put(CHANNEL_ORDER, (isAssumed ? ChannelOrder.BGR : settings.channelOrder()).name());
        }
        return new Dl4jModel(
                new ModelDescription(description.name(), description.seed(), facts, description.provenance()),
                new InputResolver(graph, layout).resolve(settings, resolvedPreprocessing),
                graph,
                isAssumed);
    }

    @Override
    public String describeInputConversion() {
        return (isBgr() ? " Its channels were then put in BGR order." : "")
                + (graph.getArchive().normalizer().isPresent() ? " The normaliser in its file was applied last." : "");
    }

    @Override
    public Optional<String> findInputWarning() {
        return Optional.of(
                        "A Deeplearning4j file does not record its channel order. '" + description.name()
                                + "' gets BGR, as DataVec's image loaders produce. Set channel_order to bgr or rgb to confirm or change that.")
                .filter(warning -> isOrderAssumed);
    }

    @Override
    public List<String> getLayerNames() {
        return graph.getLayerNames();
    }

    @Override
    public List<String> getDefaultLayerNames() {
        return ImportedModel.selectDefaultLayers(graph.getStageOutputNames());
    }

    @Override
    public List<Version> getVersions() {
        return List.of(new Version(null, (backends, layerNames) -> {
            backends.checkAllows(Dl4jBackend.NAME);
            return (resolvedPreprocessing != null ? this : withInput(InputSettings.EMPTY)).openSession(layerNames);
        }));
    }

    @Override
    public String getFormatName() {
        return Dl4jBackend.NAME;
    }

    @Override
    public String getRuntimeName() {
        return "Deeplearning4j";
    }

    @Override
    public int getByteCount() {
        return graph.getArchive().bytes().length;
    }

    @Override
    public void writeBytes(OutputStream out) throws IOException {
        out.write(graph.getArchive().bytes());
    }

    private InferenceSession openSession(List<String> layerNames) {
        InputLayout layout = InputLayout.infer(graph);
        SharedGraph network = graph.load();
        return new PerImageSession(
                image -> {
                    HostTensor input = toInput(image, layout);
                    try {
                        return network.evaluate(input, layerNames, layout.isChannelsLast());
                    } catch (RuntimeException e) {
                        throw new InputException(
                                "Deeplearning4j cannot run '" + description.name() + "' on images of "
                                        + preprocessing().width() + " x "
                                        + preprocessing().height() + " pixels ("
                                        + Dl4jFormat.describeFailure(e) + "). Check the Model Reader's input_size.",
                                e);
                    }
                },
                network::close);
    }

    private HostTensor toInput(RgbImage image, InputLayout layout) {
        float[] values = preprocessing().apply(image, layout.isChannelsLast());
        if (isBgr()) {
            int pixelCount = values.length / 3;
            for (int pixel = 0; pixel < pixelCount; pixel++) {
                int redIndex = layout.isChannelsLast() ? 3 * pixel : pixel;
                ArrayUtils.swap(values, redIndex, redIndex + (layout.isChannelsLast() ? 2 : 2 * pixelCount));
            }
        }
        HostTensor input = HostTensor.ofRows(List.of(values), layout.getDimensions(preprocessing()));
        graph.getArchive().normalizer().ifPresent(normalizer -> normalizer.apply(input));
        return input;
    }

    private boolean isBgr() {
        return ChannelOrder.BGR.name().equals(description.facts().get(CHANNEL_ORDER));
    }
}
