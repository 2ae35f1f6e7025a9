package org.ventral.formats.array;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/**
 * An array whose axes have roles, as in BrainIO. A NetCDF file names its dimensions and attaches coordinates to them.
 * For other arrays the user names the axes, and sibling vectors with standard names serve as coordinates.
 */
public final class DataAssembly {
    /** The standard names of an id vector, by priority. */
    public static final List<String> STIMULUS_ID_NAMES =
            List.of("stimulus_id", "stimulus_ids", "image_id", "image_ids", "stimulus_path");

    /** Names of arrays that label the voxels of a volume. */
    private static final List<String> VOLUME_COORDINATES =
            List.of("region", "regions", "roi", "rois", "area", "areas", "brain_region", "brain_area", "neuroid_id");

    private final ArrayFile file;
    private final NumericArray array;
    private final List<AxisRole> axes;

    /** The reader's name for the neuroid axis and an example of the setting {@code axes}, for error messages. */
    public record AxisHints(String neuroid, String example) {}

    /**
     * Resolves the roles of the axes, or throws an error that lists the alternatives.
     *
     * @param axisNames the setting {@code axes}; may be empty
     * @param stimulusCount the number of stimuli, or 0 if unknown
     */
    public DataAssembly(
            ArrayFile file, NumericArray array, List<String> axisNames, int stimulusCount, AxisHints hints) {
        this.file = file;
        this.array = array;
        if (!axisNames.isEmpty()) {
            axes = parseAxes(axisNames, hints);
        } else if (!array.dimensions().isEmpty()) {
            axes = inferAxesFromDimensions(hints);
        } else {
            axes = inferAxesFromLengths(stimulusCount, hints);
        }
        if (getAxisIndices(AxisRole.STIMULUS).length != 1) {
            throw new InputException("Exactly one axis of " + describe() + " must be the stimulus. Set axes to a list"
                    + " such as " + hints.example + ".");
        }
    }

    /** Whether an array may hold responses or features, as opposed to coordinates. */
    public static boolean isDataArray(ArrayFile file, NumericArray array) {
        if (VOLUME_COORDINATES.contains(getKey(array)) && file.variables().size() > 1) {
            return false;
        }
        return array.dimensions().size() > 1
                || array.getRank() > 1
                || (array.dimensions().isEmpty() && file.variables().size() == 1);
    }

    public NumericArray getArray() {
        return array;
    }

    public String describe() {
        return array.describe() + " in " + file.name();
    }

    /** The indices of the axes with this role. */
    public int[] getAxisIndices(AxisRole axis) {
        return IntStream.range(0, axes.size()).filter(i -> axes.get(i) == axis).toArray();
    }

    /** The product of the lengths of the axes with this role; 1 if there is none. */
    public long getLength(AxisRole axis) {
        return Arrays.stream(getAxisIndices(axis))
                .mapToLong(i -> array.shape()[i])
                .reduce(1, (a, b) -> a * b);
    }

    /** The NetCDF coordinates of this axis, in file order. */
    public List<ArrayVariable> getCoordinates(AxisRole axis) {
        if (array.dimensions().isEmpty() || getAxisIndices(axis).length != 1) {
            return List.of();
        }
        List<String> dimension = List.of(array.dimensions().get(getAxisIndices(axis)[0]));
        return streamSiblings()
                .filter(variable -> variable.dimensions().equals(dimension) && variable.getSize() == getLength(axis))
                .toList();
    }

    /** The vector along this axis whose name comes first in {@code names}. */
    public Optional<ArrayVariable> findCoordinate(AxisRole axis, List<String> names) {
        if (getAxisIndices(axis).length > 1) {
            return findVolumeCoordinate(axis, names);
        }
        List<ArrayVariable> vectors = !array.dimensions().isEmpty()
                ? getCoordinates(axis)
                : streamSiblings()
                        .filter(variable -> variable.getRank() <= 1 && variable.getSize() == getLength(axis))
                        .toList();
        return names.stream()
                .flatMap(
                        name -> vectors.stream().filter(vector -> getKey(vector).equals(name)))
                .findFirst();
    }

    /** A flat vector is rejected, because MATLAB and NumPy flatten a volume in opposite orders. */
    private Optional<ArrayVariable> findVolumeCoordinate(AxisRole axis, List<String> names) {
        int[] volumeShape = squeeze(getShape(axis));
        Optional<ArrayVariable> found = names.stream()
                .flatMap(name ->
                        streamSiblings().filter(variable -> getKey(variable).equals(name)))
                .filter(variable -> variable.getSize() == getLength(axis))
                .findFirst();
        if (found.isPresent() && !Arrays.equals(squeeze(found.get().shape()), volumeShape)) {
            throw new InputException(found.get().describe() + " does not have the shape of the volume in " + describe()
                    + ". Save it with the shape " + Arrays.toString(volumeShape) + ".");
        }
        return found;
    }

    /** The coordinates, from 0, of a row-major {@code index}: {@code 7} along one axis, {@code 3_0_7} in a volume. */
    public String formatIndex(AxisRole axis, int index) {
        int[] shape = getShape(axis);
        String suffix = "";
        int quotient = index;
        for (int dimension = shape.length - 1; dimension > 0; dimension--) {
            suffix = "_" + quotient % shape[dimension] + suffix;
            quotient /= shape[dimension];
        }
        return quotient + suffix;
    }

    private int[] getShape(AxisRole axis) {
        return Arrays.stream(getAxisIndices(axis)).map(i -> array.shape()[i]).toArray();
    }

    private static int[] squeeze(int[] shape) {
        return Arrays.stream(shape).filter(length -> length > 1).toArray();
    }

