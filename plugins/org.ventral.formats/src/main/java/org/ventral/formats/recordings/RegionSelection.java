package org.ventral.formats.recordings;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/**
 * The neuroids of the requested regions.
 *
 * @param indices their indices among all neuroids of the file
 */
public record RegionSelection(List<Neuroid> neuroids, int[] indices) {
    /**
     * Selects {@code requestedRegions}, or all regions if it is empty. If the file names no regions, the one requested
     * region is assigned to all neuroids.
     *
     * @param source the file's description, for error messages
     */
    public static RegionSelection select(List<Neuroid> allNeuroids, List<String> requestedRegions, String source) {
        Set<String> regions =
                allNeuroids.stream().map(Neuroid::region).collect(Collectors.toCollection(LinkedHashSet::new));
        if (!regions.equals(Set.of(""))) {
            checkRegionsExist(requestedRegions, regions, source);
        } else if (requestedRegions.size() > 1) {
            throw new InputException(source + " does not specify the regions of its neuroids, so region must be"
                    + " a single name, which applies to all. Name the columns of a table as in V4:12.");
        }
        int[] indices = IntStream.range(0, allNeuroids.size())
                .filter(i -> requestedRegions.isEmpty()
                        || regions.size() == 1
                        || requestedRegions.stream().anyMatch(allNeuroids.get(i).region()::equalsIgnoreCase))
                .toArray();
        String name = requestedRegions.isEmpty() ? "" : requestedRegions.get(0);
        return new RegionSelection(
                Arrays.stream(indices)
                        .mapToObj(i -> allNeuroids.get(i).withDefaultRegion(name))
                        .toList(),
                indices);
    }

    public static void checkRegionsExist(List<String> requestedRegions, Collection<String> regions, String source) {
        for (String region : requestedRegions) {
            if (regions.stream().noneMatch(region::equalsIgnoreCase)) {
                throw new InputException("There is no region '" + region + "' in " + source + ". Set region to one of "
                        + NameStrings.formatList(regions) + ", or leave it empty.");
            }
        }
    }

    /** Returns the elements of {@code responses} at {@code indices}. */
    public double[] selectResponses(double[] responses) {
        return Arrays.stream(indices).mapToDouble(i -> responses[i]).toArray();
    }

    /** Assigns the default region to neuroids without one, for files whose neuroids have no column names. */
    RegionSelection withDefaultRegion() {
        return new RegionSelection(
                neuroids.stream()
                        .map(n -> n.withDefaultRegion(Neuroid.UNNAMED_REGION))
                        .toList(),
                indices);
    }
}
