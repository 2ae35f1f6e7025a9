package org.ventral.backend.dl4j;

import java.util.List;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.InferenceSession;
import org.ventral.model.backend.PerImageSession;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.spec.Dl4jOperation;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.Weights;

/** Runs and trains any spec whose layers Deeplearning4j has. */
public final class Dl4jBackend implements Backend {
    static final String NAME = "dl4j";

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public boolean supportsInference(ModelSpec spec) {
        return Dl4jOperation.coversSpec(spec);
    }

    @Override
    public boolean supportsTraining(ModelSpec spec) {
        return supportsInference(spec)
                && spec.getParameters().stream()
                        .anyMatch(parameter -> parameter.spec().isTrainable());
    }

    @Override
    public InferenceSession openSession(Weights weights, List<String> layerNames) {
        Dl4jNetwork network = new Dl4jNetwork(weights);
        return new PerImageSession(image -> network.evaluate(image, layerNames), network::close);
    }

    @Override
    public TrainableNetwork createNetwork(Weights weights) {
        return new Dl4jNetwork(weights);
    }
}
