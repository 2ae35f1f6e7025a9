package org.ventral.model.backend;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.RgbImage;

/** Spreads images over threads, for a model that takes them one at a time. */
public final class PerImageSession implements InferenceSession {
    private final Function<RgbImage, List<LayerOutput>> model;
    private final Runnable closeAction;

    /** {@code model} is called from several threads, and returns one output per requested layer. */
    public PerImageSession(Function<RgbImage, List<LayerOutput>> model, Runnable closeAction) {
        this.model = model;
        this.closeAction = closeAction;
    }

    @Override
    public void run(int imageCount, IntFunction<RgbImage> images, Sink sink) {
        ParallelExecutor.forEach(imageCount, image -> {
            List<LayerOutput> outputs = model.apply(images.apply(image));
            for (int layer = 0; layer < outputs.size(); layer++) {
                sink.accept(image, layer, outputs.get(layer));
            }
        });
    }

    @Override
    public void close() {
        closeAction.run();
    }
}
