package org.ventral.formats.stimuli;

import java.util.Collection;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;

/** Integer ids that refer to positions along an array axis, and whether they count from 0 or from 1. */
public final class StimulusIndices {
    private StimulusIndices() {}

    /** The ids {@code base}, {@code base + 1} and so on, without leading zeros. */
    public static List<String> createIds(int base, int count) {
        return IntStream.range(base, base + count).mapToObj(Integer::toString).toList();
    }

    /** 0 or 1 if exactly one of them puts every index in range for an axis of length {@code count}. */
    public static OptionalInt inferBase(IntSummaryStatistics indices, int count) {
        boolean fitsZero = indices.getMin() >= 0 && indices.getMax() < count;
        boolean fitsOne = indices.getMin() >= 1 && indices.getMax() <= count;
        return fitsZero == fitsOne ? OptionalInt.empty() : OptionalInt.of(fitsZero ? 0 : 1);
    }

    /**
     * The base of the integers among {@code ids}, as indices into {@code count} stimuli. Empty if there is no integer,
     * or if the ids are those that {@link NameStrings#createNumberedNames} generates.
     *
     * @param target what is indexed, for the error message, such as {@code images of stack.h5}
     * @throws InputException if both bases fit, or neither
     */
    public static OptionalInt requireBase(Collection<String> ids, int count, String target) {
        IntSummaryStatistics indices = ids.stream()
                .flatMapToInt(id -> IdMatcher.parseIndex(id).stream())
                .summaryStatistics();
        int width = NameStrings.getNumberWidth(count);
        boolean generated = indices.getMin() > 0
                && ids.stream().allMatch(id -> id.length() == width)
                && ids.stream().anyMatch(id -> id.startsWith("0"));
        if (indices.getCount() == 0 || generated) {
            return OptionalInt.empty();
        }
        OptionalInt base = inferBase(indices, count);
        if (base.isPresent()) {
            return base;
        }
        String problem = indices.getMax() < count
                ? "could be indices from 0 or from 1 into the "
                : "are out of range as indices into the ";
        throw new InputException("The stimulus ids " + indices.getMin() + " to " + indices.getMax() + " " + problem
                + count + " " + target + ". Set index_base to the id of the first one, 0 or 1, on the reader of that"
                + " array; or save a vector stimulus_id beside the array.");
    }
}
