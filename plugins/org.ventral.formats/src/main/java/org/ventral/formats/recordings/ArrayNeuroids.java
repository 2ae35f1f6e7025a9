package org.ventral.formats.recordings;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.AxisRole;
import org.ventral.formats.array.DataAssembly;

/**
 * The neuroids of an array, at most {@link ReadLimits#MAX_NEUROID_COUNT}.
 *
 * @param indices each neuroid's row-major index along the neuroid axes
 * @param method states which voxels were excluded as background; empty if none were
 */
record ArrayNeuroids(List<Neuroid> neuroids, int[] indices, String method) {
    private static final List<String> ID_NAMES = List.of("neuroid_id", "neuroid_ids", "neuroid");

    static ArrayNeuroids of(List<Neuroid> neuroids) {
        return new ArrayNeuroids(neuroids, IntStream.range(0, neuroids.size()).toArray(), "");
    }

    /** An array above the limit is reduced to the requested regions and then, if a volume, to its non-zero voxels. */
    static ArrayNeuroids read(ArrayFile file, DataAssembly assembly, RecordingsRequest request) {
        ReadLimits.checkMemory(
                "the neuroid indices of " + assembly.describe(), 16.0 * assembly.getLength(AxisRole.NEUROID));
        List<String> regions = RegionVector.read(file, assembly, request);
        int[] indices = IntStream.range(0, regions.size()).toArray();
        String method = "";
        if (indices.length > ReadLimits.MAX_NEUROID_COUNT) {
            indices = filterByRegion(indices, regions, request.regions(), assembly.describe());
        }
        if (indices.length > ReadLimits.MAX_NEUROID_COUNT && assembly.getAxisIndices(AxisRole.NEUROID).length > 1) {
            double[] magnitudes = assembly.getArray().computeMeanMagnitudes(assembly.getAxisIndices(AxisRole.NEUROID));
            int voxelCount = indices.length;
            indices = Arrays.stream(indices)
                    .filter(index -> magnitudes[index] > 0)
                    .toArray();
            if (indices.length == 0) {
                throw new InputException("Every voxel of " + assembly.describe() + " is 0 or NaN. Check variable.");
            }
            method = (voxelCount - indices.length) + " voxels that are 0 or NaN for every stimulus were excluded.";
        }
        if (indices.length > ReadLimits.MAX_NEUROID_COUNT) {
            throw new InputException(assembly.describe() + " has more than a million neuroids. Check the axes, or set"
                    + " region. In a volume, set the voxels outside the region of interest to NaN.");
        }
        return new ArrayNeuroids(
                createNeuroids(assembly, regions, readSubjects(assembly, request.subjectVariable()), indices),
                indices,
                method);
    }

    /** In the result, {@link RegionSelection#indices} holds indices along the neuroid axes. */
    RegionSelection selectRegions(List<String> requested, String source) {
        RegionSelection selected =
                RegionSelection.select(neuroids, requested, source).withDefaultRegion();
        return new RegionSelection(
                selected.neuroids(),
                Arrays.stream(selected.indices()).map(index -> indices[index]).toArray());
    }

    private static int[] filterByRegion(int[] indices, List<String> regions, List<String> requested, String source) {
        Set<String> distinctRegions = new LinkedHashSet<>(regions);
        if (requested.isEmpty() || distinctRegions.equals(Set.of(""))) {
            return indices;
        }
        RegionSelection.checkRegionsExist(requested, distinctRegions, source);
        distinctRegions.removeIf(region -> requested.stream().noneMatch(region::equalsIgnoreCase));
        return Arrays.stream(indices)
                .filter(index -> distinctRegions.contains(regions.get(index)))
                .toArray();
    }

    private static List<String> readSubjects(DataAssembly assembly, String variable) {
        if (variable.isEmpty()) {
            return Collections.nCopies((int) assembly.getLength(AxisRole.NEUROID), "");
        }
        List<String> keys = List.of(NameStrings.toKey(NameStrings.getLastSegment(variable)));
        assembly.requireReadable(AxisRole.NEUROID, keys);
        return assembly.findCoordinate(AxisRole.NEUROID, keys)
                .map(ArrayVariable::readTexts)
                .filter(subjects -> !subjects.contains(""))
                .orElseThrow(() ->
                        new InputException("There is no vector '" + variable + "' with a value for each neuroid of "
                                + assembly.describe() + ". Set subject_variable to such a vector, or leave it empty."));
    }

    /** The file's neuroid ids are used if they are non-empty and distinct within each region and subject. */
    private static List<Neuroid> createNeuroids(
            DataAssembly assembly, List<String> regions, List<String> subjects, int[] indices) {
        Optional<ArrayVariable> vector = assembly.findCoordinate(AxisRole.NEUROID, ID_NAMES);
        if (vector.isEmpty()) {
            assembly.requireReadable(AxisRole.NEUROID, ID_NAMES);
        }
        return vector.map(ArrayVariable::readTexts)
                .filter(ids ->
                        Arrays.stream(indices).noneMatch(index -> ids.get(index).isEmpty()))
                .map(ids -> assignIds(regions, subjects, indices, ids::get))
                .filter(neuroids -> new HashSet<>(neuroids).size() == indices.length)
                .orElseGet(() ->
                        assignIds(regions, subjects, indices, index -> assembly.formatIndex(AxisRole.NEUROID, index)));
    }

    private static List<Neuroid> assignIds(
            List<String> regions, List<String> subjects, int[] indices, IntFunction<String> ids) {
        return Arrays.stream(indices)
                .mapToObj(index -> new Neuroid(regions.get(index), ids.apply(index), subjects.get(index)))
                .toList();
    }
}
