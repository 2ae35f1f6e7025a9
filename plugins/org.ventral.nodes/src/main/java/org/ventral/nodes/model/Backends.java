package org.ventral.nodes.model;

import java.util.List;
import java.util.stream.Stream;
import org.ventral.backend.onednn.OneDnnBackend;
import org.ventral.backend.onnx.OnnxBackend;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.BackendSelector;
import org.ventral.node.api.SettingField;

/** The registry of back ends, and the setting {@code backend} that chooses among them. */
public final class Backends {
    public static final String LABEL = "Back end";
    public static final String HELP = "What runs the network. `auto` takes the fastest back end that supports it.";

    /** Fastest first. */
    private static final List<Backend> INSTALLED = Stream.concat(
                    Stream.of(new OneDnnBackend(), new OnnxBackend()), Dl4jFeature.streamBackends())
            .toList();

    /** The values of the setting. */
    public enum Choice {
        AUTO,
        ONEDNN,
        ONNX,
        DL4J;

        public BackendSelector toSelector() {
            if (this == DL4J) {
                Dl4jFeature.checkInstalled("backend=dl4j");
            }
            return new BackendSelector(getInstalled(), SettingField.toKey(this));
        }
    }

    private Backends() {}

    public static List<Backend> getInstalled() {
        return INSTALLED;
    }
}
