package org.ventral.formats.stimuli;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.array.ArrayFile;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.DataAssembly;
import org.ventral.formats.array.NumericArray;

/**
 * Finds the vector of stimulus ids that belongs to an array. A variable that may hold ids is either used or reported as
 * an error, because ignoring it would pair the rows by position.
 */
public final class IdVectors {
    private static final Pattern ID_NAME = Pattern.compile("(stim|stimulus|stimuli|image|img|pic|picture)"
            + "_?(id|name|number|num|no|index|indices|idx|path|file|file_?name)s?|file_?(name|path)s?");

    /** Names that mean ids only where the length matches the stimulus axis. */
    private static final Pattern GENERIC_NAME =
            Pattern.compile("stimulus|stimuli|(stim|image|img|pic|picture|id|name|file|path)s?");

    /** An unreadable variable of unknown shape is suspected of holding ids if its name has one of these. */
    private static final Pattern ID_NAME_PART = Pattern.compile("stim|image|img|pic|name|file|path|cond|order|ids?$");

    /** These describe the neuroids or the trials, even if their length equals the number of stimuli. */
    private static final Pattern OTHER_NAME = Pattern.compile("(neuroid|neuron|unit|voxel|channel|electrode|site|cell"
            + "|feature|layer|region|roi|area|repetition|split|time).*|stimulus_order");

    private final ArrayFile file;
    private final NumericArray array;
    private final StimulusNames stimuli;
    private final IdMatcher matcher;
    private final String idVariable;

    /** See {@link PairingOptions#idVariable}. */
    public IdVectors(ArrayFile file, NumericArray array, StimulusNames stimuli, String idVariable) {
        this.file = file;
        this.array = array;
        this.stimuli = stimuli;
        this.idVariable = idVariable.replaceFirst("^/", "");
        matcher = stimuli.createMatcher();
    }

    /** The expected length of the stimulus axis, from which {@link DataAssembly} infers the axes; 0 if unknown. */
    public int estimateStimulusCount() {
        Stream<ArrayVariable> vectors = idVariable.isEmpty()
                ? streamVariables()
                        .filter(variable -> isSibling(variable) && variable.getRank() == 1)
                        .filter(vector -> Arrays.stream(array.shape()).anyMatch(length -> length == vector.getSize()))
                        .filter(vector -> hasIdName(vector) || (!mayNumberNeuroids(vector) && holdsImageNames(vector)))
                : file.findVariable(idVariable).stream();
        return vectors.map(vector -> (int) vector.getSize())
                .findFirst()
                .orElse(stimuli.ids().size());
    }

    /** The ids of the {@code count} stimuli along {@code axis}; empty if the rows can be paired by position. */
    Optional<ArrayVariable> findFor(int count, int axis, String description) {
        if (idVariable.equalsIgnoreCase(PairingOptions.NO_ID_VARIABLE)) {
            return Optional.empty();
        } else if (!idVariable.isEmpty()) {
            return Optional.of(requireNamedVector(count));
        }
        List<ArrayVariable> variables = streamVariables()
                .filter(variable -> !isRowCounter(variable, count))
                .toList();
        List<ArrayVariable> vectors = variables.stream()
                .filter(variable -> isVector(variable, count) && runsAlongAxis(variable, axis))
                .toList();
        Optional<ArrayVariable> found =
                select(vectors.stream().filter(this::isSibling).toList());
        if (found.isPresent()) {
            found.filter(ArrayVariable.Unreadable.class::isInstance).ifPresent(this::rejectVariable);
            return found;
        }
        vectors.stream().filter(this::mayHoldIds).findFirst().ifPresent(this::rejectVariable);
        for (ArrayVariable variable : variables) {
            if (isSibling(variable) && hasUnknownShape(variable)) {
                if (ID_NAME_PART.matcher(DataAssembly.getKey(variable)).find()) {
                    rejectVariable(variable);
                }
            } else if (isSibling(variable) && hasIdName(variable) && variable.getSize() > 1) {
                throw new InputException(variable.describe() + " is not a vector along the " + count + " stimuli of "
                        + description + ". Check axes, or set id_variable to none to pair the rows by"
                        + " position.");
            }
        }
        return Optional.empty();
    }

    /** The names of the variables beside the array whose type and length are both unknown. */
    List<String> getUncheckedNames() {
        return streamVariables()
                .filter(variable -> isSibling(variable) && hasUnknownShape(variable))
                .map(ArrayVariable::name)
                .toList();
    }

    /** The id vector of a stack of {@code count} images. Reading it fails if it is unreadable. */
    Optional<ArrayVariable> findForStack(int count) {
        List<ArrayVariable> vectors = streamVariables()
                .filter(variable -> isSibling(variable) && (isVector(variable, count) || hasUnknownShape(variable)))
                .toList();
        Optional<ArrayVariable> named = streamByIdName(vectors).findFirst();
        if (named.isPresent() && Set.copyOf(named.get().readTexts()).size() < count) {
            throw new InputException(named.get().describe() + " in " + file.name() + " repeats an id, so it cannot"
                    + " identify the images of " + array.describe() + ". Save each image once.");
        }
        return named.or(() -> vectors.stream()
                .filter(vector -> isDistinctText(vector)
                        || (vector instanceof ArrayVariable.Unreadable && hasGenericName(vector)))
                .min(Comparator.comparing(vector -> !hasGenericName(vector))));
    }

