package org.ventral.neuro.simulation;

import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.ventral.neuro.recordings.TimeSpan;

/**
 * Spreads simulated spike counts over time. Each evoked spike falls around its area's latency, which grows along the
 * hierarchy, and spontaneous spikes occur at all times.
 */
public final class SimulatedSpikeTimes {
    /** The default trial and bin, in milliseconds from stimulus onset. */
    public static final TimeSpan DEFAULT_TRIAL = new TimeSpan(-20, 220);

    public static final double DEFAULT_BIN_WIDTH = 20;

    private static final Map<String, Double> LATENCIES = Map.of("V1", 70.0, "V2", 90.0, "V4", 110.0, "IT", 130.0);
    private static final double LATENCY_STANDARD_DEVIATION = 20;
    private static final double SPONTANEOUS_SPIKES_PER_MILLISECOND = 0.005;

    private final TimeSpan trial;
    private final int binCount;
    private final SplittableRandom random;
    private final PoissonSampler spontaneousCounts;

    /** Divides {@code trial} into {@code binCount} equal bins. */
    public SimulatedSpikeTimes(TimeSpan trial, int binCount, int seed) {
        this.trial = trial;
        this.binCount = binCount;
        random = new SplittableRandom(seed).split();
        UniformRandomProvider source = random::nextLong;
        spontaneousCounts = new PoissonSampler(source, SPONTANEOUS_SPIKES_PER_MILLISECOND * getBinWidth());
    }

    /**
     * The counts of one trial, by bin and neuroid.
     *
     * @param evokedCounts one for each of {@link SimulatedRecordings#NEUROIDS}
     */
    public double[][] binSpikes(double[] evokedCounts) {
        double[][] counts = new double[binCount][evokedCounts.length];
        for (int neuroid = 0; neuroid < evokedCounts.length; neuroid++) {
            String name = SimulatedRecordings.NEUROIDS.get(neuroid);
            double latency = Objects.requireNonNull(LATENCIES.get(name.substring(0, name.indexOf(':'))));
            for (int spike = 0; spike < evokedCounts[neuroid]; spike++) {
                double bin = (random.nextGaussian(latency, LATENCY_STANDARD_DEVIATION) - trial.start()) / getBinWidth();
                if (bin >= 0 && bin < binCount) {
                    counts[(int) bin][neuroid]++;
                }
            }
            for (double[] bin : counts) {
                bin[neuroid] += spontaneousCounts.sample();
            }
        }
        return counts;
    }

    private double getBinWidth() {
        return (trial.end() - trial.start()) / binCount;
    }
}
