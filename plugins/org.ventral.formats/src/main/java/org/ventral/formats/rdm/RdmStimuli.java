package org.ventral.formats.rdm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.ventral.core.InputException;
import org.ventral.formats.NameStrings;
import org.ventral.formats.rdm.RdmSet.SubjectRdm;
import org.ventral.formats.stimuli.StimulusIndices;
import org.ventral.formats.stimuli.StimulusOrigin;
import org.ventral.formats.stimuli.StimulusSet;

/**
 * RDMs and their images, under the same ids.
 *
 * @param images those that some RDM has
 */
public record RdmStimuli(List<SubjectRdm> rdms, StimulusSet images) {
    /**
     * Throws if a stimulus of an RDM has no image, unless {@code allImages} is empty.
     *
     * @param indexBase the id of the first image of a stack without ids; empty to infer it
     */
    public static RdmStimuli match(List<SubjectRdm> rdms, StimulusSet allImages, OptionalInt indexBase) {
        if (allImages.stimuli().isEmpty()) {
            return new RdmStimuli(rdms, allImages);
        }
        StimulusSet images = renumberStack(rdms, allImages, indexBase);
        List<String> imageIds = images.getIds();
        List<SubjectRdm> matched = new ArrayList<>();
        Set<String> usedIds = new HashSet<>();
        for (SubjectRdm rdm : rdms) {
            Map<String, Integer> indices = images.getNames().createMatcher().matchAll(rdm.ids());
            List<String> unmatched =
                    rdm.ids().stream().filter(id -> !indices.containsKey(id)).toList();
            if (!unmatched.isEmpty()) {
                throw new InputException(
                        unmatched.size() + " of the " + rdm.ids().size() + " stimuli of the RDM of "
                                + rdm.region() + " have no image: " + NameStrings.formatList(unmatched)
                                + ". The images have ids like '"
                                + NameStrings.abbreviate(imageIds.get(0))
                                + "'. Give both the same ids, or choose other stimuli.");
            }
            List<String> ids = rdm.ids().stream()
                    .map(id -> imageIds.get(Objects.requireNonNull(indices.get(id))))
                    .toList();
            usedIds.addAll(ids);
            matched.add(new SubjectRdm(rdm.region(), rdm.subject(), rdm.sessionCount(), ids, rdm.values()));
        }
        StimulusSet used = images.withStimuli(images.stimuli().stream()
                .filter(stimulus -> usedIds.contains(stimulus.id()))
                .toList());
        List<String> unused =
                imageIds.stream().filter(id -> !usedIds.contains(id)).toList();
        return new RdmStimuli(
                matched,
                unused.isEmpty()
                        ? used
                        : used.withWarning(
                                "Images that no RDM has were left out: " + NameStrings.formatList(unused) + "."));
    }

    /** Gives a stack without ids the index base that the integer ids of {@code rdms} use. */
    private static StimulusSet renumberStack(List<SubjectRdm> rdms, StimulusSet images, OptionalInt indexBase) {
        if (images.origin().kind() != StimulusOrigin.Kind.NUMBERED_STACK) {
            return images;
        }
        int count = images.stimuli().size();
        OptionalInt base = indexBase.isPresent()
                ? indexBase
                : StimulusIndices.requireBase(
                        rdms.stream().flatMap(rdm -> rdm.ids().stream()).toList(),
                        count,
                        "images of " + images.origin().name());
        return base.isEmpty() ? images : images.withIds(StimulusIndices.createIds(base.getAsInt(), count));
    }
}
