package org.ventral.formats.stimuli;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.ReadLimits;
import org.ventral.formats.array.ArrayVariable;
import org.ventral.formats.array.AxisRole;
import org.ventral.formats.array.DataAssembly;

/**
 * How the rows of a file were paired with stimuli.
 *
 * @param ids the id at each index of the stimulus axis; empty for a table
 * @param description a sentence for the console, the report and the provenance; empty if the file has a standard id
 *     vector or column
 */
public record Pairing(List<String> ids, String description, Kind kind) {
    public static final Pairing BY_ID = new Pairing(List.of(), "", Kind.ID);

    public enum Kind {
        ID,
        POSITION,

        /** By position, under the ids that {@link NameStrings#createNumberedNames} generates. */
        NUMBERED
    }

    /** Uses the array's id vector if it has one, else the ids of {@code stimuli} by position, else numbers. */
    public static Pairing resolve(
            DataAssembly assembly, IdVectors vectors, StimulusNames stimuli, PairingOptions options) {
        int count = (int) assembly.getLength(AxisRole.STIMULUS);
        return resolve(
                assembly.describe(), count, assembly.getAxisIndices(AxisRole.STIMULUS)[0], vectors, stimuli, options);
    }

    /** For the array that {@code subject} describes, whose {@code axis} covers {@code count} stimuli. */
    public static Pairing resolve(
            String subject, int count, int axis, IdVectors vectors, StimulusNames stimuli, PairingOptions options) {
        Optional<ArrayVariable> vector = vectors.findFor(count, axis, subject);
        if (vector.isPresent()) {
            String description = DataAssembly.isStimulusId(vector.get())
                    ? ""
                    : "The stimulus ids of " + subject + " were read from the variable '"
                            + NameStrings.abbreviate(vector.get().name()) + "'.";
            return new Pairing(IdVectors.readIds(vector.get(), subject), description, Kind.ID);
        }
        return pairByPosition(subject, count, stimuli, options, vectors.getUncheckedNames());
    }

    /** @param uncheckedNames the unreadable variables that may hold ids */
    public static Pairing pairByPosition(
            String subject, int count, StimulusNames stimuli, PairingOptions options, List<String> uncheckedNames) {
        boolean hasStimuli = !stimuli.ids().isEmpty();
        if (hasStimuli && stimuli.ids().size() != count) {
            throw new InputException("The stimuli do not match " + subject + ": it has " + count
                    + " stimuli, and there are " + stimuli.ids().size() + " images. Check the stimuli and the axes.");
        }
        ReadLimits.checkMemory("the ids of " + subject, 100.0 * count);
        OptionalInt base = options.indexBase();
        boolean generated = !hasStimuli || stimuli.origin().kind() == StimulusOrigin.Kind.NUMBERED_STACK;
        List<String> ids;
        if (generated) {
            ids = base.isPresent()
                    ? StimulusIndices.createIds(base.getAsInt(), count)
                    : NameStrings.createNumberedNames("", count);
        } else {
            ids = stimuli.sortIds(options.imageOrder(), subject);
        }
        String order = hasStimuli
                ? " were paired by position with the stimuli "
                        + stimuli.describeOrder(generated ? ImageOrder.AUTO : options.imageOrder())
                : " were numbered by position";
        String unchecked = uncheckedNames.isEmpty()
                ? ""
                : " These variables are unreadable and were not searched for ids: "
                        + NameStrings.formatList(uncheckedNames) + ".";
        return new Pairing(
                ids,
                "The " + count + " stimulus rows of " + subject + order + ", from '"
                        + NameStrings.abbreviate(ids.get(0)) + "' to '" + NameStrings.abbreviate(ids.get(count - 1))
                        + "'."
                        + unchecked,
                generated && base.isEmpty() ? Kind.NUMBERED : Kind.POSITION);
    }
}
