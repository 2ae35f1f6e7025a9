package org.ventral.formats.array;

import io.jhdf.exceptions.UnsupportedHdfException;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/** The variables of an array file, as {@link ArrayFormats#open} returns them. */
public record ArrayFile(String name, List<ArrayVariable> variables) {

    private static final Pattern DATA_NAME = Pattern.compile("(^|_)(response|rate|beta|feature|activation)s?$");

    public Optional<ArrayVariable> findVariable(String variable) {
        return variables.stream().filter(found -> found.name().equals(variable)).findFirst();
    }

    /** Maps each unreadable variable's name to its {@link ArrayVariable.Unreadable#reason}, in the file's order. */
    public Map<String, String> getUnreadableVariables() {
        Map<String, String> reasons = new LinkedHashMap<>();
        for (ArrayVariable variable : variables) {
            if (variable instanceof ArrayVariable.Unreadable unreadable) {
                reasons.put(unreadable.name(), unreadable.reason());
            }
        }
        return reasons;
    }

    /**
     * Returns the array {@code variableName} or, if that is empty, the only one that satisfies {@code isCandidate}.
     *
     * @param settingKey the key of the setting that holds {@code variableName}
     */
    public NumericArray selectArray(String variableName, String settingKey, Predicate<NumericArray> isCandidate) {
        List<NumericArray> candidates = variables.stream()
                .filter(NumericArray.class::isInstance)
                .map(NumericArray.class::cast)
                .filter(array -> array.getSize() > 0 && isCandidate.test(array))
                .toList();
        Optional<ArrayVariable> named = findVariable(variableName.replaceFirst("^/", ""));
        if (variableName.isEmpty() && candidates.size() == 1) {
            checkNoUnreadableAlternative(candidates.get(0), settingKey);
            return candidates.get(0);
        } else if (named.isPresent() && named.get() instanceof NumericArray array && array.getSize() > 0) {
            return array;
        }
        Optional<ArrayVariable> unreadable = (variableName.isEmpty() && candidates.isEmpty()
                        ? variables.stream()
                        : named.stream())
                .filter(ArrayVariable.Unreadable.class::isInstance)
                .max(Comparator.comparingLong(ArrayVariable::getSize));
        if (unreadable.orElse(null) instanceof ArrayVariable.Unreadable largest) {
            throw new InputException(
                    "'" + NameStrings.abbreviate(largest.name()) + "' in " + name + " " + largest.reason());
        }
        if (candidates.isEmpty()) {
            throw new InputException(name + " has no numeric array of a suitable shape"
                    + (variables.isEmpty() ? "" : ", only " + formatVariables(variables)) + ". Choose another file.");
        }
        String problem =
                variableName.isEmpty() ? " has several arrays" : " has no numeric array named '" + variableName + "'";
        throw new InputException(
                name + problem + ". Set " + settingKey + " to one of: " + formatVariables(candidates) + ".");
    }

    /** Converts the many exception types that libraries throw on a corrupt file to {@link InputException}. */
    public static <T> T translateErrors(String description, IOSupplier<T> reader) {
        try {
            return reader.get();
        } catch (CancellationException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError | AssertionError e) {
            InputException inputError = ExceptionUtils.throwableOfType(e, InputException.class);
            throw inputError != null ? inputError : new InputException(description + " " + describeFailure(e), e);
        }
    }

    static ArrayVariable readOrMarkUnreadable(String variableName, IOSupplier<ArrayVariable> reader) {
        try {
            return reader.get();
        } catch (IOException | RuntimeException e) {
            return new ArrayVariable.Unreadable(variableName, describeFailure(e));
        }
    }

    /** Returns a {@link ArrayVariable.Unreadable#reason}. */
    static String describeFailure(Throwable failure) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        String detail = Objects.toString(cause.getMessage(), "unexpected end of data");
        if (cause instanceof UnsupportedFeatureException) {
            return detail;
        } else if (cause instanceof InputException) {
            return "cannot be read. " + detail;
        } else if (cause instanceof UnsupportedHdfException) {
            return "uses an unsupported HDF5 feature (" + NameStrings.abbreviate(detail)
                    + "). Save it with h5py's defaults.";
        }
        return "is damaged or truncated (" + NameStrings.abbreviate(detail) + "). Copy or save it again.";
    }

    /**
     * Throws if the data may be in an unreadable variable rather than in {@code candidate}: that is, if one is at least
     * as large, and the candidate's name does not say that it is the data.
     */
    private void checkNoUnreadableAlternative(NumericArray candidate, String settingKey) {
        if (DATA_NAME.matcher(DataAssembly.getKey(candidate)).find()) {
            return;
        }
        for (ArrayVariable variable : variables) {
            if (variable instanceof ArrayVariable.Unreadable other
                    && other.getRank() > 1
                    && other.getSize() >= candidate.getSize()) {
                throw new InputException(name + " has several arrays, and '" + NameStrings.abbreviate(other.name())
                        + "' " + other.reason() + " To read the other, set " + settingKey + " to " + candidate.name()
                        + ".");
            }
        }
    }

    private static String formatVariables(List<? extends ArrayVariable> variables) {
        return NameStrings.formatList(
                variables.stream().map(ArrayVariable::describe).toList());
    }
}
