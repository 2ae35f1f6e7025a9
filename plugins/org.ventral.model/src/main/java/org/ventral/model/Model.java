package org.ventral.model;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ventral.model.backend.BackendSelector;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.spec.Preprocessing;

/** Maps an image to layers of activations. It holds no native memory until a session is opened. */
public interface Model {
    /** The model at one point of its training; {@code step} counts updates, where that is known. */
    record Version(@Nullable Integer step, SessionFactory sessionFactory) {}

    /** Loads one {@link Version}. */
    interface SessionFactory {
        InferenceSession openSession(BackendSelector backends, List<String> layerNames) throws IOException;
    }

    ModelDescription description();

    Model withDescription(ModelDescription description);

    Preprocessing preprocessing();

    /** Every readable layer, from the input on. */
    List<String> getLayerNames();

    /** The layers to read when the user names none. */
    default List<String> getDefaultLayerNames() {
        return getLayerNames();
    }

    /** Earliest first. The last is the model itself. */
    List<Version> getVersions();
}