    /** {@code array} describes the array that the ids belong to, for the error message. */
    static List<String> readIds(ArrayVariable vector, String array) {
        List<String> ids = vector.readTexts();
        if (ids.contains("")) {
            throw new InputException("Stimulus " + (ids.indexOf("") + 1) + " of " + array + " has an empty id in '"
                    + NameStrings.abbreviate(vector.name()) + "'. Give each stimulus an id.");
        } else if (!DataAssembly.getKey(vector).equals("stimulus_path")) {
            return ids;
        }
        List<String> stems = ids.stream()
                .map(path -> NameStrings.removeExtension(NameStrings.getLastSegment(path)))
                .toList();
        return Set.copyOf(stems).size() == Set.copyOf(ids).size() ? stems : ids;
    }

    /** Prefers a vector that holds the images' names, then one that is named like ids. */
    private Optional<ArrayVariable> select(List<ArrayVariable> vectors) {
        List<ArrayVariable> named = streamByIdName(vectors).toList();
        Optional<ArrayVariable> first = named.stream().findFirst();
        if (first.isPresent() && holdsImageNames(first.get())) {
            return first;
        }
        List<ArrayVariable> matching = vectors.stream()
                .filter(vector -> (isText(vector) || named.contains(vector)) && holdsImageNames(vector))
                .toList();
        if (matching.stream().map(this::matchRows).distinct().count() > 1) {
            throw createChoiceError(matching);
        }
        return matching.stream()
                .findFirst()
                .or(() -> first)
                .or(() -> selectOnly(vectors, IdVectors::hasGenericName))
                .or(() -> selectOnly(vectors, vector -> stimuli.ids().isEmpty() && isDistinctText(vector)));
    }

    private Optional<ArrayVariable> selectOnly(List<ArrayVariable> vectors, Predicate<ArrayVariable> isCandidate) {
        List<ArrayVariable> candidates = vectors.stream().filter(isCandidate).toList();
        if (candidates.size() > 1) {
            throw createChoiceError(candidates);
        }
        return candidates.stream().findFirst();
    }

    /** The standard names first. xarray stores an axis's labels under the name of the dimension. */
    private static Stream<ArrayVariable> streamByIdName(List<ArrayVariable> vectors) {
        return Stream.of(
                        DataAssembly.STIMULUS_ID_NAMES.stream()
                                .flatMap(name -> vectors.stream()
                                        .filter(vector ->
                                                DataAssembly.getKey(vector).equals(name))),
                        vectors.stream()
                                .filter(vector ->
                                        isText(vector) && vector.dimensions().contains(DataAssembly.getKey(vector))),
                        vectors.stream().filter(IdVectors::hasIdName))
                .flatMap(stream -> stream)
                .distinct();
    }

    /** Whether most of the values name an image, and most of the images are named; class labels fail the second test. */
    private boolean holdsImageNames(ArrayVariable vector) {
        if (stimuli.ids().isEmpty()
                || vector instanceof ArrayVariable.Unreadable
                || stimuli.origin().kind() == StimulusOrigin.Kind.NUMBERED_STACK) {
            return false;
        }
        Set<String> values = new HashSet<>(vector.readTexts());
        long matchCount = countMatches(values);
        return 2 * matchCount > values.size()
                && (2 * matchCount > stimuli.ids().size() || hasIdName(vector) || values.size() == vector.getSize());
    }

    /** Whether an unselected vector along the stimulus axis makes pairing by position ambiguous. */
    private boolean mayHoldIds(ArrayVariable vector) {
        if (vector instanceof ArrayVariable.Unreadable || hasIdName(vector)) {
            return !repeatsImageOrder(vector);
        } else if (vector instanceof NumericArray numbers) {
            return isShuffledIndex(numbers);
        }
        return (isDistinctText(vector) || countMatches(new HashSet<>(vector.readTexts())) > 0)
                && !repeatsImageOrder(vector);
    }

    /** True of the id vector of an image stack that is stored in another group of the same file. */
    private boolean repeatsImageOrder(ArrayVariable vector) {
        return !(vector instanceof ArrayVariable.Unreadable)
                && stimuli.origin().kind() == StimulusOrigin.Kind.STACK
                && vector.readTexts().equals(stimuli.ids());
    }

