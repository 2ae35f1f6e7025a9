package org.ventral.nodes.brain;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.neuro.similarity.Rdm;
import org.ventral.neuro.similarity.RdmCeiling;
import org.ventral.neuro.similarity.RdmMetric;
import org.ventral.node.api.Execution;

/**
 * The RDMs of a region's subjects, on the stimuli that they all have.
 *
 * @param stimuli ascending indices among the stimuli that have activations
 */
record RegionRdms(String name, int[] stimuli, List<String> subjects, List<Rdm> rdms, RdmCeiling ceiling) {
    private static final int MIN_STIMULUS_COUNT = 4;

    /** @param stimuli for each row of {@code rdm}, ascending indices among the stimuli that have activations */
    record SubjectRdm(String subject, int[] stimuli, Rdm rdm) {}

    /**
     * Warns of the stimuli that only some {@code subjects} have.
     *
     * @param ids of the stimuli that have activations
     */
    static RegionRdms of(
            String name, List<SubjectRdm> subjects, List<String> ids, RdmMetric metric, Execution execution) {
        int[] subjectCounts = new int[ids.size()];
        subjects.forEach(subject -> IntStream.of(subject.stimuli).forEach(stimulus -> subjectCounts[stimulus]++));
        int[] shared = IntStream.range(0, ids.size())
                .filter(stimulus -> subjectCounts[stimulus] == subjects.size())
                .toArray();
        if (shared.length < MIN_STIMULUS_COUNT) {
            throw new InputException("Region " + name + " has only " + shared.length + " stimuli that have activations"
                    + " and that all its subjects share. RDM Comparison needs " + MIN_STIMULUS_COUNT + ".");
        }
        ExclusionWarnings.warnExcluded(
                execution,
                name + " stimuli that only some subjects have",
                IntStream.range(0, ids.size())
                        .filter(stimulus -> subjectCounts[stimulus] > 0 && subjectCounts[stimulus] < subjects.size())
                        .mapToObj(ids::get)
                        .toList());
        List<Rdm> rdms = subjects.stream()
                .map(subject -> subject.rdm.select(IntStream.of(shared)
                        .map(stimulus -> Arrays.binarySearch(subject.stimuli, stimulus))
                        .toArray()))
                .toList();
        if (!rdms.stream().allMatch(Rdm::hasVariance)) {
            throw new InputException(
                    "An RDM of region " + name + " has the same dissimilarity for all pairs of stimuli."
                            + " Exclude that region or, if it has a single neuroid, set distance to euclidean.");
        }
        return new RegionRdms(
                name,
                shared,
                subjects.stream().map(SubjectRdm::subject).toList(),
                rdms,
                rdms.size() > 1 ? RdmCeiling.ofSubjects(rdms, metric) : RdmCeiling.UNKNOWN);
    }

    RegionRdms withCeiling(RdmCeiling newCeiling) {
        return new RegionRdms(name, stimuli, subjects, rdms, newCeiling);
    }
}
