package org.ventral.nodes.brain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ventral.core.InputException;
import org.ventral.neuro.linear.Matrix;
import org.ventral.neuro.recordings.Trial;
import org.ventral.neuro.score.RegionResponses;
import org.ventral.neuro.similarity.Crossnobis;
import org.ventral.neuro.similarity.Distance;
import org.ventral.neuro.similarity.Rdm;
import org.ventral.neuro.similarity.RdmCeiling;
import org.ventral.neuro.similarity.RepresentationalGeometry;
import org.ventral.node.api.Execution;
import org.ventral.node.api.Table;

/** Computes each region's RDMs from a recordings table. */
final class RecordedRdms implements RdmSource {
    private final RdmSettings settings;
    private final Execution execution;
    private final List<String> sortColumns;
    private final LoadedRecordings table;

    RecordedRdms(Table recordings, RdmSettings settings, Execution execution) throws IOException {
        this.settings = settings;
        this.execution = execution;
        sortColumns = RepresentationalSimilarity.findSortColumns(recordings.spec());
        table = LoadedRecordings.read(
                recordings, settings.regions(), settings.neuroids(), sortColumns, settings.subject(), execution);
        table.reportNeuroidColumns(execution);
    }

    @Override
    public List<String> getIds() {
        return table.getStimulusIds();
    }

    @Override
    public List<RegionRdms> loadRegions(int[] matched) {
        MatchedRecordings recordings =
                new MatchedRecordings(table, matched, OptionalDouble.empty(), stimulus -> true, execution);
        List<String> ids = IntStream.of(matched).mapToObj(getIds()::get).toList();
        List<RegionRdms> regions = new ArrayList<>();
        recordings.getRegions().stream()
                .collect(
                        Collectors.groupingBy(region -> region.key().region(), LinkedHashMap::new, Collectors.toList()))
                .forEach((name, subjects) -> {
                    List<RegionRdms.SubjectRdm> rdms = subjects.stream()
                            .map(subject -> new RegionRdms.SubjectRdm(
                                    subject.key().subject().isEmpty()
                                            ? "1"
                                            : subject.key().subject(),
                                    subject.stimuli(),
                                    computeRdm(subject, recordings)))
                            .toList();
                    RegionRdms region = RegionRdms.of(name, rdms, ids, settings.metric(), execution);
                    regions.add(
                            subjects.size() > 1
                                    ? region
                                    : region.withCeiling(
                                            estimateSplitHalfCeiling(readCompleteTrials(recordings, subjects.get(0)))));
                });
        return regions;
    }

    @Override
    public List<String> getSortLabels() {
        return sortColumns.isEmpty() ? getIds() : table.getLabels(sortColumns.get(0));
    }

    @Override
    public String getSortKey() {
        return sortColumns.isEmpty() ? "id" : sortColumns.get(0);
    }

    @Override
    public boolean isSimulated() {
        return table.isSimulated();
    }

    private Rdm computeRdm(RegionResponses region, MatchedRecordings recordings) {
        if (settings.distance() != Distance.CROSSNOBIS) {
            return settings.distance().computeRdm(RepresentationalGeometry.of(region.responses()));
        }
        List<List<Trial>> trials = readCompleteTrials(recordings, region);
        List<String> unrepeatedIds = IntStream.range(0, trials.size())
                .filter(i -> listRepetitions(trials.get(i)).size() < 2)
                .mapToObj(recordings.getIds(region)::get)
                .toList();
        if (!unrepeatedIds.isEmpty()) {
            throw new InputException("The crossnobis distance needs two repetitions of each stimulus with a response of"
                    + " every neuroid, and in " + region.name() + " these have fewer: "
                    + ExclusionWarnings.formatNames(unrepeatedIds)
                    + ". Read the single trials, or set distance to correlation or euclidean.");
        }
        return Crossnobis.computeRdm(trials, settings.noise());
    }

    /** Compares each stimulus's odd repetitions with its even ones. */
    private RdmCeiling estimateSplitHalfCeiling(List<List<Trial>> trials) {
        int minCount = settings.distance() == Distance.CROSSNOBIS ? 4 : 2;
        if (trials.stream()
                .anyMatch(stimulusTrials -> listRepetitions(stimulusTrials).size() < minCount)) {
            return RdmCeiling.UNKNOWN;
        }
        return RdmCeiling.ofSplitHalves(
                settings.metric().compare(computeHalfRdm(trials, 0), computeHalfRdm(trials, 1)), settings.metric());
    }

    private Rdm computeHalfRdm(List<List<Trial>> trials, int parity) {
        List<List<Trial>> half = trials.stream()
                .map(stimulusTrials -> {
                    List<Integer> repetitions = listRepetitions(stimulusTrials);
                    return stimulusTrials.stream()
                            .filter(trial -> repetitions.indexOf(trial.repetition()) % 2 == parity)
                            .toList();
                })
                .toList();
        if (settings.distance() == Distance.CROSSNOBIS) {
            return Crossnobis.computeRdm(half, settings.noise());
        }
        int[] neuroids =
                IntStream.range(0, half.get(0).get(0).responses().length).toArray();
        return settings.distance()
                .computeRdm(RepresentationalGeometry.of(Matrix.of(half.stream()
                        .map(stimulusTrials -> Trial.computeMean(stimulusTrials, neuroids))
                        .toArray(double[][]::new))));
    }

    /** For each of the region's stimuli, the trials in which all its neuroids have a response. */
    private static List<List<Trial>> readCompleteTrials(MatchedRecordings recordings, RegionResponses region) {
        return recordings.readTrials(region).stream()
                .map(trials -> trials.stream()
                        .filter(trial -> Arrays.stream(trial.responses()).noneMatch(Double::isNaN))
                        .toList())
                .toList();
    }

    private static List<Integer> listRepetitions(List<Trial> trials) {
        return trials.stream().map(Trial::repetition).distinct().toList();
    }
}
