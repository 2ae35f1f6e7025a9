package org.ventral.model.backend;

import java.util.List;
import java.util.function.IntFunction;
import org.ventral.core.RgbImage;
import org.ventral.model.spec.Weights;

/** A session whose layer names may be aliases. A layer that is requested under two names is computed once. */
public final class AliasedSession implements InferenceSession {
    private final List<String> layers;
    private final List<String> distinctLayers;
    private final InferenceSession session;

    public AliasedSession(Backend backend, Weights weights, List<String> names) {
        layers =
                names.stream().map(weights.spec().getLayerNames()::resolveAlias).toList();
        distinctLayers = layers.stream().distinct().toList();
        session = backend.openSession(weights, distinctLayers);
    }

    @Override
    public void run(int imageCount, IntFunction<RgbImage> images, Sink sink) {
        session.run(imageCount, images, (imageIndex, layerIndex, output) -> {
            for (int i = 0; i < layers.size(); i++) {
                if (layers.get(i).equals(distinctLayers.get(layerIndex))) {
                    sink.accept(imageIndex, i, output);
                }
            }
        });
    }

    @Override
    public void close() {
        session.close();
    }
}
