package org.ventral.neuro.simulation;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ventral.core.Progress;
import org.ventral.core.RgbImage;

/**
 * Trial estimates of fMRI voxels in a small occipital slab. A voxel pools the spike counts of one area's {@link
 * SimulatedRecordings} neurons, and its Gaussian noise increases with its distance from the area's centre.
 */
public final class SimulatedVoxels {
    public static final double VOXEL_SIZE = 4;

    private static final int[] SHAPE = {26, 22, 8};
    private static final double[] ORIGIN = {-50, -106, -22};
    private static final double AREA_RADIUS = 11;
    private static final int REPETITION_COUNT = 3;
    private static final int POOLED_NEURON_COUNT = 4;

    /** In millimetres, in the right hemisphere; the left is its mirror image. */
    private record AreaCentre(String area, double x, double y, double z) {}

    private static final List<AreaCentre> CENTRES = List.of(
            new AreaCentre("V1", 10, -94, -2),
            new AreaCentre("V2", 22, -80, -4),
            new AreaCentre("V4", 32, -62, -10),
            new AreaCentre("IT", 38, -38, -12));

    /** {@code eccentricity} is the distance from the area's centre, as a fraction of its radius. */
    private record Voxel(String area, String id, double eccentricity) {}

    private static final List<Voxel> VOXELS = listVoxels();

    private SimulatedVoxels() {}

    public static int[] getShape() {
        return SHAPE.clone();
    }

    /** The position of voxel (0, 0, 0) in millimetres. */
    public static double[] getOrigin() {
        return ORIGIN.clone();
    }

    /** The voxels' names, such as {@code V1:12_3_5}. */
    public static List<String> getNeuroids() {
        return VOXELS.stream().map(voxel -> voxel.area + ":" + voxel.id).toList();
    }

    /** The estimates by stimulus, repetition and voxel. The parameters are those of {@link SimulatedRecordings#simulate}. */
    public static double[][][] simulate(int seed, int count, IntFunction<RgbImage> images, Progress progress) {
        double[][][] spikes =
                SimulatedRecordings.simulate(seed, count, images, progress).responses();
        Random random = new Random(seed);
        double[][][] estimates = new double[count][REPETITION_COUNT][VOXELS.size()];
        for (int index = 0; index < VOXELS.size(); index++) {
            Voxel voxel = VOXELS.get(index);
            int[] areaNeurons = IntStream.range(0, SimulatedRecordings.NEUROIDS.size())
                    .filter(neuron -> SimulatedRecordings.NEUROIDS.get(neuron).startsWith(voxel.area + ":"))
                    .toArray();
            int[] neurons = random.ints(POOLED_NEURON_COUNT, 0, areaNeurons.length)
                    .map(i -> areaNeurons[i])
                    .toArray();
            double noise = 0.2 + 2.5 * voxel.eccentricity * voxel.eccentricity;
            for (int stimulus = 0; stimulus < count; stimulus++) {
                for (int repetition = 0; repetition < REPETITION_COUNT; repetition++) {
                    double[] trial = spikes[stimulus][repetition];
                    double mean = Arrays.stream(neurons)
                            .mapToDouble(neuron -> trial[neuron])
                            .average()
                            .orElseThrow();
                    estimates[stimulus][repetition][index] = mean + noise * random.nextGaussian();
                }
            }
        }
        return estimates;
    }

    /** By area. A voxel within reach of two areas belongs to the earlier one. */
    private static List<Voxel> listVoxels() {
        Map<String, Voxel> voxelsById = new LinkedHashMap<>();
        for (AreaCentre centre : CENTRES) {
            for (int index = 0; index < SHAPE[0] * SHAPE[1] * SHAPE[2]; index++) {
                int i = index / SHAPE[2] / SHAPE[1];
                int j = index / SHAPE[2] % SHAPE[1];
                int k = index % SHAPE[2];
                double distance = Math.hypot(
                        Math.hypot(
                                Math.abs(ORIGIN[0] + VOXEL_SIZE * i) - centre.x, ORIGIN[1] + VOXEL_SIZE * j - centre.y),
                        ORIGIN[2] + VOXEL_SIZE * k - centre.z);
                if (distance <= AREA_RADIUS) {
                    String id = i + "_" + j + "_" + k;
                    voxelsById.putIfAbsent(id, new Voxel(centre.area, id, distance / AREA_RADIUS));
                }
            }
        }
        return List.copyOf(voxelsById.values());
    }
}
