package org.ventral.model.backend;

import java.util.List;
import java.util.function.IntFunction;
import org.ventral.core.RgbImage;

/** A model loaded for evaluation, with the layers to read. An image's activations do not depend on its batch. */
public interface InferenceSession extends AutoCloseable {
    /** Receives activations, from several threads at once. */
    interface Sink {
        /** {@code layerIndex} indexes the layer names that the session was opened with. */
        void accept(int imageIndex, int layerIndex, LayerOutput output);
    }

    /** Preprocesses each image and reads its layers. {@code images} is called from several threads. */
    void run(int imageCount, IntFunction<RgbImage> images, Sink sink);

    /** Returns the activations by image, for a session with one layer. */
    default float[][] predict(List<RgbImage> images) {
        float[][] outputs = new float[images.size()][];
        run(images.size(), images::get, (imageIndex, layerIndex, output) -> outputs[imageIndex] = output.values());
        return outputs;
    }

    @Override
    void close();
}
