package org.ventral.formats.recordings;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.AxisRole;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;
import org.ventral.formats.stimuli.StimulusIndices;

/** Reads each neuroid's region from an array file. Overlooking that vector would score all regions as the requested one. */
final class RegionVector {
    private static final List<String> NAMES =
            List.of("region", "regions", "roi", "area", "rois", "areas", "brain_region", "brain_area");

    private RegionVector() {}

    /** An element is empty where the file names no region. */
    static List<String> read(ArrayFile file, DataAssembly assembly, RecordingsRequest request) {
        Optional<ArrayVariable> vector = assembly.findCoordinate(AxisRole.NEUROID, NAMES)
                .or(() -> findByValues(file, assembly, request.regions()));
        if (vector.isEmpty()) {
            assembly.requireReadable(AxisRole.NEUROID, NAMES);
            return Collections.nCopies((int) assembly.getLength(AxisRole.NEUROID), "");
        }
        List<String> values = vector.get().readTexts();
        Optional<ArrayVariable> regionNames = file.findVariable("roi_names");
        return vector.get() instanceof NumericArray && regionNames.isPresent()
                ? decode(
                        values, regionNames.get().readTexts(), request.pairing().indexBase(), file.name())
                : values;
    }

    /** A text vector along the neuroid axis, of any name, that holds one of the requested regions. */
    private static Optional<ArrayVariable> findByValues(ArrayFile file, DataAssembly assembly, List<String> regions) {
        return file.variables().stream()
                .filter(variable -> !regions.isEmpty() && !(variable instanceof NumericArray))
                .flatMap(variable ->
                        assembly.findCoordinate(AxisRole.NEUROID, List.of(DataAssembly.getKey(variable))).stream())
                .filter(vector -> vector.readTexts().stream()
                        .anyMatch(value -> regions.stream().anyMatch(value::equalsIgnoreCase)))
                .findFirst();
    }

    /** {@code codes} are indices into {@code names}. A code out of range, such as 0 or -1 for no region, stays as it is. */
    private static List<String> decode(List<String> codes, List<String> names, OptionalInt indexBase, String fileName) {
        OptionalInt inferredBase = StimulusIndices.inferBase(
                codes.stream()
                        .flatMapToInt(code -> IdMatcher.parseIndex(code).stream())
                        .summaryStatistics(),
                names.size());
        int base = inferredBase.orElseGet(() -> indexBase.orElseThrow(() -> new InputException("The region codes in "
                + fileName + " could be indices from 0 or from 1 into roi_names. Set index_base to 0 or 1.")));
        return codes.stream()
                .map(code -> {
                    int index = IdMatcher.parseIndex(code).orElse(-1) - base;
                    return index >= 0 && index < names.size() ? names.get(index) : code;
                })
                .toList();
    }
}