    /** Whether the values are distinct, unsorted, and either a permutation of the indices or the images' numbers. */
    private boolean isShuffledIndex(NumericArray vector) {
        double[] values = vector.readValues();
        if (Arrays.stream(values).anyMatch(value -> value != (int) value)
                || Arrays.stream(values).distinct().count() < values.length
                || IntStream.range(1, values.length).allMatch(index -> values[index - 1] < values[index])) {
            return false;
        }
        IntSummaryStatistics range =
                Arrays.stream(values).mapToInt(value -> (int) value).summaryStatistics();
        return StimulusIndices.inferBase(range, values.length).isPresent() || holdsImageNames(vector);
    }

    /** Channel numbers match images that are named by number, and must not decide which axis has the stimuli. */
    private boolean mayNumberNeuroids(ArrayVariable vector) {
        return ArrayUtils.contains(array.shape(), stimuli.ids().size())
                && !(vector instanceof ArrayVariable.Unreadable)
                && vector.readTexts().stream()
                        .allMatch(value -> IdMatcher.parseIndex(value).isPresent());
    }

    /** Whether a vector such as {@code image_index} only counts the rows, where the images have other names. */
    private boolean isRowCounter(ArrayVariable variable, long count) {
        if (!(variable instanceof NumericArray)
                || !isVector(variable, count)
                || DataAssembly.isStimulusId(variable)
                || stimuli.ids().isEmpty()
                || stimuli.origin().isStack()) {
            return false;
        }
        List<String> values = variable.readTexts();
        return IntStream.of(0, 1).anyMatch(base -> values.equals(StimulusIndices.createIds(base, values.size())))
                && countMatches(Set.copyOf(values)) < count;
    }

    private ArrayVariable requireNamedVector(long count) {
        return file.findVariable(idVariable)
                .filter(variable -> isVector(variable, count) || hasUnknownShape(variable))
                .orElseThrow(() -> new InputException(file.name() + " has no vector '" + idVariable + "' of length "
                        + count + ". Set id_variable to the name of the id vector, or to none. The variables are "
                        + NameStrings.formatList(file.variables().stream()
                                .map(ArrayVariable::describe)
                                .toList()) + "."));
    }

    private void rejectVariable(ArrayVariable variable) {
        String name = "'" + NameStrings.abbreviate(variable.name()) + "' in " + file.name();
        String subject = " the stimulus ids of " + array.describe();
        throw new InputException(
                variable instanceof ArrayVariable.Unreadable unreadable
                        ? name + " may hold" + subject + ", but it " + unreadable.reason() + " Or set id_variable to"
                                + " another vector, or to none to pair the rows by position."
                        : variable.describe() + " in " + file.name() + " may hold" + subject + ". Set id_variable to "
                                + NameStrings.abbreviate(variable.name())
                                + " if it has the id of each row, or to none to pair"
                                + " the rows by position.");
    }

    private InputException createChoiceError(List<ArrayVariable> candidates) {
        return new InputException("Several variables in " + file.name() + " may hold the stimulus ids of "
                + array.describe() + ". Set id_variable to one of "
                + NameStrings.formatList(
                        candidates.stream().map(ArrayVariable::name).toList())
                + ", or to none to pair the rows by position.");
    }

    private List<List<Integer>> matchRows(ArrayVariable vector) {
        return vector.readTexts().stream().map(matcher::findCandidates).toList();
    }

    private long countMatches(Set<String> values) {
        return values.stream()
                .filter(value -> !matcher.findCandidates(value).isEmpty())
                .count();
    }

    private Stream<ArrayVariable> streamVariables() {
        return file.variables().stream()
                .filter(variable -> !variable.name().equals(array.name()))
                .filter(variable ->
                        !OTHER_NAME.matcher(DataAssembly.getKey(variable)).matches());
    }

    private boolean isSibling(ArrayVariable variable) {
        return DataAssembly.areSiblings(variable, array);
    }

    /** In NetCDF, a vector that is tied to another dimension is no candidate, whatever its length. */
    private boolean runsAlongAxis(ArrayVariable vector, int axis) {
        return array.dimensions().isEmpty()
                || vector.dimensions().isEmpty()
                || vector.dimensions().contains(array.dimensions().get(axis));
    }

    private static boolean isVector(ArrayVariable variable, long count) {
        return !hasUnknownShape(variable) && variable.getRank() <= 1 && variable.getSize() == count;
    }

    private static boolean hasUnknownShape(ArrayVariable variable) {
        return variable instanceof ArrayVariable.Unreadable unreadable && !unreadable.hasShape();
    }

    private static boolean isText(ArrayVariable variable) {
        return !(variable instanceof NumericArray || variable instanceof ArrayVariable.Unreadable);
    }

    private static boolean isDistinctText(ArrayVariable vector) {
        return isText(vector)
                && vector.getSize() > 1
                && Set.copyOf(vector.readTexts()).size() == vector.getSize();
    }

    private static boolean hasIdName(ArrayVariable variable) {
        return ID_NAME.matcher(DataAssembly.getKey(variable)).matches();
    }

    private static boolean hasGenericName(ArrayVariable variable) {
        return GENERIC_NAME.matcher(DataAssembly.getKey(variable)).matches();
    }
}
