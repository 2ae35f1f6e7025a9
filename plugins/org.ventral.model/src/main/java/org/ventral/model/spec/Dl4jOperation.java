package org.ventral.model.spec;

import java.util.List;

/** An operation that Deeplearning4j has a layer or vertex for. */
public interface Dl4jOperation extends Operation {
    Dl4jLayer toDl4j(List<Shape> inputs);

    /** Whether Deeplearning4j can run every layer of {@code spec}. */
    static boolean coversSpec(ModelSpec spec) {
        return spec.getLayers().stream().allMatch(layer -> layer.operation() instanceof Dl4jOperation);
    }
}
