package org.ventral.neuro.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.linear.SymmetricSolver;
import org.ventral.neuro.recordings.Recordings;
import org.ventral.neuro.recordings.Trial;

/** Generated recordings whose graph is known. A voxel is a random mixture of its region's signals, plus noise. */
public record PlantedGraphData(UndirectedGraph graph, Recordings recordings) {
    private static final int MARKOV_SIGNAL_COUNT = 4;
    private static final int PRIVATE_SIGNAL_COUNT = 2;
    private static final double SPECTRAL_RADIUS = 0.9;
    private static final double COMMON_SIGNAL_WEIGHT = 0.7;

    /** How the edges couple the regions' signals. */
    public enum CouplingModel {
        /** Four signals a region from a Gaussian graphical model, so that regions with no edge correlate too. */
        MARKOV,
        /** Markov, with twice the noise. */
        NOISY,
        /** Markov, with one more signal added to all of them in every region. */
        DRIVEN,
        /** One signal for each edge, which both its regions carry, and two private ones a region. */
        SHARED,
        /** Shared, but one end of each edge carries the signal's square, so that nothing correlates. */
        SQUARED
    }

    /** With 20 to 50 voxels a region. */
    public static PlantedGraphData of(
            CouplingModel couplingModel, int regions, int edgeCount, int stimulusCount, int seed) {
        return of(
                couplingModel,
                new SplittableRandom(seed).ints(regions, 20, 51).toArray(),
                edgeCount,
                stimulusCount,
                seed);
    }

    /** @param voxelCounts one for each region */
    public static PlantedGraphData of(
            CouplingModel couplingModel, int[] voxelCounts, int edgeCount, int stimulusCount, int seed) {
        UndirectedGraph graph = UndirectedGraph.sampleUniform(voxelCounts.length, edgeCount, new Random(~seed));
        SplittableRandom random = new SplittableRandom(seed).split();
        List<List<double[]>> signals = new ArrayList<>();
        IntStream.of(voxelCounts).forEach(count -> signals.add(new ArrayList<>()));
        if (couplingModel == CouplingModel.SHARED || couplingModel == CouplingModel.SQUARED) {
            addSharedSignals(graph, couplingModel == CouplingModel.SQUARED, signals, stimulusCount, random);
        } else {
            addMarkovSignals(
                    graph,
                    couplingModel == CouplingModel.DRIVEN ? COMMON_SIGNAL_WEIGHT : 0,
                    signals,
                    stimulusCount,
                    random);
        }
        double[][] responses =
                new double[stimulusCount][IntStream.of(voxelCounts).sum()];
        List<String> neuroids = new ArrayList<>();
        Map<String, int[]> regions = new LinkedHashMap<>();
        for (int region = 0; region < voxelCounts.length; region++) {
            String name = "R" + (region + 1);
            int from = neuroids.size();
            IntStream.range(0, voxelCounts[region]).forEach(voxel -> neuroids.add(name + ":" + voxel));
            regions.put(name, IntStream.range(from, neuroids.size()).toArray());
            for (int voxel = from; voxel < neuroids.size(); voxel++) {
                double[] mixture =
                        mixSignals(signals.get(region), couplingModel == CouplingModel.NOISY ? 2 : 1, random);
                for (int s = 0; s < stimulusCount; s++) {
                    responses[s][voxel] = mixture[s];
                }
            }
        }
        return new PlantedGraphData(
                graph,
                new Recordings(
                        IntStream.range(0, stimulusCount).mapToObj(s -> "s" + s).toList(),
                        neuroids,
                        regions,
                        Arrays.stream(responses)
                                .map(row -> List.of(new Trial(0, row)))
                                .toList()));
    }

    private static void addSharedSignals(
            UndirectedGraph graph,
            boolean squared,
            List<List<double[]>> signals,
            int stimulusCount,
            SplittableRandom random) {
        List<UndirectedGraph.Pair> pairs = UndirectedGraph.listPairs(graph.regionCount());
        graph.bits().stream().mapToObj(pairs::get).forEach(edge -> {
            double[] signal = sampleNormal(stimulusCount, random);
            double[] other = squared
                    ? Arrays.stream(signal).map(x -> (x * x - 1) / Math.sqrt(2)).toArray()
                    : signal;
            boolean isForward = random.nextBoolean();
            signals.get(edge.source()).add(isForward ? signal : other);
            signals.get(edge.target()).add(isForward ? other : signal);
        });
        for (List<double[]> regionSignals : signals) {
            for (int i = 0; i < PRIVATE_SIGNAL_COUNT; i++) {
                regionSignals.add(sampleNormal(stimulusCount, random));
            }
        }
    }

    /** The signals' precision matrix is the identity minus the edge weights, rescaled to unit variances. */
    private static void addMarkovSignals(
            UndirectedGraph graph,
            double commonSignalWeight,
            List<List<double[]>> signals,
            int stimulusCount,
            SplittableRandom random) {
        int regionCount = graph.regionCount();
        List<UndirectedGraph.Pair> pairs = UndirectedGraph.listPairs(regionCount);
        Matrix weights = Matrix.zeros(regionCount, regionCount);
        graph.bits().stream()
                .mapToObj(pairs::get)
                .forEach(edge -> weights.set(edge.target(), edge.source(), random.nextDouble(0.6, 1)));
        SymmetricSolver.Eigendecomposition eigen = SymmetricSolver.decompose(weights.mirrorLower());
        double scale = graph.getEdgeCount() == 0 ? 0 : SPECTRAL_RADIUS / eigen.values()[regionCount - 1];
        for (int i = 0; i < regionCount; i++) {
            eigen.vectors().sliceRow(i).scale(1 / Math.sqrt(1 - scale * eigen.values()[i]));
        }
        Matrix root = eigen.vectors().transpose().copy();
        for (int region = 0; region < regionCount; region++) {
            root.sliceRow(region).scale(1 / Math.sqrt(root.sliceRow(region).dot(root.sliceRow(region))));
        }
        Matrix common = Matrix.of(sampleNormal(stimulusCount, random));
        for (int i = 0; i < MARKOV_SIGNAL_COUNT; i++) {
            double[][] independent = new double[regionCount][];
            Arrays.setAll(independent, region -> sampleNormal(stimulusCount, random));
            Matrix coupled = root.multiply(Matrix.of(independent)).addToRows(commonSignalWeight, common);
            for (int region = 0; region < regionCount; region++) {
                signals.get(region).add(coupled.getRow(region));
            }
        }
    }

    /** A mixture of about unit variance, plus Gaussian noise whose standard deviation is {@code noise}. */
    private static double[] mixSignals(List<double[]> signals, double noise, SplittableRandom random) {
        double[] voxel = sampleNormal(signals.get(0).length, random);
        Arrays.setAll(voxel, s -> noise * voxel[s]);
        for (double[] signal : signals) {
            double weight = random.nextGaussian() / Math.sqrt(signals.size());
            for (int s = 0; s < voxel.length; s++) {
                voxel[s] += weight * signal[s];
            }
        }
        return voxel;
    }

    private static double[] sampleNormal(int count, SplittableRandom random) {
        double[] values = new double[count];
        Arrays.setAll(values, i -> random.nextGaussian());
        return values;
    }
}
