package org.ventral.model.backend;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.ventral.core.ParallelExecutor;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Weights;

/**
 * A runtime for {@link ModelSpec}s. Native libraries load only when a session or a network is created. Both use the
 * {@link ParallelExecutor} limit of the thread that creates them, and their results do not depend on it.
 */
public interface Backend {
    /** The value of the setting {@code backend}. */
    String getName();

    boolean supportsInference(ModelSpec spec);

    boolean supportsTraining(ModelSpec spec);

    /** {@code layerNames} are among the spec's readable layers. */
    InferenceSession openSession(Weights weights, List<String> layerNames);

    TrainableNetwork createNetwork(Weights weights);

    /**
     * A store for this back end's networks, with the slots from 0 to {@code capacity - 1}. Throws an input error if
     * there is too little space.
     *
     * @param remedy for that error's message: how the user can lower {@code capacity}
     */
    default FrameStore createFrameStore(Path temporaryDirectory, int capacity, int width, int height, String remedy)
            throws IOException {
        return new FileFrameStore(temporaryDirectory, capacity, width, height, remedy);
    }
}
