package org.ventral.nodes.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.ventral.backend.dl4j.Dl4jBackend;
import org.ventral.backend.onednn.OneDnnBackend;
import org.ventral.core.RgbImage;
import org.ventral.model.NetworkSamples;
import org.ventral.model.backend.Backend;
import org.ventral.model.backend.TrainableNetwork;
import org.ventral.model.operation.BatchNorm;
import org.ventral.model.spec.Layer;
import org.ventral.model.spec.ModelSpec;
import org.ventral.model.spec.StudyArchitecture;
import org.ventral.model.spec.Weights;

/**
 * The full-size study network has 171,408 ReLU units per image, so some pre-activation is often within float32
 * rounding of zero, where the derivative jumps. These tests separate that effect from errors in a back end.
 */
class StudyGradientTest {
    private static final ModelSpec SPEC =
            StudyArchitecture.createDefault(3, StudyArchitecture.Head.DUELING).toSpec();
    private static final List<RgbImage> IMAGES = NetworkSamples.createImages(2, 128, 6);
    private static final double GRADIENT_TOLERANCE = 1e-4;

    /** Above the rounding error of a pre-activation, whose magnitude is about 1. */
    private static final double MIN_KINK_DISTANCE = 1e-4;

    @Test
    void backendsAgreeWhenNoPreActivationIsNearZero() {
        Weights weights = createWeightsWithoutKinks();

        assertThat(computeMaxDifference(
                        computeGradients(new OneDnnBackend(), weights), computeGradients(new Dl4jBackend(), weights)))
                .isLessThan(GRADIENT_TOLERANCE);
    }

    @Test
    void oneUnitThatCrossesZeroExceedsToleranceWithinOneBackend() {
        Weights weights = createWeightsWithoutKinks();
        Layer layer = listBatchNorms().getLast();
        double[] values = sortChannel(computeOutputs(weights, layer), layer, 0);
        double smallestPositive =
                DoubleStream.of(values).filter(value -> value > 0).min().orElseThrow();
        float[] shifts = weights.get(layer, BatchNorm.SHIFT);
        float step = 5e-6f;

        shifts[0] -= (float) smallestPositive - step;
        Weights above = computeGradients(new OneDnnBackend(), weights);
        shifts[0] -= 2 * step;
        Weights below = computeGradients(new OneDnnBackend(), weights);

        assertThat(DoubleStream.of(values).filter(value -> Math.abs(value - smallestPositive) < 2 * step))
                .hasSize(1);
        assertThat(computeMaxDifference(above, below)).isGreaterThan(2 * GRADIENT_TOLERANCE);
    }

    /** Moves each channel's shift by less than 0.05, so that zero bisects the widest gap between its pre-activations. */
    private static Weights createWeightsWithoutKinks() {
        Weights weights = NetworkSamples.createWeights(SPEC, 5);
        for (Layer layer : listBatchNorms()) {
            double[][] outputs = computeOutputs(weights, layer);
            float[] shifts = weights.get(layer, BatchNorm.SHIFT);
            for (int channel = 0; channel < shifts.length; channel++) {
                double[] values = DoubleStream.of(sortChannel(outputs, layer, channel))
                        .filter(value -> Math.abs(value) < 0.05)
                        .toArray();
                int widest = 1;
                for (int i = 2; i < values.length; i++) {
                    widest = values[i] - values[i - 1] > values[widest] - values[widest - 1] ? i : widest;
                }
                assertThat(values[widest] - values[widest - 1]).isGreaterThan(2 * MIN_KINK_DISTANCE);
                shifts[channel] -= (float) (values[widest] + values[widest - 1]) / 2;
            }
        }
        assertThat(Arrays.stream(computeOutputs(
                                weights, SPEC.findHiddenDenseLayer().orElseThrow()))
                        .flatMapToDouble(DoubleStream::of))
                .allMatch(value -> Math.abs(value) > MIN_KINK_DISTANCE);
        return weights;
    }

    private static List<Layer> listBatchNorms() {
        return SPEC.getLayers().stream()
                .filter(layer -> layer.operation() instanceof BatchNorm)
                .toList();
    }

    private static double[][] computeOutputs(Weights weights, Layer layer) {
        return new ReferenceNetwork(weights).forward(IMAGES, true).get(layer.name());
    }

    private static double[] sortChannel(double[][] outputs, Layer layer, int channel) {
        return DoubleStream.of(ReferenceNetwork.selectChannel(
                        outputs, channel, SPEC.getShape(layer.name()).getArea()))
                .sorted()
                .toArray();
    }

    private static Weights computeGradients(Backend backend, Weights weights) {
        try (TrainableNetwork network = backend.createNetwork(weights)) {
            network.forward(IMAGES);
            network.backward(NetworkSamples.createGradients(IMAGES.size(), SPEC.getOutputCount(), 7), false);
            return network.getGradients();
        }
    }

    /** The largest Euclidean distance between corresponding trainable arrays, relative to the norm of the expected one. */
    private static double computeMaxDifference(Weights actual, Weights expected) {
        return SPEC.getParameters().stream()
                .filter(parameter -> parameter.spec().isTrainable())
                .mapToDouble(parameter -> NetworkSamples.computeRelativeDistance(
                        actual.arrays().get(parameter.index()),
                        expected.arrays().get(parameter.index())))
                .max()
                .orElseThrow();
    }
}
