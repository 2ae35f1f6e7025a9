package org.ventral.formats.recordings;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.ventral.core.IdMatcher;
import org.ventral.core.InputException;
import org.ventral.formats.stimuli.Pairing;
import org.ventral.formats.stimuli.PairingOptions;
import org.ventral.formats.stimuli.StimulusIndices;
import org.ventral.formats.stimuli.StimulusOrigin;
import org.ventral.formats.stimuli.StimulusSet;

/**
 * Pairs recordings with a stack of images, into which integer ids may be indices.
 *
 * @param fileName the name of the recordings file
 * @param indexBase the user's setting
 */
record StackIndexing(StimulusSet stack, String fileName, OptionalInt indexBase) {
    /** For recordings whose ids are all known. {@code stimuli} need not be a stack. */
    static Experiment createExperiment(
            RecordingsSource recordings,
            StimulusSet stimuli,
            Pairing pairing,
            String fileName,
            PairingOptions options) {
        return stimuli.origin().isStack()
                ? new StackIndexing(stimuli, fileName, options.indexBase())
                        .createExperiment(recordings, recordings.knownStimulusIds(), pairing)
                : new Experiment(recordings, stimuli, pairing);
    }

    /** {@code recordedIds} has every id of {@code recordings}. */
    Experiment createExperiment(RecordingsSource recordings, List<String> recordedIds, Pairing pairing) {
        if (pairing.kind() != Pairing.Kind.ID) {
            boolean numbered = stack.origin().kind() == StimulusOrigin.Kind.NUMBERED_STACK;
            return new Experiment(recordings, numbered ? stack.withIds(pairing.ids()) : stack, pairing);
        }
        OptionalInt base = findBase(recordedIds);
        if (base.isEmpty()) {
            return new Experiment(recordings, stack, pairing);
        }
        String description = pairing.description() + " The stimulus ids of " + fileName
                + " were paired by position with the images of "
                + stack.origin().name() + ", as indices from "
                + base.getAsInt() + ".";
        return new Experiment(
                recordings,
                stack.withIds(StimulusIndices.createIds(
                        base.getAsInt(), stack.stimuli().size())),
                new Pairing(pairing.ids(), description.strip(), Pairing.Kind.POSITION));
    }

    /** Empty if {@code recordedIds} are to be matched with the stack's ids. */
    private OptionalInt findBase(List<String> recordedIds) {
        if (parseIndices(recordedIds).count() < recordedIds.size()) {
            return OptionalInt.empty();
        } else if (indexBase.isPresent()) {
            return indexBase;
        }
        List<String> stackIds = stack.getIds();
        int[] stackNumbers = parseIndices(stackIds).toArray();
        if (stack.origin().kind() == StimulusOrigin.Kind.NUMBERED_STACK || stackNumbers.length == 0) {
            return StimulusIndices.requireBase(
                    recordedIds, stackIds.size(), "images of " + stack.origin().name());
        }
        boolean sharedVector = stack.origin().name().equals(fileName) && recordedIds.equals(stackIds);
        boolean ascending =
                IntStream.range(1, stackNumbers.length).allMatch(i -> stackNumbers[i - 1] < stackNumbers[i]);
        if (sharedVector && !ascending && IntStream.of(stackNumbers).allMatch(id -> id <= recordedIds.size())) {
            throw new InputException("The stimulus ids in " + fileName + " could label both its images and its"
                    + " responses, or be indices into its images. Set id_variable to none if both arrays have the same"
                    + " order, or else set index_base to the index of the first image, 0 or 1.");
        }
        return OptionalInt.empty();
    }

    private static IntStream parseIndices(List<String> ids) {
        return ids.stream().flatMapToInt(id -> IdMatcher.parseIndex(id).stream());
    }
}