    /** The unreadable variables in the array's group that match the length of {@code axis} or have an unknown shape. */
    public List<ArrayVariable.Unreadable> getUnreadableVectors(AxisRole axis) {
        return file.variables().stream()
                .filter(ArrayVariable.Unreadable.class::isInstance)
                .map(ArrayVariable.Unreadable.class::cast)
                .filter(variable -> getGroupPrefix(variable).equals(getGroupPrefix(array)))
                .filter(variable -> !variable.hasShape()
                        || (variable.getRank() <= Math.max(1, getAxisIndices(axis).length)
                                && variable.getSize() == getLength(axis)))
                .toList();
    }

    /** A variable's name without its group or struct. */
    public static String getKey(ArrayVariable variable) {
        return NameStrings.toKey(
                variable.name().substring(getGroupPrefix(variable).length()));
    }

    public static boolean isStimulusId(ArrayVariable variable) {
        return STIMULUS_ID_NAMES.contains(getKey(variable));
    }

    /** Whether two variables are in the same HDF5 group or MATLAB struct. */
    public static boolean areSiblings(ArrayVariable first, ArrayVariable second) {
        return getGroupPrefix(first).equals(getGroupPrefix(second));
    }

    /** Throws if a vector along {@code axis} has one of {@code names} but is unreadable. */
    public void requireReadable(AxisRole axis, List<String> names) {
        for (ArrayVariable.Unreadable vector : getUnreadableVectors(axis)) {
            if (names.contains(getKey(vector))) {
                throw new InputException(
                        "'" + NameStrings.abbreviate(vector.name()) + "' in " + file.name() + " " + vector.reason());
            }
        }
    }

    private Stream<ArrayVariable> streamSiblings() {
        return file.variables().stream()
                .filter(variable ->
                        !variable.name().equals(array.name()) && !(variable instanceof ArrayVariable.Unreadable))
                .filter(variable -> getGroupPrefix(variable).equals(getGroupPrefix(array)));
    }

    /** A dot ends the name of a MATLAB struct, but in NetCDF it is part of names such as {@code dicarlo.Majaj2015}. */
    private static String getGroupPrefix(ArrayVariable variable) {
        String name = variable.name();
        int dot = variable.dimensions().isEmpty() ? name.lastIndexOf('.') : -1;
        return name.substring(0, Math.max(dot, name.lastIndexOf('/')) + 1);
    }

    private List<AxisRole> parseAxes(List<String> axisNames, AxisHints hints) {
        List<AxisRole> parsedRoles = axisNames.stream()
                .map(name -> AxisRole.parse(name)
                        .orElseThrow(() -> new InputException("'" + name
                                + "' is not the name of an axis. Set axes to a list such as " + hints.example + ".")))
                .toList();
        if (parsedRoles.size() == array.shape().length) {
            return parsedRoles;
        } else if (parsedRoles.size() == array.getRank()) {
            return assignRoles(parsedRoles);
        }
        throw new InputException("axes names " + parsedRoles.size() + " axes, but " + describe() + " has "
                + array.shape().length + ". Name each of them, in order.");
    }

    private List<AxisRole> inferAxesFromDimensions(AxisHints hints) {
        int[] shape = array.shape();
        List<Optional<AxisRole>> known = IntStream.range(0, shape.length)
                .mapToObj(i -> AxisRole.parse(array.dimensions().get(i))
                        .or(() -> Optional.of(AxisRole.SINGLE).filter(single -> shape[i] == 1)))
                .toList();
        if (known.contains(Optional.<AxisRole>empty())) {
            throw new InputException(describe() + " has the dimensions " + NameStrings.formatList(array.dimensions())
                    + ". If those are stimuli and " + hints.neuroid + "s, set axes to a list such as "
                    + hints.example + ".");
        }
        return known.stream().map(Optional::orElseThrow).toList();
    }

    private List<AxisRole> inferAxesFromLengths(int stimulusCount, AxisHints hints) {
        int[] lengths = squeeze(array.shape());
        long expectedLength = streamSiblings()
                .filter(DataAssembly::isStimulusId)
                .mapToLong(ArrayVariable::getSize)
                .findFirst()
                .orElse(stimulusCount);
        if (lengths.length == 1 && lengths[0] == expectedLength) {
            return assignRoles(List.of(AxisRole.STIMULUS));
        } else if (lengths.length == 2 && (lengths[0] == expectedLength) != (lengths[1] == expectedLength)) {
            return assignRoles(
                    lengths[0] == expectedLength
                            ? List.of(AxisRole.STIMULUS, AxisRole.NEUROID)
                            : List.of(AxisRole.NEUROID, AxisRole.STIMULUS));
        } else if (expectedLength > 1 && !ArrayUtils.contains(lengths, (int) expectedLength)) {
            throw new InputException("The stimuli do not match " + describe() + ": none of its axes has the length "
                    + expectedLength + ", which is the number of images. Choose the images that were shown.");
        }
        String choices = lengths.length == 2
                ? "stimulus," + hints.neuroid + " or to " + hints.neuroid + ",stimulus"
                : "their names in order, such as " + hints.example;
        throw new InputException("The axes of " + describe() + " are ambiguous. Set axes to " + choices + ".");
    }

    /** Assigns {@code roles} in order to the axes that are longer than 1. */
    private List<AxisRole> assignRoles(List<AxisRole> roles) {
        Iterator<AxisRole> next = roles.iterator();
        List<AxisRole> all = new ArrayList<>();
        for (int length : array.shape()) {
            all.add(length > 1 ? next.next() : AxisRole.SINGLE);
        }
        return all;
    }
}
