package org.ventral.model.pretrained;

import org.ventral.model.operation.Initializers;
import org.ventral.model.operation.LayerNorm;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.ParameterSpec;
import org.ventral.model.spec.Weights;

/**
 * The initial weights of a pretrained architecture, in the distributions of torchvision and timm. PyTorch's defaults
 * would not do: in a deep network without calibrated batch norm, they attenuate the image until the biases dominate.
 */
public final class UntrainedWeights {
    private static final double LAYER_NORM_NETWORK_DEVIATION = 0.02;
    private static final double DENSE_DEVIATION = 0.01;

    private UntrainedWeights() {}

    /** Biases are 0. Norms and layer scales are the identity, so every residual branch contributes. */
    public static Weights draw(ModelSpec spec, long seed) {
        boolean hasLayerNorm = spec.getLayers().stream().anyMatch(layer -> layer.operation() instanceof LayerNorm);
        return Weights.initialize(spec, seed, (parameter, random) -> {
            int rank = parameter.dimensions().size();
            if (rank == 1 || !parameter.isTrainable()) {
                return parameter.name().equals(ParameterSpec.BIAS) ? new float[parameter.getSize()] : null;
            }
            if (hasLayerNorm || rank == 2) {
                double deviation = hasLayerNorm ? LAYER_NORM_NETWORK_DEVIATION : DENSE_DEVIATION;
                return Initializers.drawNormal(random, deviation, parameter.getSize());
            }
            return Initializers.drawKaimingNormal(random, parameter);
        });
    }
}
