package org.ventral.neuro.simulation;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.ventral.core.ParallelExecutor;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;

/**
 * Spike counts of model neurons in V1, V2, V4 and IT. They respond to the pixels alone, and carry Poisson noise.
 *
 * @param responses by stimulus, repetition and neuroid
 */
public record SimulatedRecordings(double[][][] responses) {
    /** The number of generated stimuli by default. */
    public static final int DEFAULT_STIMULUS_COUNT = 320;

    private static final int NEUROIDS_PER_REGION = 32;
    private static final int REPETITION_COUNT = 8;
    private static final double MEAN_SPIKE_COUNT = 6;

    private record Area(String name, Function<SplittableRandom, ModelNeuron> neuron) {}

    private static final List<Area> AREAS = List.of(
            new Area("V1", ModelNeuron::createV1),
            new Area("V2", ModelNeuron::createV2),
            new Area("V4", ModelNeuron::createV4),
            new Area("IT", ModelNeuron::createIt));

    /** The neuroids' names, such as {@code V1:0}, which are the same for every seed. */
    public static final List<String> NEUROIDS = AREAS.stream()
            .flatMap(area -> IntStream.range(0, NEUROIDS_PER_REGION).mapToObj(i -> area.name() + ":" + i))
            .toList();

    /**
     * Simulates the responses, to images of any size, of the neurons that {@code seed} determines.
     *
     * @param images called once for each index below {@code count}, from several threads
     */
    public static SimulatedRecordings simulate(int seed, int count, IntFunction<RgbImage> images, Progress progress) {
        SplittableRandom random = new SplittableRandom(seed);
        List<ModelNeuron> neurons = AREAS.stream()
                .flatMap(area -> IntStream.range(0, NEUROIDS_PER_REGION)
                        .mapToObj(i -> area.neuron().apply(random)))
                .toList();
        List<double[]> drives = ParallelExecutor.map(count, stimulus -> {
            progress.report((double) stimulus / count, "simulating neurons");
            EdgeEnergy energy = EdgeEnergy.of(images.apply(stimulus));
            return neurons.stream()
                    .mapToDouble(neuron -> neuron.applyAsDouble(energy))
                    .toArray();
        });
        double[][][] responses = new double[count][REPETITION_COUNT][neurons.size()];
        UniformRandomProvider noise = random::nextLong;
        for (int neuroid = 0; neuroid < neurons.size(); neuroid++) {
            double[] rates = computeRates(drives, neuroid);
            for (int stimulus = 0; stimulus < count; stimulus++) {
                PoissonSampler spikes = new PoissonSampler(noise, rates[stimulus]);
                for (double[] trial : responses[stimulus]) {
                    trial[neuroid] = spikes.sample();
                }
            }
        }
        return new SimulatedRecordings(responses);
    }

    /** Activations are z-scored over the images, so that the range of the rates does not depend on their contrast. */
    private static double[] computeRates(List<double[]> drives, int neuroid) {
        double[] drive = drives.stream().mapToDouble(row -> row[neuroid]).toArray();
        double mean = Arrays.stream(drive).average().orElse(0);
        double standardDeviation = Math.sqrt(
                Arrays.stream(drive).map(x -> (x - mean) * (x - mean)).average().orElse(0));
        return Arrays.stream(drive)
                .map(x -> MEAN_SPIKE_COUNT * Math.max(0.05, 1 + 0.4 * (x - mean) / Math.max(standardDeviation, 1e-9)))
                .toArray();
    }
}
