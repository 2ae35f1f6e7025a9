package org.ventral.neuro.simulation;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * One neuron's activation function. Each area pools the previous one over a larger receptive field, with one more
 * non-linearity.
 */
interface ModelNeuron extends ToDoubleFunction<EdgeEnergy> {
    /** A complex cell: one orientation in a small receptive field, with cross-orientation suppression. */
    static ModelNeuron createV1(SplittableRandom random) {
        return createEdge(random, samplePosition(random), samplePosition(random), 2);
    }

    /** A corner or junction: the conjunction of two nearby edges. */
    static ModelNeuron createV2(SplittableRandom random) {
        return createJunction(random, samplePosition(random), samplePosition(random), 2.5);
    }

    /** A contour fragment: three excitatory junctions and an inhibitory one. */
    static ModelNeuron createV4(SplittableRandom random) {
        double x = samplePosition(random);
        double y = samplePosition(random);
        List<ModelNeuron> subunits = Stream.generate(
                        () -> createJunction(random, x + random.nextDouble(-3, 3), y + random.nextDouble(-3, 3), 3))
                .limit(4)
                .toList();
        return energy -> subunits.get(0).applyAsDouble(energy)
                + subunits.get(1).applyAsDouble(energy)
                + subunits.get(2).applyAsDouble(energy)
                - subunits.get(3).applyAsDouble(energy);
    }

    /** A whole shape: a signed mixture of contours from all over the field, relative to their total activity. */
    static ModelNeuron createIt(SplittableRandom random) {
        List<ModelNeuron> subunits =
                Stream.generate(() -> createV4(random)).limit(4).toList();
        double[] weights = random.doubles(subunits.size(), -1, 1).toArray();
        return energy -> {
            double sum = 0;
            double total = 1;
            for (int i = 0; i < weights.length; i++) {
                double drive = subunits.get(i).applyAsDouble(energy);
                sum += weights[i] * drive;
                total += Math.abs(drive);
            }
            return sum / total;
        };
    }

    private static ModelNeuron createJunction(SplittableRandom random, double x, double y, double radius) {
        ModelNeuron first = createEdge(random, x, y, radius);
        ModelNeuron second = createEdge(random, x + random.nextDouble(-2, 2), y + random.nextDouble(-2, 2), radius);
        return energy -> Math.sqrt(first.applyAsDouble(energy) * second.applyAsDouble(energy));
    }

    private static ModelNeuron createEdge(SplittableRandom random, double x, double y, double radius) {
        int preferred = random.nextInt(EdgeEnergy.ORIENTATION_COUNT);
        int orthogonal = (preferred + EdgeEnergy.ORIENTATION_COUNT / 2) % EdgeEnergy.ORIENTATION_COUNT;
        return energy -> Math.max(
                0, energy.poolEnergy(preferred, x, y, radius) - 0.4 * energy.poolEnergy(orthogonal, x, y, radius));
    }

    private static double samplePosition(SplittableRandom random) {
        return random.nextDouble(3, EdgeEnergy.GRID_SIZE - 4);
    }
}
